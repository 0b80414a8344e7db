//go:build unix

package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay/workspace"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
)

// guarded opens that recording with a settings file, whose commands can write to $OUT, which is dir.
func guarded(t *testing.T, path, dir, event string) *driver {
	fixture.ScratchHome(t)
	t.Setenv("OUT", dir)
	runner := settings.NewRunner(sandbox.Off)
	t.Cleanup(func() { runner.Close() })
	var load func() (*workspace.HookSet, error)
	load = func() (*workspace.HookSet, error) {
		file, err := settings.Load(path, settings.Options{})
		if err != nil {
			t.Fatal(err)
		}
		notices := func(*sessions.Session) []string { return []string{"broken.py failed\n  on its second line"} }
		return &workspace.HookSet{Hooks: file.Hooks, Notices: notices, Reload: load}, nil
	}
	c := examples(t, fixture.Guarded)
	c.Start.Event, c.Workspace.Runner = event, runner
	c.Workspace.Hooks, _ = load()
	return start(t, c, 160, 60).settle()
}

func TestAnUnconfinedCommandNeedsAYesOnAForeignSession(t *testing.T) {
	dir := t.TempDir()
	path, command := filepath.Join(dir, "settings.json"), "echo once >> $OUT/runs; echo $((6*7)) tests fail >&2; exit 2"
	text := `{"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "` + command + `"}]}]}}`
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	runs := func(want int) {
		t.Helper()
		if log, _ := os.ReadFile(filepath.Join(dir, "runs")); strings.Count(string(log), "once") != want {
			t.Fatalf("the command left %q, want %d runs", log, want)
		}
	}
	d := guarded(t, path, dir, "UserPromptSubmit:1")
	d.expect(d.keys("x").text(), "Only the transcript knows this hook")
	d.expect(d.keys("h").pane(frame.Hook), "left no record", "stdin", `{"session_id":`)
	d.expect(d.text(), "x run")
	for _, name := range []string{"x", "L", "$", "ctrl+x"} {
		d.expect(d.keys(name).text(), "Run this command?", "--sandbox off", command, "y run")
		d.keys("n")
	}
	runs(0)

	d.keys("x y")
	runs(1)
	d.expect(d.pane(frame.Hook), "would block this prompt", "exit status 2", "42 tests fail", "differs from the record")
	d.expect(d.pane(frame.Events), "≠")
	d.keys("x")
	runs(2)
	d.expect(d.keys("!").text(), "broken.py failed", "on its second line")

	d.keys("!")
	os.WriteFile(path, []byte(strings.Replace(text, "6*7", "6*8", 1)), 0o644)
	d.expect(d.keys("R").text(), "Run this command?", "6*8")
	runs(2)
}

func TestRecordsStandBesideTheirHooks(t *testing.T) {
	d := guarded(t, filepath.Join(fixture.Recording("guarded"), "settings.json"), t.TempDir(), "")
	for _, ev := range d.ws.Session().Events() {
		for _, run := range ev.Recorded() {
			if strings.HasSuffix(run.Command, "crash.sh") && run.Outcome == "error" {
				d.timeline.Select(ev.Number)
				d.selection.pinned, _ = replay.FindHook(d.ws.Run().Engine.Hooks(), "crash")
				d.expect(d.keys("2").pane(frame.Hook), "Recorded for this hook", "failed · exit status 1")

				d = start(t, examples(t, fixture.Guarded), 160, 60).settle()
				d.timeline.Select(ev.Number)
				d.expect(d.keys("2").pane(frame.Hook), "in no loaded settings file", "crash.sh failed", "exit status 1")
				return
			}
		}
	}
	t.Fatal("the recording has no run of crash.sh")
}

func TestAYesDoesNotCoverHooksThatWereReloadedMeanwhile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "settings.json")
	os.WriteFile(path,
		[]byte(`{"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "touch $OUT/ran"}]}]}}`),
		0o644)
	d := guarded(t, path, dir, "UserPromptSubmit:1").keys("h x")
	d.send(workspace.Step(d.ws.Reload))
	d.expect(d.settle().keys("y").text(), "Nothing was run")
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil {
		t.Error("the command ran")
	}
}
