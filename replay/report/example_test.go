package report_test

import (
	"os"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/report"
	"github.com/hooktui/hooktui/sessions"
)

func ExampleJSON() {
	hooks, _ := gatefile.Parse("gates.yaml",
		`{version: 1, hooks: [{name: wait, kind: hook, events: [Stop], message: Not yet, block: true}]}`)
	engine := replay.New(hooks, replay.Options{})
	defer engine.Close()
	ev, _ := sessions.NewEvent([]byte(`{"hook_event_name":"Stop"}`), sessions.Inputs{Number: 1})

	out := report.JSON(os.Stdout)
	if err := out.Write(engine.Replay(ev)); err != nil {
		panic(err)
	}
	if err := out.Flush(); err != nil {
		panic(err)
	}
	// Output:
	// {"event":1,"name":"Stop","payload":{"hook_event_name":"Stop"},"effect":"block","effect_origin":"replayed","hooks":[{"name":"wait","source":"gates.yaml:1","outcome":"fired","trace":[],"action":"block","message":"Not yet"}],"stdout":"{\"decision\": \"block\", \"reason\": \"Not yet\"}"}
}
