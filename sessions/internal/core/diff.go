package core

import (
	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

// A DiffCutter is a [Source] that can give the start of a diff for less than the whole costs.
type DiffCutter interface {
	CutDiff(source string, chars int) Diff
}

// DiffHead is [Event.Diff] for a reader who needs only that many characters. Of a longer text it gives more than that,
// and Omitted counts the rest. Files and Uncertain may be incomplete.
func (e *Event) DiffHead(source string, chars int) Diff {
	if cutter, ok := e.from().(DiffCutter); ok {
		return cutter.CutDiff(source, chars)
	}
	return e.Diff(source)
}

// RebuildDiff is what git diff would have printed at the event with that number, going by the tree. With a limit other
// than [worktree.Whole], it is what [Event.DiffHead] describes.
func RebuildDiff(tree *worktree.Tree, source string, event, limit int) Diff {
	d, err := tree.DiffHead(source, tree.Moment(event), limit)
	if err != nil {
		return Diff{Input: NotKnown(err.Error())}
	}
	diff := Diff{
		Input:     Input{Text: d.Text, Origin: Rebuilt, Note: d.Note},
		Uncertain: d.Uncertain,
		Clean:     d.Complete && d.Text == "" && len(d.Uncertain) == 0,
		Omitted:   d.Omitted,
	}
	for _, f := range d.Files {
		diff.Files = append(diff.Files, FileDiff(f))
	}
	return diff
}
