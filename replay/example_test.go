package replay_test

import (
	"fmt"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/sessions"
)

func Example() {
	hooks, _ := gatefile.Parse("gates.yaml", `
version: 1
hooks:
  - name: python_only
    kind: nudge
    only_if: [file_path: "**/*.py"]
    message: Run the formatter.`)
	event, _ := sessions.NewEvent([]byte(`{"hook_event_name": "PreToolUse", "tool_name": "Read",
		"tool_input": {"file_path": "app.py"}}`), sessions.Inputs{})

	for _, d := range replay.New(hooks, replay.Options{}).Replay(event).Decisions {
		fmt.Println(d.Hook.Name, d.Outcome, d.Reason, d.Detail)
	}
	// Output: python_only skipped only_if `**/*.py` does not match `app.py`
}
