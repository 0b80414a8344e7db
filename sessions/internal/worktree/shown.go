package worktree

import "cmp"

// A ShownDiff is what a git diff of the session printed.
type ShownDiff struct {
	Paths          // what it was asked about
	Source  string // "uncommitted", "staged" or "HEAD"
	Partial bool   // files that it does not list may have changes too
	// Patches has an entry for each file that it lists. The entry is nil where only the name is shown.
	Patches map[string]func() string
}

// Diff brings the model in line with a diff that git printed. That is how changes and commits come to light that the
// person made outside the session.
func (l *Log) Diff(d ShownDiff, what string) {
	t := l.register(d.Paths)
	for name := range d.Patches {
		l.register(Only(name))
	}
	l.do(func() {
		r := t.repo()
		settled := false // some change that the model had is gone
		if !d.Partial {
			t.eachStaging(d.Paths, t.unsettled, func(f *file, s *staging, m match) {
				if _, listed := d.Patches[f.path]; !listed && m != perhaps {
					settled = t.showUnchanged(f, s, d.Source, what) || settled
				}
			})
		}
		for name, printed := range d.Patches {
			if t.Holds(name) {
				f := t.files[name]
				s := f.staging()
				t.showChanged(f, &s, d.Source, printed, what)
				t.stage(f, s)
			}
		}
		if settled {
			r.staged, r.committed = cmp.Or(r.staged, what), cmp.Or(r.committed, what)
		}
		switch {
		case d.Partial || !t.coversAll(d.Paths):
		case d.Source == "uncommitted":
			r.unstaged = ""
		case d.Source == "staged":
			r.staged = ""
		default:
			r.unstaged, r.staged = "", ""
		}
		t.setRepo(r)
	})
}

// showUnchanged follows a diff that leaves a file out. It reports whether the model had a change there.
func (t *Tree) showUnchanged(f *file, s *staging, source, what string) bool {
	if source == "staged" {
		changed := !same(s.index, s.head)
		if changed { // it was committed or unstaged
			s.index = t.blur(s.index, what)
			s.head, s.shaky = s.index, s.shaky || s.head.absent()
		}
		return changed
	}
	if s.index.absent() {
		return false
	}
	changed := t.vanish(f, s.index, what)
	work := t.work(f)
	switch {
	case source == "HEAD":
		changed = changed || !same(s.head, work)
		s.head = work
	case changed: // it was staged, committed or undone
		s.head = t.blur(s.head, what)
	case same(s.head, s.index):
		s.head = work
	}
	s.index, s.assumed = work, false
	return changed
}

// vanish follows git's word that a file does not differ from index. If the model has a change there, it was added or
// undone outside the session, and the file may no longer be as the session left it. It reports whether that is so.
func (t *Tree) vanish(f *file, index *node, what string) bool {
	work := t.work(f)
	changed := !same(work, index) && !index.absent() && work.epoch.kind != gap
	if changed && !f.watched {
		t.push(f, &node{kind: gap, doubt: possible, what: what})
	}
	return changed
}

// showChanged follows a diff that lists a file.
func (t *Tree) showChanged(f *file, s *staging, source string, printed func() string, what string) {
	if source == "staged" {
		t.involve(f)
		if same(s.index, s.head) {
			s.index, s.shaky = t.blur(t.work(f), what), s.shaky || s.head.absent()
		}
		return
	}
	unstaged := same(s.index, s.head)
	from := s.index
	if source == "HEAD" {
		from = s.head
	}
	if !f.knownBy(t.now) || same(t.work(f), from) {
		t.outsideChange(f, what)
	}
	t.involve(f)
	if s.index.absent() { // the person has added it
		s.index = t.blur(t.work(f), what)
	}
	s.shaky = false
	// After a command such as sed -i, an earlier record shows git's text better than the patch can.
	work := t.work(f)
	if printed == nil || work.kind == gap && f.observed < work.epoch.since && !from.absent() {
		return
	}
	undo := func(after string) (string, bool) { return patch(plain(printed())).undo(after) }
	fits := func(text string) bool { _, ok := undo(text); return ok }
	t.push(f, &node{kind: seen, what: what, look: func() Observation { return Observation{Fits: fits} }})
	from = &node{kind: edited, since: t.now, what: what, apply: undo, prev: &node{kind: copied, from: t.work(f)}}
	from.epoch = from
	if source == "HEAD" || unstaged {
		s.head = from
	}
	if source != "HEAD" || unstaged {
		s.index, s.assumed = from, false
	}
}
