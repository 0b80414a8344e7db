package inline

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/checkout"
	"github.com/hooktui/hooktui/replay/internal/engine"
)

// maxFileBytes is the size of the largest file that a test can check, and longestLine how much of a line it shows.
const (
	maxFileBytes = 4 << 20
	longestLine  = 200
)

// judgeFiles compares the files that the hooks left with what a test expects of them.
func (s *Suite) judgeFiles(c *Case, decisions []replay.Decision) (status, reason string) {
	for _, name := range slices.Sorted(maps.Keys(c.After)) {
		want := c.After[name]
		want.Text = strings.ReplaceAll(want.Text, engine.ProjectMark, s.project.Dir())
		left, touched := s.left(c, name, decisions)
		if left.TooLarge && !want.Absent {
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
func (s *Suite) left(c *Case, name string, decisions []replay.Decision) (left checkout.Change, touched bool) {
	for _, d := range slices.Backward(decisions) {
		if d.Run == nil {
			continue
		}
		for _, change := range d.Run.Changes {
			if change.Path == d.Run.Prefix+name {
				return change, true
			}
		}
	}
	if text, laid := c.files[name]; laid {
		return checkout.Change{After: text}, false
	}
	file := filepath.Join(s.project.Dir(), name)
	if !disk.Exists(file) {
		return checkout.Change{Deleted: true}, false
	}
	text, err := disk.ReadHead(file, maxFileBytes+1)
	return checkout.Change{After: string(text), TooLarge: err != nil || len(text) > maxFileBytes}, false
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
			return fmt.Sprintf("to have %s at line %d, got %s", lineOf(wanted, i), i+1, lineOf(got, i))
		}
	}
	return ""
}

func lineOf(lines []string, i int) string {
	if i >= len(lines) {
		return "its end"
	}
	shown := []rune(py.Repr(lines[i]))
	if len(shown) > longestLine {
		return string(shown[:longestLine]) + "…"
	}
	return string(shown)
}
