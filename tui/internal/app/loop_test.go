//go:build unix

package app

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
)

// scripted opens the shop recording at its first Bash call, with one script for all such calls. save replaces the
// script.
func scripted(t *testing.T, script string) (d *driver, save func(script string)) {
	fixture.NeedsSandbox(t)
	c, save := withScript(t, script, sandbox.On)
	return start(t, c, 160, 90).settle(), save
}

func withScript(t *testing.T, script string, mode sandbox.Mode) (c Config, save func(script string)) {
	dir := t.TempDir()
	hooks := filepath.Join(dir, ".claude", "hooks")
	os.MkdirAll(hooks, 0o755)
	save = func(script string) {
		err := os.WriteFile(filepath.Join(hooks, "guard.sh"), []byte("#!/bin/bash\n"+script+"\n"), 0o755)
		if err != nil {
			t.Fatal(err)
		}
	}
	save(script)
	path := filepath.Join(dir, ".claude", "settings.json")
	os.WriteFile(path, []byte(`{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
		{"type": "command", "command": "$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh"}]}]}}`), 0o644)
	var load func() (*workspace.HookSet, error)
	load = func() (*workspace.HookSet, error) {
		file, err := settings.Load(path, settings.Options{Project: dir})
		if err != nil {
			t.Fatal(err)
		}
		return &workspace.HookSet{Hooks: file.Hooks, Reload: load}, nil
	}
	c = examples(t, fixture.Shop)
	c.Start.Event, c.Workspace.Runner = "19", settings.NewRunner(mode)
	t.Cleanup(func() { c.Workspace.Runner.Close() })
	c.Workspace.Hooks, _ = load()
	c.Workspace.Options = func(*sessions.Session, []*replay.Hook) (o replay.Options, err error) {
		o.Machine.Project, err = replay.OpenProject(dir)
		return o, err
	}
	return c, save
}

func TestARunShowsWhatWeighsMostFirst(t *testing.T) {
	d, _ := scripted(t, `echo made > new.txt; echo out; printf '\033[31mred\033[0m \033]0;title\007' >&2; exit 2`)
	d.expect(d.keys("+").pane(frame.Hook), "hooktui has not run it again")
	page := d.keys("+ x").pane(frame.Hook)
	rest := page
	for _, part := range []string{
		"guard.sh would block this Bash call.", "≠ differs", "then  no record", "now   blocked · exit status 2",
		"What the model would get", "red ␛]0;title", "Created in the copy new.txt", "made", "stdout", "out", "stderr",
		"It started clean", "stdin",
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in\n%s", part, page)
		}
	}
	if strings.Contains(page, "[31m") || strings.Contains(d.View(), "\x1b]0;") {
		t.Errorf("an escape got through:\n%s", page)
	}
	d.expect(d.keys(": 3 enter x").text(), "would not run this hook here (matcher)")
}

func TestASearchInThePayloadShowsTheHookThatHasTheTextToo(t *testing.T) {
	d, _ := scripted(t, "grep -o missing_test_runner >&2 && exit 2; exit 0")
	d.keys("ctrl+x / missing_test_runner enter")
	if match, _ := d.finder.search.At(21); match.Hook != d.selection.hook() || match.Place != "tool_input" {
		t.Errorf("the match is %+v", match)
	}
}

func TestASearchKeepsThePinnedHookWhereItDidNotMatch(t *testing.T) {
	d, _ := scripted(t, "exit 0")
	os.WriteFile(d.ws.HookSet().Hooks[0].Source.File, []byte(`{"hooks": {"PreToolUse": [
		{"matcher": "Edit", "hooks": [{"type": "command", "command": "true"}]},
		{"matcher": "Bash", "hooks": [
			{"type": "command", "command": "$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh"}]}]}}`),
		0o644)
	guard := d.keys("R").ws.HookSet().Hooks[1]
	d.selection.pinned = guard
	d.keys("g").ask("/", `print("coupon"`).keys("enter").standsOn(13)
	if got := d.selection.hook(); got != guard {
		t.Errorf("the search selected %s", got.Name)
	}
}

func TestASilentPassFitsAMissingRecord(t *testing.T) {
	d, _ := scripted(t, "exit 0")
	d.expect(d.keys("x").pane(frame.Hook), "would let this Bash call through", "= fits the record")
}

func TestASaveRunsAgainAndMarksWhatItChanged(t *testing.T) {
	d, save := scripted(t, "exit 0")
	d.keys("x")
	save("echo edited >&2; exit 2")
	d.expect(d.keys("R").text(), "would block", "edited", "it ran again")

	save("exit 0")
	d.expect(d.keys("R ctrl+x").text(), "none differs from the record")
	save("grep -q missing_test_runner && exit 2; exit 0")
	d.expect(d.keys("R").text(), "1 event changed")
	d.expect(d.keys(".").pane(frame.Hook), "event 21", "would block")
}

func TestASaveUnderATraceGivesTheEventItsResult(t *testing.T) {
	d, save := scripted(t, "exit 0")
	d.burst("x L").settle()
	save("echo mended >&2; exit 2")
	d.expect(d.keys("R").pane(frame.Hook), "Trace of guard.sh", "exit 2")
	d.expect(d.keys("esc").pane(frame.Hook), "would block", "mended")
	d.lacks(d.pane(frame.Hook), "Trace of")
	d.expect(d.pane(frame.Events), "blocked")
}

func TestEscUndoesThePinOfARunWhenTheFooterSaysSo(t *testing.T) {
	d, _ := scripted(t, "exit 0")
	d.expect(d.keys("x 2 z C").text(), "No earlier event where guard.sh:PreToolUse had", "esc unpins it")
	if d.keys("esc"); d.selection.pinned != nil || !d.screen.Zoom {
		t.Errorf("the pin is %v, and the zoom %v", d.selection.pinned, d.screen.Zoom)
	}
	d.expect(d.keys("C").text(), "No earlier event where a hook had")
}

func TestALongStepOfATraceKeepsItsEndsInOneRow(t *testing.T) {
	d, _ := scripted(t, "in=$(cat)\n[[ $in == *--force* ]]\nexit 0")
	d.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	page := d.keys("L z").pane(frame.Hook)
	if !regexp.MustCompile(`\[\[ .*session.*….*force.* \]\]`).MatchString(page) {
		t.Errorf("no row has both ends of the test in\n%s", page)
	}
	d.expect(page, "exit 0", "+ opens")
	d.lacks(page, "hook_event_name")
	d.send(tea.WindowSizeMsg{Width: 80, Height: 90})
	d.expect(d.keys("+").pane(frame.Hook), "hook_event_name")
}

func TestAKeyTypedAheadAnswersNoQuestion(t *testing.T) {
	c, _ := withScript(t, "exit 0", sandbox.Off)
	for _, d := range []*driver{start(t, c, 80, 24).burst("x y"), start(t, c, 80, 24).settle().burst("xy")} {
		if d.expect(d.settle().text(), "Run this command?"); len(d.loop.agreed) > 0 {
			t.Errorf("it has agreed to %v", d.loop.agreed)
		}
	}
}

func TestAHookThatNeverActedOpensWhereItMatched(t *testing.T) {
	c, _ := withScript(t, "exit 0", sandbox.On)
	c.Start = Start{Hook: "guard.sh"}
	d := start(t, c, 80, 24).settle().standsOn(19)
	d.expect(d.pane(frame.Hook), "guard.sh matched")
}

func TestStateCarriesOnOnlyOverTheWholeSession(t *testing.T) {
	d, _ := scripted(t, `echo >> /tmp/count; echo "run $(wc -l < /tmp/count)"`)
	d.expect(d.keys("ctrl+x : 21 enter").pane(frame.Hook), "run 2")
	d.expect(d.keys("x").pane(frame.Hook), "run 1", "started clean")
}

func TestARunIsLiveAndCanBeCancelled(t *testing.T) {
	d, _ := scripted(t, `printf '\033[32mso far\033[0m\n'; sleep 600`)
	d.send(key("x"))
	job, steps := d.ws.Job(), make(chan tea.Msg, 100)
	pump := func(until func() bool) {
		for limit := time.Now().Add(time.Minute); !until(); {
			for _, cmd := range d.queue {
				if cmd != nil {
					go func() { steps <- cmd() }()
				}
			}
			d.queue = nil
			select {
			case msg := <-steps:
				d.send(msg)
			case <-time.After(10 * time.Millisecond):
				d.send(workspace.Step(func() { d.loop.tick(job) }))
			}
			if time.Now().After(limit) {
				t.Fatalf("it never came:\n%s", d.text())
			}
		}
	}
	pump(func() bool { return strings.Contains(d.text(), "│ so far") })
	d.expect(d.text(), "guard.sh is running in the sandbox", "x cancels")
	d.send(key("L"))
	d.expect(d.text(), "Waiting for the run to end, then L")
	d.expect(d.burst("esc x").text(), "Cancelled: the command was ended")
	revision := d.ws.Revision()
	pump(func() bool { return d.ws.Revision() > revision && d.presenter.current() }) // the sleep has been ended
	if d.presenter.decided().Run != nil {
		t.Error("a cancelled run was kept")
	}
}

func TestAnEditedPayloadAndATraceChangeNoMark(t *testing.T) {
	d, _ := scripted(t, "in=$(cat)\nif [[ $in == *'\"command\":\"rm '* ]]; then\n  exit 2\nfi\necho fine")
	q, _ := d.loop.request()
	edit := func(text string) {
		d.send(workspace.Step(func() { d.loop.edited(q, text, nil) }))
		d.settle()
	}
	const broken = "{\n\"tool_input\": {\"command\": \"rm x\",}\n}"
	edit(broken)
	d.expect(d.text(), "Bad JSON", "Line 2")
	if draft := d.loop.drafts["19"]; draft != broken {
		t.Errorf("the edit became %q", draft)
	}
	edit("\uFEFF{\r\n\"tool_input\": {\"command\": \"rm x\"}\r\n}\r\n")
	d.expect(d.pane(frame.Hook), "would block", "on your edited payload", "Your edit of the payload")
	d.expect(d.keys("L").pane(frame.Hook), "Trace of guard.sh", "  1 cat", "▶  4 exit 2", "6 echo fine")
	if events := d.pane(frame.Events); strings.Contains(events, "blocked") {
		t.Errorf("the event is marked:\n%s", events)
	}
	d.expect(d.keys("esc").pane(frame.Hook), "left no record")
	edit("")
	d.expect(d.pane(frame.Hook), "would let this Bash call through")
}
