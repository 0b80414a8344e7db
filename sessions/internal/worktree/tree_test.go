package worktree

import (
	"fmt"
	"strings"
	"testing"
)

// A step is one operation on the repository /p.
type step func(l *Log)

func shows(text string) func() Observation {
	return func() Observation { return Observation{Text: text, Whole: true} }
}

func read(name, text string) step { return func(l *Log) { l.See("/p/"+name, "a Read", shows(text)) } }

func write(name, text string) step {
	return func(l *Log) { l.Write("/p/"+name, "the Write", shows(text)) }
}

func edit(name, old, text string) step {
	return func(l *Log) {
		l.Edit("/p/"+name, "the Edit", func(before string) (string, bool) {
			return strings.Replace(before, old, text, 1), strings.Contains(before, old)
		})
	}
}

func missing(name string) step  { return func(l *Log) { l.Missing("/p/"+name, "a result") } }
func remove(name string) step   { return func(l *Log) { l.Remove(Only("/p/"+name), "rm") } }
func sed(name string) step      { return func(l *Log) { l.Change(Only("/p/"+name), "sed") } }
func add(name string) step      { return func(l *Log) { l.Add(Only("/p/"+name), false, "git add") } }
func commitAs(hash string) step { return func(l *Log) { l.Commit(Commit{Hash: hash}, "git commit") } }
func amend(l *Log)              { l.Commit(Commit{Hash: "amended", Amend: true}, "git commit") }
func script(l *Log)             { l.Run("a script") }
func clean(l *Log)              { l.Status(ShortStatus("", "/p"), "git status") }
func restore(l *Log)            { l.Restore(Restore{Paths: Only("/p/a"), Worktree: true}, "git restore") }

// play runs the steps. The moment is that of the nil among them, or else the end.
func play(steps []step) (*Tree, Moment) {
	l, m := NewLog("/p"), Moment(-1)
	for _, s := range steps {
		if s == nil {
			m = l.Now()
		} else {
			s(l)
		}
	}
	if m < 0 {
		m = l.Now()
	}
	return l.Tree(), m
}

// show writes "a=1" for a text, "a~1" for a guess, "a gone" and "a unknown".
func show(files []File) string {
	var parts []string
	for _, f := range files {
		switch {
		case !f.Known:
			parts = append(parts, f.Path+" unknown")
		case f.Absent:
			parts = append(parts, f.Path+" gone")
		case f.Certain:
			parts = append(parts, f.Path+"="+f.Text.Text)
		default:
			parts = append(parts, f.Path+"~"+f.Text.Text)
		}
	}
	return strings.Join(parts, ", ")
}

func TestFiles(t *testing.T) {
	for name, c := range map[string]struct {
		steps []step
		want  string
	}{
		"an edit applies to what was read":    {[]step{read("a", "1 2"), edit("a", "2", "3")}, "a=1 3"},
		"an edit keeps CRLF":                  {[]step{write("a", "1\r\n"), edit("a", "1", "1\n2")}, "a=1\r\n2\r\n"},
		"an edit that does not fit":           {[]step{read("a", "1"), edit("a", "2", "3")}, "a unknown"},
		"an edit of an unread file":           {[]step{edit("a", "2", "3")}, "a unknown"},
		"a later Read settles the past":       {[]step{nil, read("a", "1")}, "a=1"},
		"a later Write does not":              {[]step{nil, write("a", "1")}, ""},
		"a file is absent until it is made":   {[]step{nil, missing("a"), write("a", "1")}, "a gone"},
		"a script casts doubt":                {[]step{read("a", "1"), script}, "a~1"},
		"the same text afterwards lifts it":   {[]step{read("a", "1"), script, nil, script, read("a", "1")}, "a=1"},
		"sed casts doubt on its file alone":   {[]step{read("a", "1"), read("b", "2"), sed("a")}, "a~1, b=2"},
		"a Read shows what sed did":           {[]step{read("a", "1"), sed("a"), nil, read("a", "2")}, "a=2"},
		"a change with no trace":              {[]step{read("a", "1"), nil, read("a", "2")}, "a~1"},
		"rm of a folder":                      {[]step{read("d/a", "1"), read("dd", "2"), remove("d")}, "d/a gone, dd=2"},
		"git restore brings back the index":   {[]step{write("a", "1"), add("a"), write("a", "2"), restore}, "a=1"},
		"git's own files are not the project": {[]step{write(".git/config", "1")}, ""},
	} {
		if tree, m := play(c.steps); show(tree.Files(m)) != c.want {
			t.Errorf("%s: got %q, want %q", name, show(tree.Files(m)), c.want)
		}
	}
}

func TestIndexAndCommits(t *testing.T) {
	for name, c := range map[string]struct {
		steps                     []step
		staged, commits, unstaged string
	}{
		"an edit":           {[]step{write("a", "2")}, "", "", "a"},
		"git add":           {[]step{write("a", "2"), add("a")}, "a=2", "", ""},
		"an edit after it":  {[]step{write("a", "2"), add("a"), write("a", "3")}, "a=2", "", "a"},
		"an untracked file": {[]step{missing("b"), write("b", "1"), commitAs("c1")}, "", "c1()", ""},
		"a staged removal":  {[]step{remove("a"), add("a")}, "a gone", "", ""},
		"a commit takes the index": {
			[]step{write("a", "2"), add("a"), write("a", "3"), commitAs("c1")}, "", "c1(a=2)", "a"},
		"a commit still to come": {
			[]step{write("a", "2"), add("a"), nil, commitAs("c1")}, "a=2", "", ""},
		"two commits": {
			[]step{write("a", "2"), add("a"), commitAs("c1"), missing("b"), write("b", "1"), add("b"), commitAs("c2")},
			"", "c1(a=2)c2(b=1)", ""},
		"an amended commit": {
			[]step{write("a", "2"), add("a"), commitAs("c1"), write("a", "3"), add("a"), amend}, "", "amended(a=3)", ""},
	} {
		tree, m := play(append([]step{clean, read("a", "1")}, c.steps...))
		commits, unstaged := "", ""
		for _, made := range tree.Commits(m) {
			commits += fmt.Sprintf("%s(%s)", made.Hash, show(made.Files))
		}
		diff, err := tree.Diff("uncommitted", m)
		for _, f := range diff.Files {
			unstaged += f.Path
		}
		if staged := show(tree.Staged(m)); err != nil || staged != c.staged || commits != c.commits || unstaged != c.unstaged {
			t.Errorf("%s: staged %q, commits %q, unstaged %q, error %v", name, staged, commits, unstaged, err)
		}
	}
}

func TestChangedFetchesOnlyWhatChanged(t *testing.T) {
	looks := 0
	counted := func(l *Log) { l.See("/p/b", "a Read", func() Observation { looks++; return shows("2")() }) }
	tree, m := play([]step{read("a", "1"), counted, nil, edit("a", "1", "3")})
	if got := show(tree.Changed(m, m+1)); got != "a=3" || looks > 0 {
		t.Errorf("got %q, after %d looks at the other file", got, looks)
	}
}
