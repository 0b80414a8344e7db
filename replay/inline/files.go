package inline

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/pyregex"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/checkout"
	"github.com/hooktui/hooktui/replay/internal/engine"
)

// maxFileBytes is the size of the largest file that a test can check, and longestLine how much of a line it shows.
const (
	maxFileBytes = 4 << 20
	longestLine  = 200
)

var errFolder = errors.New("is a folder; name a file in it")

// judgeFiles compares the files that the hooks left with what a test expects of them.
func (s *Suite) judgeFiles(c *Case, decisions []replay.Decision) (status, reason string) {
	for _, name := range slices.Sorted(maps.Keys(c.After)) {
		want := c.After[name]
		want.Text = strings.ReplaceAll(want.Text, engine.ProjectMark, s.project.Dir())
		want.Pattern = strings.ReplaceAll(want.Pattern, engine.ProjectMark, pyregex.Escape(s.project.Dir()))
		left, touched, err := s.left(c, name, decisions)
		if err != nil {
			return Error, name + " " + err.Error()
		}
		if left.TooLarge && !left.Deleted && !want.Absent && want.Pattern != engine.AnyText {
			return Error, fmt.Sprintf("%s cannot be read, or has more than %d MiB", name, maxFileBytes>>20)
		}
		fault := faultOf(want, left)
		if fault != "" && !touched {
			fault += "; no hook changed it"
		}
		if fault != "" {
			return Fail, fmt.Sprintf("Expected %s %s", name, fault)
		}
	}
	return Pass, ""
}

// left is a file after the hooks have run. Each ran on a copy of its own, so of several that wrote it, the last counts.
// The error fits after the file's name.
func (s *Suite) left(c *Case, name string, decisions []replay.Decision) (left checkout.Change, touched bool, _ error) {
	for _, d := range slices.Backward(decisions) {
		if d.Run == nil {
			continue
		}
		for _, change := range d.Run.Changes {
			if change.Path == d.Run.Prefix+name {
				return change, true, nil
			}
			if !change.Deleted && strings.HasPrefix(change.Path, d.Run.Prefix+name+"/") {
				return left, true, errFolder
			}
		}
	}
	if text, laid := c.files[name]; laid {
		return checkout.Change{After: text}, false, nil
	}
	for laid := range c.files {
		if strings.HasPrefix(laid, name+"/") {
			return left, false, errFolder
		}
	}
	project := disk.Resolve(s.project.Dir())
	file := disk.Resolve(filepath.Join(project, name))
	switch target, inside := disk.Below(project, file); {
	case !inside:
		return left, false, errors.New("leads out of the project by a symbolic link, so it cannot be checked")
	case disk.IsFolder(file):
		return left, false, errFolder
	case filepath.ToSlash(target) != name: // a write through a link is listed under the file that it leads to
		return s.left(c, filepath.ToSlash(target), decisions)
	case !disk.Exists(file):
		return checkout.Change{Deleted: true}, false, nil
	case s.project.GitIgnores(name):
		return left, false, errors.New("exists and git ignores it, so no hook can write it here; remove it first")
	}
	text, err := disk.ReadHead(file, maxFileBytes+1)
	return checkout.Change{After: string(text), TooLarge: err != nil || len(text) > maxFileBytes}, false, nil
}

// faultOf says what is wrong with a file, so that it fits after "Expected a.py". It is "" if nothing is.
func faultOf(want engine.FileState, left checkout.Change) string {
	switch {
	case want.Absent && left.Deleted:
		return ""
	case want.Absent:
		return "not to exist"
	case left.Deleted:
		return "to exist"
	case want.Pattern != "":
		if status, _ := match(want.Pattern, []string{left.After}); status != Pass {
			return "to have " + py.Repr(want.Pattern)
		}
		return ""
	}
	wanted, got := slices.Collect(strings.Lines(want.Text)), slices.Collect(strings.Lines(left.After))
	for i := range max(len(wanted), len(got)) {
		if i >= min(len(wanted), len(got)) || wanted[i] != got[i] {
			from := startOfDifference(wanted, got, i)
			return fmt.Sprintf("to have %s at line %d, got %s", lineOf(wanted, i, from), i+1, lineOf(got, i, from))
		}
	}
	return ""
}

// startOfDifference is the character from which two versions of line i are shown, so that a long one shows where they
// differ.
func startOfDifference(wanted, got []string, i int) int {
	if i >= min(len(wanted), len(got)) {
		return 0
	}
	a, b, same := []rune(py.Repr(wanted[i])), []rune(py.Repr(got[i])), 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if same < longestLine {
		return 0
	}
	return same - longestLine/2
}

func lineOf(lines []string, i, from int) string {
	if i >= len(lines) {
		return "its end"
	}
	shown := []rune(py.Repr(lines[i]))[from:]
	if from > 0 {
		shown[0] = '…'
	}
	if len(shown) > longestLine {
		return string(shown[:longestLine]) + "…"
	}
	return string(shown)
}
