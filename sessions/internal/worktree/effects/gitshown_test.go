package effects

import (
	"testing"

	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

func TestAPatchThatCanNoLongerBeReadLeavesItsFileUncertain(t *testing.T) {
	output := "diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1 +1 @@\n-old\n+new\n"
	log := worktree.NewLog("/r")
	Record(log, Run{Command: "git diff", Dir: "/r", Outcome: Succeeded, Output: func() string { return output }})
	log.See("/r/a", "a Read", func() worktree.Observation { return worktree.Observation{Text: "new\n", Whole: true} })
	now := log.Now()
	tree := log.Tree()
	output = "" // as after the transcript was replaced
	if diff, err := tree.Diff("uncommitted", now); err != nil || diff.Text != "" || len(diff.Uncertain) != 1 {
		t.Errorf("got %+v, %v", diff, err)
	}
}
