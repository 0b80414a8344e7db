//go:build unix

package settings_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

func TestCommandsReproduceWhatTheClientRecorded(t *testing.T) {
	for name, c := range map[string]struct {
		transcript string
		blocks     int
	}{"guarded": {fixture.Guarded, 4}, "edges": {edges, 7}} {
		dir, runner, s := t.TempDir(), settings.NewRunner(""), open(t, c.transcript)
		must(0, os.CopyFS(dir+"/.claude/hooks", os.DirFS("testdata/"+name+"/hooks")))
		hooks := must(settings.Load(filepath.Join(c.transcript, "../../../settings.json"), settings.Options{Runner: runner})).Hooks
		project, planned, runs, blocks := must(replay.OpenProject(dir)), 0, 0, 0
		for _, p := range runner.Plan(hooks, project, s.Events()...) {
			planned += p.Runs
		}
		for _, ev := range s.Events() {
			runner.Allow(ev.Number)
		}
		for ev, d := range decisions(s, replay.New(hooks, replay.Options{Machine: replay.Machine{Project: project}})) {
			if d.Disagreement != "" || d.Outcome == replay.Unknown {
				t.Errorf("%s: event %d, %s: %s %s", name, ev.Number, d.Hook.Name, d.Disagreement, d.Detail)
			}
			if d.Run == nil {
				continue
			}
			if runs++; d.Action == replay.Block {
				if blocks++; len(d.Recorded) == 0 || d.Recorded[len(d.Recorded)-1].Message != d.Message {
					t.Errorf("%s: event %d blocks with %q, recorded %+v", name, ev.Number, d.Message, d.Recorded)
				}
			}
		}
		if blocks != c.blocks || runs != planned {
			t.Errorf("%s: %d blocks, want %d; %d runs, planned %d", name, blocks, c.blocks, runs, planned)
		}
	}
}

// runAt readies one command for one event, in dir and with no project.
func runAt(t *testing.T, dir string, ev *sessions.Event, seconds int, command string) (*settings.Runner, func() replay.Decision) {
	runner := settings.NewRunner(dir)
	file := load(t, fmt.Sprintf(`%q: [{"hooks": [{"type": "command", "timeout": %d, "command": %q}]}]`, ev.Name, seconds, command), settings.Options{Runner: runner})
	return runner, func() replay.Decision { return replay.New(file.Hooks, replay.Options{}).Explain(ev).Decisions[0] }
}

func TestACommandRunsOnceAndOnlyWhenAllowed(t *testing.T) {
	dir, ev := t.TempDir(), open(t, fixture.Guarded).Events()[19]
	runner, explain := runAt(t, dir, ev, 600, `echo "$CLAUDE_PROJECT_DIR" >> ran; cp "$(sed 's/.*"transcript_path":"\([^"]*\)".*/\1/')" cut; head -c 999999 cut cut cut cut cut; exit 1`)
	if runner.Allow(ev.Number + 1); explain().Reason != "not_run" {
		t.Fatal("it ran")
	}
	runner.Allow(ev.Number)
	explain()
	d := explain()
	if ran := string(must(os.ReadFile(dir + "/ran"))); ran != dir+"\n" || !d.Run.Truncated || d.Run.Effect != "failed, and the call would have gone ahead" {
		t.Errorf("ran %q: %s", ran, d.Detail)
	}
	if cut := must(os.ReadFile(dir + "/cut")); string(cut) != string(must(os.ReadFile(fixture.Guarded))[:ev.Transcript().Offset()]) {
		t.Error("the copy is not the transcript up to the event")
	}
	if _, err := os.Stat(decode[map[string]any](d.Stdin)["transcript_path"].(string)); err == nil {
		t.Error("the copy was left behind")
	}
}

func TestASubagentsCommandGetsTheSessionsTranscript(t *testing.T) {
	const agent, copies = "a4ed08873f0af681a", `cp -R "$(dirname "$(sed 's/.*"transcript_path":"\([^"]*\)".*/\1/')")" copies`
	whole, seen := string(must(os.ReadFile(fixture.Shop))), 0
	for _, ev := range open(t, fixture.Shop).Events() {
		if ev.AgentID != agent || ev.Name != sessions.SubagentStop {
			continue
		}
		dir := t.TempDir()
		runner, explain := runAt(t, dir, ev, 600, copies)
		runner.Allow(ev.Number)
		payload := decode[map[string]any](explain().Stdin)
		copyOf := func(key string) string {
			name := must(filepath.Rel(filepath.Dir(payload["transcript_path"].(string)), payload[key].(string)))
			if recorded := must(filepath.Rel(filepath.Dir(fixture.Shop), ev.Field(key))); name != recorded {
				t.Errorf("%s is %s, want %s", key, name, recorded)
			}
			return string(must(os.ReadFile(filepath.Join(dir, "copies", name))))
		}
		// The agent's launch is in the session's transcript by now, and the notice of its end is not.
		if main := copyOf("transcript_path"); !strings.HasPrefix(whole, main) || !strings.Contains(main, "Tidy the debug helper") || strings.Contains(main, "Docstring added.") {
			t.Errorf("transcript_path has %d bytes, which are not the session's up to the event", len(main))
		}
		if own := copyOf("agent_transcript_path"); !strings.HasPrefix(string(must(os.ReadFile(ev.File))), own) || !strings.Contains(own, "Docstring added.") {
			t.Errorf("agent_transcript_path has %d bytes, which are not the agent's", len(own))
		}
		seen++
	}
	if seen != 1 {
		t.Errorf("the agent stops %d times", seen)
	}
}

// The child waits for a line that is sent only after the timeout, and its pipe ends only when it is gone. So the
// answer is the same however slow the machine is.
func TestATimeoutEndsTheWholeGroup(t *testing.T) {
	ev := open(t, fixture.Guarded).Events()[19]
	for seconds := 1; seconds < 100; seconds *= 2 {
		dir := t.TempDir()
		must(0, syscall.Mkfifo(dir+"/in", 0o600))
		must(0, syscall.Mkfifo(dir+"/out", 0o600))
		in := must(os.OpenFile(dir+"/in", os.O_RDWR, 0))
		defer in.Close()
		out := must(os.OpenFile(dir+"/out", os.O_RDONLY|syscall.O_NONBLOCK, 0))
		defer out.Close()
		must(0, syscall.SetNonblock(int(out.Fd()), false))

		runner, explain := runAt(t, dir, ev, seconds, `(echo started; read line; echo survived) <in >out & wait`)
		if runner.Allow(ev.Number); !explain().Run.TimedOut {
			t.Fatal("no timeout")
		}
		must(in.WriteString("\n"))
		switch said := string(must(io.ReadAll(out))); said {
		case "": // the timeout came before the child
		case "started\n":
			return
		default:
			t.Fatalf("a child outlived the timeout: %q", said)
		}
	}
	t.Error("the child never started")
}

func TestNothingRunsForAFileOutsideTheProject(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	must(0, os.Symlink(outside, dir+"/link"))
	for path, runs := range map[string]bool{dir + "/new/a.py": true, outside + "/a.py": false, dir + "/link/a.py": false, dir + "/../a.py": false} {
		ev := must(sessions.NewEvent([]byte(fixture.Payload("PostToolUse", "Write", fixture.Object{"file_path": path})), sessions.Inputs{Number: 1}))
		runner, explain := runAt(t, dir, ev, 600, "true")
		runner.Allow(1)
		if d := explain(); (d.Run != nil) != runs || runs == strings.Contains(d.Detail, "outside the project") {
			t.Errorf("%s: %+v", path, d)
		}
	}
}
