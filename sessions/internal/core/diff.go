package core

import (
	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

// RebuildDiff is what git diff would have printed at the event with that number, going by the tree.
func RebuildDiff(tree *worktree.Tree, source string, event int) Diff {
	d, err := tree.Diff(source, tree.Moment(event))
	if err != nil {
		return Diff{Input: NotKnown(err.Error())}
	}
	diff := Diff{
		Input:     Input{Text: d.Text, Origin: Rebuilt, Note: d.Note},
		Uncertain: d.Uncertain,
		Clean:     d.Complete && d.Text == "" && len(d.Uncertain) == 0,
	}
	for _, f := range d.Files {
		diff.Files = append(diff.Files, FileDiff(f))
	}
	return diff
}
