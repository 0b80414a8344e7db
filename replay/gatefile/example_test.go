package gatefile_test

import (
	"fmt"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/sessions"
)

func ExampleParse() {
	hooks, err := gatefile.Parse("gates.yaml", `
version: 1
hooks:
  - name: no_force_push
    kind: block_command
    pattern: [git, push, --force]
    reason: Forced pushes lose other people's work`)
	if err != nil {
		panic(err)
	}
	engine := replay.New(hooks, replay.Options{})
	defer engine.Close()
	payload := `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"git push --force"}}`
	ev, _ := sessions.NewEvent([]byte(payload), sessions.Inputs{Number: 1})
	d := engine.Replay(ev).Decisions[0]
	fmt.Println(d.Hook.Name, d.Hook.Source, d.Outcome, d.Action)
	// Output: no_force_push gates.yaml:4 fired block
}
