package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
)

// stranger is the configuration for the orchard recording where none of its settings are at hand.
func stranger(t *testing.T) Config {
	paths, _ := filepath.Glob(filepath.Join(fixture.Recording("orchard"), "projects", "*", "*.jsonl"))
	c := examples(t, paths[0])
	c.Workspace.Hooks.Spare = true
	return c
}

// orchard opens that recording with its settings file, and runs nothing.
func orchard(t *testing.T, event string, width, height int) *driver {
	file, err := settings.Load(filepath.Join(fixture.Recording("orchard"), "settings.json"), settings.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, h := range file.Hooks {
		h.Source.File = ".claude/settings.json" // so that no frame shows where the checkout is
	}
	c := stranger(t)
	c.Start.Event, c.Workspace.Hooks = event, &workspace.HookSet{Hooks: file.Hooks}
	return start(t, c, width, height).settle()
}

func TestTheFirstFrameHasASentenceTheTextAndTheDiff(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {120, 30}, {160, 45}, {220, 50}} {
		d := orchard(t, "", size[0], size[1])
		d.expect(d.pane(frame.Hook), "done.sh blocked the stop", "as recorded", "What the model got", "2 times",
			"┃ [[done]] Run the tests first.")
		d.expect(d.pane(frame.Change), "git diff", " + ")
		d.lacks(d.text(), "verdicts:")

		d = shop(t, "", size[0], size[1])
		d.expect(d.pane(frame.Hook), "scope_check asked the model", "│ [first]")
		d.expect(d.pane(frame.Change), "zone_0")
	}
}

func TestAKeyKeepsTheScreenWhereItIs(t *testing.T) {
	d := start(t, stranger(t), 80, 24)
	for d.ws.Session() == nil {
		d.step()
	}
	d.send(key("g"))
	if at := d.settle().timeline.Event().Number; at != 1 {
		t.Errorf("the screen moved to event %d", at)
	}
}

func TestEachReplyShowsAsWhatItWas(t *testing.T) {
	for event, parts := range map[string][]string{
		"20": {"quiet-tests.sh rewrote the input", "Rewritten input · command", "−  python3 -m unittest -v",
			"→ rewrite"},
		"21": {"matched, and left no record", "succeeds in silence", "did not match"},
		"34": {"redact.sh rewrote the output", "replaced result"},
		"41": {"notice.sh told the person", "Shown to the person", "A file was moved."},
		"52": {"slow.sh timed out", "→ allow"},
		"55": {"gate.sh asked the person", "trust-git.sh: allowed", "the person is asked", "→ ask"},
	} {
		d := orchard(t, event, 200, 60)
		d.expect(d.keys("2 z").pane(frame.Hook), parts...)
	}
}

func TestCutContextIsFoundAndRevealed(t *testing.T) {
	d := orchard(t, "2", 80, 24).keys("C")
	d.expect(d.pane(frame.Events), "SessionStart", "✂ cut")
	d.expect(d.pane(frame.Hook), "of 13,270 chars", "Rule 001", "Rule 029", "never reached the model · r reveals")
	d.lacks(d.text(), "Rule 030")
	d.golden("cut-80x24")
	d.expect(d.keys("r").pane(frame.Hook), "┃ Rule 029", "┊✂ Rule 030")
	d.lacks(d.keys("r").pane(frame.Hook), "┊✂")
	d.expect(d.keys("+ g").pane(frame.Hook), "<persisted-output>")
	d.expect(d.keys("c").pane(frame.Hook), "UserPromptSubmit, event 26")
}

func TestRecordedRunsShowWithoutSettings(t *testing.T) {
	d := start(t, stranger(t), 160, 45).settle()
	d.expect(d.text(), "no hooks loaded", "done.sh blocked the stop", "◉ replied")
	d.lacks(d.text(), "example")
	if events := d.pane(frame.Events); strings.Contains(events, "?") {
		t.Errorf("a mark is unknown in\n%s", events)
	}
	d.expect(d.keys("f").pane(frame.Hook), "event 20", "quiet-tests.sh rewrote")
	d.expect(d.keys("o").text(), "Only the transcript knows this hook")
	d.expect(d.keys("& hook:done space outcome:blocked enter").pane(frame.Events), "2 events")
	d.restart()
	d.expect(d.settle().pane(frame.Events), "2 events")
	d.expect(d.keys("esc / Untracked enter").pane(frame.Hook), "does not name blocked this Bash call")
	for _, keys := range []string{"e esc", "b esc", "* esc", "p p p", "P", "d", "v", "@", "x", "w", "t"} {
		d.keys(keys).checkSize()
	}
}

func TestOutputThatTheClientIgnoredIsNotShownAsDelivered(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.jsonl")
	lines := `{"type":"assistant","uuid":"1","message":{"id":"m","role":"assistant","content":[{"type":"tool_use","id":"t","name":"Bash","input":{"command":"ls"}}]}}
{"type":"user","uuid":"2","parentUuid":"1","message":{"role":"user","content":[{"type":"tool_result","tool_use_id":"t","content":"ok"}]}}
{"type":"attachment","uuid":"3","parentUuid":"2","attachment":{"type":"hook_success","hookName":"PostToolUse:Bash","toolUseID":"t","hookEvent":"PostToolUse","content":"Lint it","stdout":"Lint it","exitCode":0,"command":"./lint.sh"}}
`
	if err := os.WriteFile(path, []byte(lines), 0o644); err != nil {
		t.Fatal(err)
	}
	c := examples(t, path)
	c.Start.Event, c.Workspace.Hooks.Spare = "PostToolUse:1", true
	d := start(t, c, 220, 50).settle()
	d.expect(d.pane(frame.Hook), "but the model never saw its output", "What the model got", "nothing from lint.sh")
	d.expect(d.pane(frame.Events), "✂ unseen")
	d.expect(d.keys("g n").pane(frame.Hook), "PostToolUse, event")
}

func TestCodexsCutIsNotDescribedAsClaudeCodes(t *testing.T) {
	c := examples(t, fixture.CodexReplies)
	c.Start.Event, c.Workspace.Hooks.Spare = "31", true
	d := start(t, c, 160, 45).settle()
	d.expect(d.pane(frame.Hook), "the middle of a long text is dropped")
	d.lacks(d.text(), "10,000")
	if marks := d.ws.Run().Marks(d.timeline.Event()); len(marks) != 1 || !marks[0].Clipped {
		t.Errorf("the timeline does not mark the cut: %+v", marks)
	}
}

func TestALongMessageAndALongPathKeepWhatMatters(t *testing.T) {
	d := orchard(t, "19", 80, 24)
	d.selection.hook().Source.File = strings.Repeat("/long", 30) + "/settings.json"
	d.expect(d.pane(frame.Hook), "command · …", "/settings.json:")
	d.toast = strings.Repeat("word ", 20) + "end"
	d.expect(d.text(), "word end")
	d.checkSize()
}

func TestKeysSayThatASessionHasNoEvents(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.jsonl")
	const line = `{"type":"permission-mode","permissionMode":"default","sessionId":"s"}`
	if err := os.WriteFile(path, []byte(line+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	d := start(t, examples(t, path), 80, 24).settle()
	for key := range strings.FieldsSeq("x o e m v B b /") {
		if d.keys(key); d.toast != noEvents {
			t.Errorf("%s says %q (%v)", key, d.toast, d.err)
		}
	}
}
