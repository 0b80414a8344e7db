package app

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
)

func TestAFlipShowsWithoutWaitingForTheNewReplay(t *testing.T) {
	d := shop(t, "13", 160, 45)
	d.send(key("v"))
	d.ws.Run().Close() // so that it never comes to the event
	d.expect(d.settle().pane(frame.Hook), "fired", "chosen verdict")
}

func TestTheEndOfALongSessionShowsBeforeTheReplayComesToIt(t *testing.T) {
	var lines []fixture.Object
	for range 1500 {
		lines = append(lines, fixture.User("Go on."), fixture.Assistant("Done."))
	}
	path := filepath.Join(t.TempDir(), "long.jsonl")
	if err := os.WriteFile(path, fixture.Transcript(lines...), 0o600); err != nil {
		t.Fatal(err)
	}
	c := examples(t, path)
	hooks, err := gatefile.Parse("gates.yaml",
		"{version: 1, hooks: [{name: twice, kind: hook, events: [Stop], message: m, max_fires: 2}]}")
	if err != nil {
		t.Fatal(err)
	}
	c.Workspace.Hooks.Hooks, c.Start.Event = hooks, "Stop:last"
	d := start(t, c, 160, 45)
	for d.ws.Run() == nil {
		d.step()
	}
	batch := d.ws.Run().Next()
	batch() // The engine is now ahead of the run, so the replay stands still.
	early := d.settle().pane(frame.Hook)
	d.expect(early, "skipped", "2 of 2 fires used, the last at event 5")
	if d.ws.Run().Done() > 0 {
		t.Fatal("the replay went on")
	}
	if late := start(t, c, 160, 45).settle().pane(frame.Hook); late != early {
		t.Errorf("early:\n%s\nlate:\n%s", early, late)
	}
}
