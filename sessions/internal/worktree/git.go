package worktree

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A commit is a value of HEAD. What it holds of a file is the head of the file's staging when it was last HEAD.
type commit struct {
	hash    string // as abbreviated in the transcript; "" if never shown
	subject string
	parent  *commit
	made    bool   // the session committed it
	real    *Head  // nil if the repository is not known to have it
	left    bool   // HEAD has moved on
	until   Moment // then, the last moment at which it was HEAD
}

// eachStaging runs an operation of git's over the stagings that p selects from a pool, or from all if it is nil.
func (t *Tree) eachStaging(p Paths, pool func() fileSet, op func(f *file, s *staging, m match)) {
	for f, m := range t.selected(p, pool) {
		if t.Holds(f.path) {
			s := f.staging()
			op(f, &s, m)
			t.stage(f, s)
		}
	}
}

// Add is git add. With trackedOnly it is git add -u.
func (l *Log) Add(p Paths, trackedOnly bool, what string) {
	t := l.register(p)
	l.do(func() {
		r := t.repo()
		t.eachStaging(p, t.unstaged, func(f *file, s *staging, m match) {
			work := t.work(f)
			switch {
			case trackedOnly && s.index.absent():
			case m == perhaps && same(work, s.index):
			case m == perhaps:
				s.shaky = s.shaky || s.index.absent()
				s.index = t.blur(s.index, what)
			default:
				if m == named && r.unstaged != "" && f.involved > t.now {
					// The session never changed it, yet it was worth adding.
					t.involve(f)
					s.head = t.blur(s.head, what)
				}
				if s.shaky && !trackedOnly && !s.head.absent() {
					s.head = t.blur(s.head, what)
				}
				s.index, s.assumed, s.shaky = work, false, s.shaky && trackedOnly
			}
		})
		if r.staged == "" && t.reachesOthers(p) {
			r.staged = r.unstaged
		}
		if t.coversAll(p) {
			r.unstaged = ""
		}
		t.setRepo(r)
	})
}

// A Commit is a git commit that succeeded.
type Commit struct {
	Hash    string // "" if the output does not show it
	Subject string // likewise
	Amend   bool
	Only    *Paths // commits these files as they are in the working tree, in place of the index
}

// Commit moves HEAD to a new commit.
func (l *Log) Commit(c Commit, what string) {
	t, p := l.tree, Only(l.Root())
	if c.Only != nil {
		p = *c.Only
		l.Add(p, true, what)
	}
	l.do(func() {
		r := t.repo()
		parent := r.head
		if c.Amend {
			parent = parent.parent
		}
		t.moveHead(&r, &commit{hash: c.Hash, parent: parent, made: true, subject: c.Subject}, r.staged)
		t.eachStaging(p, t.staged, func(_ *file, s *staging, m match) {
			if m != perhaps {
				s.head = s.index
			} else if !same(s.head, s.index) {
				s.head = t.blur(s.head, what)
			}
		})
		if t.coversAll(p) {
			r.staged = ""
		}
		t.setRepo(r)
	})
}

// moveHead makes a commit HEAD. unseen is what may have changed files in it that the session never names, or "".
func (t *Tree) moveHead(r *repo, to *commit, unseen string) {
	r.committed = cmp.Or(r.committed, unseen)
	r.head.until = t.now - 1
	r.head.left = true
	r.head, t.headShown = to, t.now
}

// A Restore is git restore, or git checkout with paths.
type Restore struct {
	Paths
	Source           string // a ref; "" is HEAD if Staged, else the index
	Staged, Worktree bool
}

// Restore copies files from the index or a commit.
func (l *Log) Restore(o Restore, what string) {
	t := l.register(o.Paths)
	if o.Staged && o.Source == "" {
		o.Source = "HEAD"
	}
	l.do(func() {
		r := t.repo()
		var source *commit
		if o.Source != "" {
			source, _ = r.head.find(o.Source)
		}
		foreign := o.Source != "" && source != r.head
		t.eachStaging(o.Paths, nil, func(f *file, s *staging, m match) {
			from := s.index
			if source != nil {
				from = source.staging(f, t.now).head
			}
			if s.index.absent() && from.absent() {
				return
			}
			if m == named && foreign {
				t.involve(f)
			}
			// Another commit may lack the file, and then restore deletes what checkout keeps.
			vague := m == perhaps || s.shaky || foreign && (source == nil || r.unstaged != "" || f.involved >= t.now) ||
				from.absent() && o.Worktree
			unchanged := func(n *node) bool { return !foreign && same(from, n) }
			switch work := t.work(f); {
			case !o.Worktree:
			case !vague && s.assumed:
				// If the file had changes at the start, git held another text than the model does.
				t.push(f, &node{kind: copied, from: from, doubt: possible, what: what})
				if same(s.head, from) {
					s.head = t.work(f)
				}
				if same(s.index, from) {
					s.index = t.work(f)
				}
				from = t.work(f)
			case !vague && (work == from || work.kind == copied && work.from == from):
			case !vague:
				t.push(f, &node{kind: copied, from: from, what: what})
				if from.restored == nil || from.restored.next.kind != seen {
					from.restored = t.work(f)
				}
			case !unchanged(work):
				t.gap(f, what)
			}
			switch {
			case !o.Staged:
			case !vague:
				s.index = from
			case o.Worktree && m != perhaps && !from.absent():
				s.index = t.work(f)
			case !unchanged(s.index):
				s.index = t.blur(s.index, what)
			}
		})
		if t.reachesOthers(o.Paths) {
			r.restore(o, foreign, t.coversAll(o.Paths), what)
			t.setRepo(r)
		}
	})
}

// restore follows a Restore in the files that the session never names.
func (r *repo) restore(o Restore, foreign, all bool, what string) {
	switch {
	case foreign:
		r.unstaged, r.staged = what, what
	case o.Source != "" && o.Staged != o.Worktree && r.staged != "":
		r.unstaged = r.staged
	case all && o.Worktree:
		r.unstaged = ""
	}
	if all && o.Staged && !foreign {
		r.staged = ""
	}
}

// A Move is a git command that changes files, the index or HEAD in a way that the model does not follow.
type Move struct {
	Paths
	Worktree, Index, Head bool
	InStep                bool // a file that had no change of its own has none afterwards, as with a pull
	Untracked             bool // it reaches only files that git does not track
}

// Move records a command such as git stash or git pull, and puts every file that it may reach in doubt.
func (l *Log) Move(o Move, what string) {
	t := l.register(o.Paths)
	l.do(func() {
		r := t.repo()
		if o.Head {
			t.moveHead(&r, &commit{}, what)
		}
		t.eachStaging(o.Paths, nil, func(f *file, s *staging, m match) {
			unstaged, staged := !same(t.work(f), s.index), !same(s.index, s.head)
			untracked := s.index.absent() && s.head.absent() && m != named
			if m == named {
				t.involve(f)
			}
			if o.Worktree && (!o.Untracked || s.index.absent() || s.shaky) {
				t.gap(f, what)
			}
			switch {
			case untracked:
				return
			case o.Index && o.InStep && !unstaged && (o.Worktree || !staged):
				s.shaky = s.shaky || s.head.absent()
				s.index = t.work(f)
			case o.Index:
				s.shaky = s.shaky || s.head.absent() || m == named
				s.index = t.blur(s.index, what)
			}
			if o.InStep && !staged && !unstaged {
				s.head = s.index
			} else if o.Head {
				s.head = t.blur(s.head, what)
			}
		})
		if t.reachesOthers(o.Paths) && !o.Untracked {
			r.staged = what
			if o.Worktree || o.Index {
				r.unstaged = what
			}
		}
		t.setRepo(r)
	})
}

// staging is a file's staging when c was last HEAD, or now.
func (c *commit) staging(f *file, now Moment) staging {
	if c.left {
		now = min(now, c.until)
	}
	return f.stagingAt(now)
}

// find follows a ref from HEAD, which is c: HEAD, @ or a hash among its ancestors, then any of ^, ~ and ~n.
func (c *commit) find(ref string) (*commit, error) {
	name, steps := ref, ""
	if i := strings.IndexAny(ref, "~^"); i >= 0 {
		name, steps = ref[:i], ref[i:]
	}
	if name != "HEAD" && name != "@" {
		for c != nil && !c.is(name) {
			c = c.parent
		}
		if c == nil {
			return nil, fmt.Errorf("%q is neither HEAD nor a commit that the session shows at this point", name)
		}
	}
	for steps != "" {
		rest := strings.TrimLeft(steps[1:], "0123456789")
		n := 1
		if digits := steps[1 : len(steps)-len(rest)]; digits != "" {
			n, _ = strconv.Atoi(digits)
			if steps[0] == '^' && n > 1 {
				n = math.MaxInt
			}
		}
		if steps[0] != '~' && steps[0] != '^' {
			return nil, fmt.Errorf("%q is a form of ref that is not followed", ref)
		}
		for ; n > 0; n-- {
			c = c.parent
			if c == nil {
				return nil, fmt.Errorf("%q is older than the commits that the session shows", ref)
			}
		}
		steps = rest
	}
	return c, nil
}

// is reports whether a hash, abbreviated or not, is that of c.
func (c *commit) is(hash string) bool {
	n := min(len(hash), len(c.hash))
	return n >= 4 && strings.EqualFold(hash[:n], c.hash[:n]) && strings.Trim(hash, "0123456789abcdefABCDEF") == ""
}
