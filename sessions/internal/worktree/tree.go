package worktree

import (
	"cmp"
	"hash/maphash"
	"math"
	"sort"
	"strings"
	"sync"
)

// A Tree answers what files held, and what git diff printed, at any moment. It is safe for concurrent use.
type Tree struct {
	root    string // ends in a slash
	files   map[string]*file
	inRepo  []*file        // in git's order
	events  []int          // for each operation, the event by which it had happened
	timings []timing       // of each operation, as events
	late    map[int]Moment // the events that fired later than their numbers say
	repos   []repo
	gone    *node // what the index and commits hold for a file that is not in them
	// unplaced has the spans somewhere in which HEAD moved with no trace, as when the person commits.
	unplaced []span

	// While the log is played.
	now       Moment
	headShown Moment // when HEAD was last known
	programs  []program
	pending   pending
	theirs    fileSet   // those that the person changed outside the session
	git       *follower // nil without the real commits

	mu      sync.Mutex // guards the caches, and the answers that nodes remember
	seed    maphash.Seed
	texts   cache[*node]
	patches cache[patchKey]
	cursors map[string]*cursor // by source
	changes []change
}

// A file is the history of one path.
type file struct {
	path     string
	nodes    []*node
	stagings []staging
	observed Moment // when the session first read it
	involved Moment // when the session first changed or named it

	// While the log is played.
	watched  bool   // the client reports changes to it
	exact    *node  // the latest node that shows its line ends
	copyName string // of that node, if it is a copy
	programs int    // how many of the tree's programs its chain accounts for
}

// A staging is what git holds of a file, from a moment on.
type staging struct {
	since       Moment
	index, head *node
	assumed     bool // nothing has shown that the index held the text at the start
	shaky       bool // it is not known whether git tracks the file
}

// A repo is the state of the repository as a whole, from a moment on.
type repo struct {
	since Moment
	head  *commit
	// What may have left changes in files that the session never names, or "" if there are none.
	unstaged, staged string
	// What may have made those files differ from the base: in the working tree, and in HEAD.
	strayed, committed string
}

// A span is the moments from one up to, but not including, another.
type span struct{ from, to Moment }

type program struct {
	when Moment
	what string
}

func newFile(path string) *file {
	n := &node{kind: start}
	n.epoch = n
	return &file{
		path: path, nodes: []*node{n}, stagings: []staging{
			{index: n, head: n, assumed: true},
		}, observed: math.MaxInt, involved: math.MaxInt,
	}
}

// Moment is the moment at which the hooks of the event with that number ran.
func (t *Tree) Moment(event int) Moment {
	return max(t.late[event], Moment(sort.SearchInts(t.events, event+1)))
}

// Holds reports whether a path is part of the repository: below its root, and neither git's own nor in one of the
// worktrees that the client makes there.
func (t *Tree) Holds(path string) bool {
	rest, ok := strings.CutPrefix(path, t.root)
	within := func(dir string) bool {
		below, ok := strings.CutPrefix(rest, dir)
		return ok && (below == "" || below[0] == '/')
	}
	return ok && rest != "" && !within(".git") && !within(".claude/worktrees")
}

// Governs reports whether git, run in dir, works on this repository.
func (l *Log) Governs(dir string) bool { return dir+"/" == l.tree.root || l.tree.Holds(dir) }

// Knows reports whether the log has mentioned a file so far.
func (l *Log) Knows(path string) bool { return l.tree.files[path] != nil }

// Root is the folder of the repository.
func (l *Log) Root() string { return l.tree.root[:max(len(l.tree.root)-1, 1)] }

func (f *file) workAt(m Moment) *node {
	return f.nodes[sort.Search(len(f.nodes), func(i int) bool { return f.nodes[i].since > m })-1]
}

func (f *file) stagingAt(m Moment) staging {
	return f.stagings[sort.Search(len(f.stagings), func(i int) bool { return f.stagings[i].since > m })-1]
}

func (t *Tree) repoAt(m Moment) repo {
	return t.repos[sort.Search(len(t.repos), func(i int) bool { return t.repos[i].since > m })-1]
}

func (f *file) staging() staging { return f.stagings[len(f.stagings)-1] }
func (t *Tree) repo() repo       { return t.repos[len(t.repos)-1] }

func (t *Tree) stage(f *file, s staging) {
	if s != f.staging() {
		s.since = t.now
		f.stagings = append(f.stagings, s)
		t.touch(f)
		if t.git != nil {
			t.git.restaged = true
		}
	}
}

func (t *Tree) setRepo(r repo) {
	r.strayed = cmp.Or(r.strayed, r.committed, r.unstaged, r.staged)
	if r != t.repo() {
		r.since = t.now
		t.repos = append(t.repos, r)
	}
}

// spoil notes that files which the tree does not follow may have changed. If f is not nil, that is noted only when
// f is in the repository.
func (t *Tree) spoil(f *file, what string) {
	if r := t.repo(); r.unstaged == "" && (f == nil || t.Holds(f.path)) {
		r.unstaged = what
		t.setRepo(r)
	}
}

func (t *Tree) involve(f *file) { f.involved = min(f.involved, t.now) }

// knownBy reports whether the session had read, changed or named the file by a moment.
func (f *file) knownBy(m Moment) bool { return min(f.observed, f.involved) <= m }

// work is the end of a file's chain. Programs enter a chain only here, when it is next needed, and as two gaps at most:
// one for the first since then, and one for the last.
func (t *Tree) work(f *file) *node {
	if ran := t.programs[f.programs:]; len(ran) > 0 && !f.watched {
		first, last := ran[0], ran[len(ran)-1]
		t.link(f, &node{kind: gap, doubt: possible, since: first.when, what: first.what})
		if len(ran) > 1 {
			t.link(f, &node{kind: gap, doubt: possible, since: last.when, what: last.what})
		}
	}
	f.programs = len(t.programs)
	return f.nodes[len(f.nodes)-1]
}

func (t *Tree) push(f *file, n *node) {
	t.work(f)
	n.since = t.now
	t.link(f, n)
}

func (t *Tree) gap(f *file, what string) { t.push(f, &node{kind: gap, doubt: likely, what: what}) }

func (t *Tree) link(f *file, n *node) {
	t.touch(f)
	n.prev = f.nodes[len(f.nodes)-1]
	n.prev.next = n
	n.exact = f.exact
	switch {
	case n.kind == copied:
		n.epoch = n.from.epoch
	case n.kind == seen || n.doubt == possible:
		n.epoch = n.prev.epoch
	default:
		n.epoch = n
	}
	f.nodes = append(f.nodes, n)
}

// blur is a stand-in for an entry of the index or a commit that was n, and may have changed.
func (t *Tree) blur(n *node, what string) *node {
	if n.kind == copied && n.doubt == likely {
		n = n.from
	}
	b := &node{kind: copied, doubt: likely, since: t.now, what: what, from: n}
	b.epoch = b
	return b
}
