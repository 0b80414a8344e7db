package lint_test

import (
	"fmt"

	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/lint"
)

func ExampleCheck() {
	hooks, _ := gatefile.Parse("gates.yaml", `
version: 1
hooks:
  - {kind: nudge, message: Run the tests., only_if: [file_path: src/*.py]}`)
	for _, p := range lint.Check(hooks[0]) {
		fmt.Println(p.Source, p.Dead)
		fmt.Println(p.Cause)
		fmt.Println(p.Fix)
	}
	// Output:
	// gates.yaml:4 true
	// In FilePath(src/*.py), `src/*.py` matches no absolute path, and the client sends only those.
	// Write `*/src/*.py`.
}
