// Package worktree models a session's working tree, git index and commits, as far as a transcript shows them.
//
// A [Log] is told what happened, in order, and becomes a [Tree] that answers for any moment. Each file is a chain of
// nodes: observations, edits, and gaps where something may have changed it. The index and the commits point into those
// chains. Nodes hold functions that fetch a text, so nothing is decoded until it is asked for, and a later observation
// can settle what a file held earlier.
//
// Paths are absolute and clean, with slashes.
package worktree

import (
	"hash/maphash"
	"maps"
	"math"
	"slices"
	"strings"
)

// A Moment counts the operations that have happened.
type Moment int

// An Observation is what a record shows of a file. The zero value shows nothing.
type Observation struct {
	Text   string
	Whole  bool                   // Text is the whole file
	Absent bool                   // there is no such file
	Fits   func(text string) bool // for a partial observation: could text, with LF line ends, be the file?
}

// A Log collects the operations of a session. Every method takes a string, what, that names the cause in a few words,
// such as "the Read".
type Log struct {
	tree   *Tree
	at     int
	timing timing
	ops    []func()
}

const earlier = "work before the session"

// NewLog starts the log of a repository at root.
func NewLog(root string) *Log {
	t := &Tree{root: strings.TrimSuffix(root, "/") + "/", files: map[string]*file{}, gone: &node{kind: removed}}
	t.gone.epoch, t.seed, t.late = t.gone, maphash.MakeSeed(), map[int]Moment{}
	t.pending, t.theirs = pending{unstaged: fileSet{}, staged: fileSet{}}, fileSet{}
	t.repos = []repo{{head: &commit{}, unstaged: earlier, staged: earlier, strayed: earlier}}
	return &Log{tree: t}
}

// A timing says how an operation stands to the event by which it has happened.
type timing uint8

const (
	ofEvent     timing = iota // it is that event's doing
	ofLastEvent               // it is the doing of the event before, whose own hooks did not yet find it done
	ofNoEvent                 // it came between the two
)

// Before is [Log.At] for operations that are no event's doing, such as a command that the person typed.
func (l *Log) Before(event int) {
	l.At(event)
	l.timing = ofNoEvent
}

// After says that the next operations are the given event's doing, but have happened only by the next one.
func (l *Log) After(event int) {
	l.At(event + 1)
	l.timing = ofLastEvent
}

// At says that the next operations have happened by the given event, and are its doing. It never goes back.
func (l *Log) At(event int) {
	l.timing = ofEvent
	if event > l.at {
		l.visit(event)
		l.at = event
	}
}

// Fired says that the hooks of those events ran only now, although their numbers are earlier.
func (l *Log) Fired(events ...int) {
	for _, event := range events {
		l.tree.late[event] = l.Now()
	}
}

// Now is the moment after the operations so far.
func (l *Log) Now() Moment { return Moment(len(l.ops)) }

func (l *Log) do(op func()) {
	l.ops = append(l.ops, op)
	l.tree.events = append(l.tree.events, l.at)
	l.tree.timings = append(l.tree.timings, l.timing)
}

func (l *Log) file(path string) *file {
	f := l.tree.files[path]
	if f == nil {
		f = newFile(path)
		l.tree.files[path] = f
	}
	return f
}

func (l *Log) on(path string, op func(t *Tree, f *file)) {
	t, f := l.tree, l.file(path)
	l.do(func() { op(t, f) })
}

// Tree ends the log. Every file is known by now, so an operation on a folder or a glob also reaches those that the
// session first touches later.
func (l *Log) Tree() *Tree {
	t := l.tree
	l.visit(math.MaxInt)
	for _, path := range slices.Sorted(maps.Keys(t.files)) {
		if t.Holds(path) {
			t.inRepo = append(t.inRepo, t.files[path])
			t.touch(t.files[path])
		}
	}
	for i, op := range l.ops {
		t.now = Moment(i + 1)
		op()
	}
	for _, f := range t.files {
		t.work(f)
	}
	t.prove()
	l.ops, t.programs, t.pending, t.theirs = nil, nil, pending{}, nil
	return t
}

// See records an observation whose line ends may have been turned into LF.
func (l *Log) See(path, what string, look func() Observation) {
	l.on(path, func(t *Tree, f *file) {
		f.observed = min(f.observed, t.now)
		t.push(f, &node{kind: seen, what: what, look: look})
	})
}

// SeeCopy records that a file had the very bytes of a named copy.
func (l *Log) SeeCopy(path, name, what string, look func() Observation) {
	l.on(path, func(t *Tree, f *file) {
		n := &node{kind: seen, what: what, look: look}
		if f.exact != nil && f.exact.kind == seen && f.copyName == name {
			t.push(f, &node{kind: seen, what: what, from: f.exact})
			return
		}
		if f.exact == nil {
			for _, earlier := range f.nodes {
				earlier.exact = n
			}
		}
		f.exact, f.copyName = n, name
		t.push(f, n)
	})
}

// Notice records the client's report that a file changed. Unless the text known so far fits it, that text is in doubt.
// The person may be at work, so the files that they changed earlier, and that the client does not watch, are too.
func (l *Log) Notice(path, what string, look func() Observation) {
	l.on(path, func(t *Tree, f *file) {
		if f.watched { // the last program is the suspect
			f.watched, f.programs = false, max(f.programs, len(t.programs)-1)
			defer func() { f.watched = true }()
		}
		t.involve(f)
		t.push(f, &node{kind: seen, what: what, look: look, doubt: possible})
		t.spoil(f, what)
		for other := range t.theirs {
			last := t.work(other)
			if other != f && !other.watched && (last.kind != gap || other.staging().index.epoch == last.epoch) {
				t.gap(other, what)
			}
		}
	})
}

// Edit records a change of the text before. apply works on LF line ends, and reports whether the edit fits.
func (l *Log) Edit(path, what string, apply func(before string) (string, bool)) {
	l.on(path, func(t *Tree, f *file) {
		t.involve(f)
		t.push(f, &node{kind: edited, what: what, apply: apply})
	})
}

// Write records a new text for the whole file.
func (l *Log) Write(path, what string, look func() Observation) {
	l.on(path, func(t *Tree, f *file) {
		t.involve(f)
		f.exact = &node{kind: written, what: what, look: look}
		t.push(f, f.exact)
	})
}

// Copy records that a file was given the text of another.
func (l *Log) Copy(from, to, what string) {
	source := l.file(from)
	l.on(to, func(t *Tree, f *file) {
		t.involve(f)
		t.push(f, &node{kind: copied, what: what, from: t.work(source)})
	})
}

// Missing records that a file, which is about to be created, does not exist.
func (l *Log) Missing(path, what string) {
	l.on(path, func(t *Tree, f *file) {
		s, work := f.staging(), t.work(f)
		switch {
		case !f.knownBy(t.now) && slices.ContainsFunc(f.nodes, (*node).absent):
			s.shaky = true // it went with its folder, if it was ever there
		case !f.knownBy(t.now):
			s.index, s.head = t.gone, t.gone
		case same(work, s.index) && (work.epoch.kind == gap || work.epoch.kind == start && f.observed > t.now):
			s.index = t.gone
			if same(work, s.head) {
				s.head = t.gone
			}
		}
		t.stage(f, s)
		t.push(f, &node{kind: seen, what: what, look: func() Observation { return Observation{Absent: true} }})
	})
}

// Watch says whether the client would report a change to the file from now on. If so, silence means no change.
func (l *Log) Watch(path string, on bool) {
	l.on(path, func(t *Tree, f *file) {
		t.work(f)
		f.watched = on
	})
}

// Unwatch ends the watch on every file.
func (l *Log) Unwatch() {
	t := l.tree
	l.do(func() {
		for _, f := range t.files {
			if f.watched {
				t.work(f)
				f.watched = false
			}
		}
	})
}

// Handle records a program that was given one file, and may have changed it.
func (l *Log) Handle(path, what string) {
	l.on(path, func(t *Tree, f *file) {
		if !f.watched {
			t.push(f, &node{kind: gap, doubt: possible, what: what})
		}
	})
}

// Build records a program, such as a test run, that leaves sources alone but may write other files.
func (l *Log) Build(what string) {
	l.do(func() { l.tree.spoil(nil, what) })
}

// Run records a program that may have changed any file, though nothing says that it did.
func (l *Log) Run(what string) {
	t := l.tree
	l.do(func() {
		t.programs = append(t.programs, program{t.now, what})
		t.spoil(nil, what)
	})
}

// Change records that files were changed in a way that the transcript does not show.
func (l *Log) Change(p Paths, what string) {
	l.sweep(p, what, func(t *Tree, f *file, _ match) { t.gap(f, what) })
}

// Remove records that files were deleted.
func (l *Log) Remove(p Paths, what string) {
	l.sweep(p, what, func(t *Tree, f *file, m match) {
		if m == perhaps {
			t.gap(f, what)
		} else if !t.work(f).absent() {
			t.push(f, &node{kind: removed, what: what})
		}
	})
}

// sweep applies a change of the working tree to the files that p selects.
func (l *Log) sweep(p Paths, what string, op func(t *Tree, f *file, m match)) {
	t := l.register(p)
	l.do(func() {
		for f, m := range t.selected(p, nil) {
			if m == named {
				if s := f.staging(); !f.knownBy(t.now) {
					s.shaky = true
					t.stage(f, s)
				}
				t.involve(f)
			}
			op(t, f, m)
		}
		if t.reachesOthers(p) {
			t.spoil(nil, what)
		}
	})
}

// register makes sure that the files which p names have a chain.
func (l *Log) register(p Paths) *Tree {
	for _, pattern := range p.Include {
		if pattern.glob == nil && l.tree.Holds(pattern.path) {
			l.file(pattern.path)
		}
	}
	return l.tree
}
