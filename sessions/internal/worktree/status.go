package worktree

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Status is the output of git status.
type Status struct {
	entries map[string]entry
	folders []string // the entries that are untracked folders
	Partial bool     // files that it does not list may have changes too
	Head    string   // the hash of HEAD, if shown
}

// An entry has the two letters of the short format: the index against HEAD, and the working tree against the index.
type entry struct{ x, y byte }

var untracked = entry{'?', '?'}

// ShortStatus reads the output of git status --short, run in dir. A line of another shape makes it partial.
func ShortStatus(output, dir string) Status {
	s := Status{entries: map[string]entry{}}
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\r\n")
		switch {
		case line == "" || strings.HasPrefix(line, "## "):
		case len(line) > 3 && line[2] == ' ' && strings.Trim(line[:2], " MTADRCU?") == "":
			s.add(dir, line[3:], entry{line[0], line[1]})
		case len(line) > 2 && line[1] == ' ' && strings.Contains("MTD", line[:1]):
			// Some clients trim the output, and with it the first line's leading space.
			s.add(dir, line[2:], entry{' ', line[0]})
		default:
			s.Partial = true
		}
	}
	return s
}

var statusEnd = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(nothing to commit|no changes added to commit|nothing added to commit)`)
})

// LongStatus finds the output of a plain git status, run in dir, among other text.
func LongStatus(output, dir string) (Status, bool) {
	s := Status{entries: map[string]entry{}}
	section, began := "", false
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\r\n")
		name, listed := strings.CutPrefix(line, "\t")
		switch {
		case !began:
			began = strings.HasPrefix(line, "On branch ") || strings.HasPrefix(line, "HEAD detached ")
		case statusEnd().MatchString(line):
			return s, true
		case strings.HasPrefix(line, "Changes "), line == "Untracked files:", line == "Unmerged paths:":
			section = line
		case listed && section == "Untracked files:":
			s.add(dir, name, untracked)
		case listed:
			how, name, _ := strings.Cut(name, ":")
			letter := map[string]byte{"new file": 'A', "deleted": 'D', "renamed": 'R'}[how]
			if letter == 0 {
				letter = 'M'
			}
			e := entry{'U', 'U'}
			if section == "Changes to be committed:" {
				e = entry{letter, ' '}
			} else if section != "Unmerged paths:" {
				e = entry{' ', letter}
			}
			s.add(dir, strings.TrimLeft(name, " "), e)
		case section != "" && line != "" && !strings.HasPrefix(line, "  ("):
			return s, true
		}
	}
	return s, section != ""
}

func (s *Status) add(dir, name string, e entry) {
	if from, to, ok := strings.Cut(name, " -> "); ok && (e.x == 'R' || e.x == 'C') {
		if e.x == 'R' {
			s.add(dir, from, entry{'D', ' '})
		}
		name, e.x = to, 'A'
	}
	if plain, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		name = plain
	}
	if strings.HasSuffix(name, "/") {
		s.folders = append(s.folders, path.Join(dir, name))
	}
	name = path.Join(dir, name)
	if old, ok := s.entries[name]; ok && e == untracked {
		return
	} else if ok {
		e.x = old.x
	}
	s.entries[name] = e
}

// of finds a file's entry. An untracked folder stands for all that is in it.
func (s Status) of(file string) (entry, bool) {
	e, ok := s.entries[file]
	for dir := path.Dir(file); !ok && len(dir) > 1; dir = path.Dir(dir) {
		if s.entries[dir] == untracked {
			return untracked, true
		}
	}
	return e, ok
}

// Status brings the model in line with what git reported.
func (l *Log) Status(s Status, what string) {
	t := l.tree
	for name := range s.entries {
		if !slices.Contains(s.folders, name) {
			l.register(Only(name))
		}
	}
	l.do(func() {
		r := t.repo()
		moved := s.Head != "" && r.head.hash != "" && !r.head.is(s.Head)
		if moved {
			t.unplaced = append(t.unplaced, span{t.headShown, t.now})
			t.moveHead(&r, &commit{}, what)
		} else if s.Head != "" {
			t.headShown = t.now
		}
		if r.head.hash == "" {
			r.head.hash = s.Head
		}
		if !s.Partial {
			r.unstaged, r.staged, r.strayed = "", "", ""
		} else if moved {
			r.unstaged, r.staged = what, what
		}
		if len(s.folders) > 0 {
			r.strayed = "work in the untracked folder " + strings.TrimPrefix(s.folders[0], t.root)
		}
		for f := range t.concerned(s, moved) {
			st := f.staging()
			if moved && !st.index.absent() {
				st.index, st.head = t.blur(st.index, what), t.blur(st.head, what)
			}
			if e, listed := s.of(f.path); listed {
				if s.entries[f.path] == untracked && !f.knownBy(t.now) {
					t.involve(f)
					t.gap(f, what)
				}
				t.reconcile(f, &st, e, what)
			} else if !s.Partial {
				// A change that git does not list was committed or undone elsewhere, or the file is ignored.
				if t.vanish(f, f.staging().index, what) {
					r.committed = cmp.Or(r.committed, what)
				}
				work := t.work(f)
				st.shaky = st.shaky || !moved && !same(work, st.index) && (st.index.absent() || work.epoch.kind != gap)
				st.index, st.head, st.assumed = work, work, false
			}
			t.stage(f, st)
		}
		t.setRepo(r)
	})
}

// concerned is the files whose staging a status can correct.
func (t *Tree) concerned(s Status, moved bool) fileSet {
	files := fileSet{}
	if !s.Partial {
		files = t.unsettled()
	}
	names := slices.Collect(maps.Keys(s.entries))
	if moved {
		names = []string{strings.TrimSuffix(t.root, "/")}
	}
	for _, name := range names {
		if f := t.files[name]; f != nil && t.Holds(name) {
			files[f] = true
		}
		for _, f := range t.below(name) {
			files[f] = true
		}
	}
	return files
}

// outsideChange follows git's word that a file has a change which the session did not make.
func (t *Tree) outsideChange(f *file, what string) {
	t.theirs[f] = true
	t.gap(f, what)
}

func (t *Tree) reconcile(f *file, s *staging, e entry, what string) {
	s.shaky = false
	if e == untracked {
		s.index, s.head = t.gone, t.gone
		return
	}
	t.involve(f)
	switch work := t.work(f); {
	case e.x == 'D' && e.y == ' ':
		s.index = t.gone
	case e.y == ' ':
		s.index, s.assumed = work, false
	case e.y == 'D' && e.x != 'U' && e.x != 'D':
		if !work.absent() {
			t.push(f, &node{kind: removed, what: what})
		}
	case e.x == 'U' || e.y != 'M' || s.index.absent():
		s.index = t.blur(work, what)
	case same(work, s.index):
		t.outsideChange(f, what)
	}
	switch {
	case e.x == ' ':
		s.head = s.index
	case e.x == 'A':
		s.head = t.gone
	case same(s.head, s.index) || s.head.absent():
		s.head = t.blur(s.index, what)
	}
}
