package worktree

import (
	"cmp"
	"slices"
)

// A Head is a commit of the real repository at which HEAD stood from an event on. What it holds settles the texts of
// the files that were committed or unchanged.
type Head struct {
	Event int    // 0 for the commit at which the session began
	Hash  string // in full
	Note  string // how it was found
	// Guess means that it only stands in for a commit that was not found, so its files settle nothing.
	Guess bool
	// Untraced means that the transcript does not show the move, as when the person commits in another terminal.
	Untraced bool
	Child    bool     // it is a commit on top of the Head before it
	Changed  []string // the files in which it differs from that one, relative to the root
	Holds    func(name string) Held
}

// Held is what a [Head] has at one path.
type Held struct {
	Blob    string // the hash of the content; "" if there is no such file
	Look    func() Observation
	Ignored bool // there is no such file, and git would not notice one
	Opaque  bool // the content says nothing of the file's text, as with a symbolic link
}

// A Step is a value that the transcript shows HEAD to have taken.
type Step struct {
	Event int
	Hash  string // as abbreviated; "" if it is never shown
	Made  bool   // the session committed it
}

// Steps lists the moves of HEAD, the last of each event only.
func (t *Tree) Steps() (steps []Step) {
	for i, r := range t.repos[1:] {
		if r.head == t.repos[i].head {
			continue
		}
		step := Step{t.events[r.since-1], r.head.hash, r.head.made}
		steps = append(slices.DeleteFunc(steps, func(s Step) bool { return s.Event == step.Event }), step)
	}
	return steps
}

// HeadAt is the real commit that the [Tree.Commits] at m build on, or nil if none was given.
func (t *Tree) HeadAt(m Moment) *Head { return t.foundation(m).real }

// SameGit reports whether HEAD and the index are the same at two moments.
func (t *Tree) SameGit(a, b Moment) bool {
	restaged := func(f *file) bool { return f.stagingAt(a) != f.stagingAt(b) }
	return a == b || t.repoAt(a).head == t.repoAt(b).head && !slices.ContainsFunc(t.inRepo, restaged)
}

// foundation is the nearest ancestor of HEAD that the repository has, or else the last such HEAD, or else the base.
func (t *Tree) foundation(m Moment) *commit {
	for c := t.repoAt(m).head; c != nil; c = c.parent {
		if c.real != nil {
			return c
		}
	}
	for _, r := range slices.Backward(t.repos) {
		if r.since <= m && r.head.real != nil {
			return r.head
		}
	}
	return t.repos[0].head
}

// A follower ties a log to the real commits.
type follower struct {
	ahead      []Head
	lastChange map[*file]int // the last event at which a Head changes the file
	ops        int           // how many operations the log had at the last visit

	// While the log is played.
	restaged bool // some staging has changed since the last visit
	pins     map[*file]pin
	proofs   []proof
}

// A pin is the node that stands for a file's content in HEAD.
type pin struct {
	blob     string
	node     *node
	replaced *node // what the transcript alone had there
	since    Moment
}

// A proof says that a node of the working tree has the text of a real commit.
type proof struct {
	file         *file
	node, commit *node
	when         Moment
	assumed      bool
}

// Follow gives a new log the real commits, in the order of their events.
func (l *Log) Follow(heads []Head) {
	if len(heads) == 0 {
		return
	}
	g := &follower{ahead: heads, lastChange: map[*file]int{}, pins: map[*file]pin{}}
	for _, h := range heads {
		for _, name := range h.Changed {
			g.lastChange[l.file(l.tree.root+name)] = h.Event
		}
	}
	l.tree.git = g
}

// visit ends the current event, and begins the next. A move that the log shows comes after the operations of its
// event, and one that it does not show comes before them.
func (l *Log) visit(next int) {
	t, g := l.tree, l.tree.git
	if g == nil {
		return
	}
	due := func(h Head) bool { return h.Event < next || h.Event == next && h.Untraced }
	if len(l.ops) > g.ops && (len(g.ahead) == 0 || g.ahead[0].Event > l.at) {
		l.do(t.pinAll)
	}
	for ; len(g.ahead) > 0 && due(g.ahead[0]); g.ahead = g.ahead[1:] {
		h := &g.ahead[0]
		l.at = max(l.at, h.Event)
		l.do(func() { t.arrive(h) })
	}
	g.ops = len(l.ops)
}

func (t *Tree) arrive(h *Head) {
	r := t.repo()
	if h.Untraced {
		to := &commit{}
		if h.Child {
			to.parent = r.head
		}
		t.moveHead(&r, to, "")
		t.setRepo(r)
	}
	r.head.real, t.git.restaged = h, true
	if !h.Guess {
		r.head.hash = cmp.Or(r.head.hash, h.Hash)
	}
	t.pinAll()
}

// pinAll makes each file's content in HEAD the one that the real commit has.
func (t *Tree) pinAll() {
	h := t.repo().head.real
	if h == nil || h.Guess || !t.git.restaged {
		return
	}
	for _, f := range t.inRepo {
		if held := h.Holds(f.path[len(t.root):]); !held.Opaque {
			t.pin(f, h, held)
		}
		// No later commit changes this file. If the session has not named it, it is like any other file of git's.
		if last, ok := t.git.lastChange[f]; ok && last <= h.Event && !f.knownBy(t.now) {
			t.work(f)
			f.watched = true
		}
	}
	t.git.restaged = false
}

func (t *Tree) pin(f *file, h *Head, held Held) {
	s, old := f.staging(), t.git.pins[f]
	if held.Ignored {
		s.index, s.head, s.shaky = t.gone, t.gone, false
		t.stage(f, s)
		return
	}
	unmoved := s.head == old.node || s.head == old.replaced
	if unmoved && held.Blob == old.blob {
		t.repin(f, old.node, s.index == s.head)
		return
	}
	what := "commit " + h.Hash[:7]
	truth := &node{kind: seen, what: what, look: held.Look, prev: &node{kind: start}, epoch: s.head.epoch}
	if unmoved { // the commit changed the file, and the transcript does not show how
		cause := &node{kind: gap, doubt: likely, what: what}
		if h.Child { // the file may have been changed at any time since it was last known
			cause.doubt, cause.what = possible, "the work that went into "+what
			t.link(f, &node{kind: gap, doubt: possible, what: cause.what, since: max(t.work(f).since, old.since)})
		}
		t.push(f, cause)
		t.push(f, &node{kind: seen, what: what, look: held.Look})
		t.involve(f)
		truth.epoch = t.work(f).epoch
	} else if held.Blob != "" || !s.assumed {
		t.git.proofs = append(t.git.proofs, proof{f, s.head, truth, t.now, s.assumed})
	}
	if held.Blob == "" {
		truth = t.gone
	} else if truth.absent() {
		truth.epoch = truth
	}
	t.git.pins[f] = pin{held.Blob, truth, s.head, t.now}
	t.repin(f, truth, unmoved || s.index == s.head)
}

func (t *Tree) repin(f *file, head *node, indexToo bool) {
	s := f.staging()
	s.head = head
	if indexToo {
		s.index, s.shaky = head, false
	}
	t.stage(f, s)
}

// prove puts the texts of the real commits into the files' chains, as observations.
func (t *Tree) prove() {
	if t.git == nil {
		return
	}
	for _, p := range t.git.proofs {
		f := p.file
		at := slices.Index(f.nodes, p.node)
		if at < 0 { // a stand-in, or the lack of a file
			continue
		}
		p.commit.exact = p.node.exact
		shown := &node{kind: seen, what: p.commit.what, look: p.commit.look, since: p.when}
		f.insert(at+1, shown)
		if p.assumed && f.knownBy(t.now) {
			f.insert(at+2, &node{kind: gap, doubt: possible, what: earlier, since: p.when})
		}
		for _, n := range f.nodes {
			n.exact = cmp.Or(n.exact, shown) // git keeps the line ends that the client's records lose
		}
	}
	t.git = nil
}

// insert puts an observation, or a gap that is only possible, into a finished chain.
func (f *file) insert(at int, n *node) {
	n.prev, n.next = f.nodes[at-1], f.nodes[at-1].next
	n.prev.next, n.epoch, n.exact = n, n.prev.epoch, n.prev.exact
	if n.next != nil {
		n.next.prev, n.since = n, min(n.since, n.next.since)
	}
	f.nodes = slices.Insert(f.nodes, at, n)
}
