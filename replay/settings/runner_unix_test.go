//go:build unix

package settings_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

func TestCommandsReproduceWhatTheClientRecorded(t *testing.T) {
	for name, c := range map[string]struct {
		transcript string
		blocks     int
	}{"guarded": {fixture.Guarded, 4}, "edges": {edges, 7}} {
		dir, s := t.TempDir(), open(t, c.transcript)
		must(0, os.CopyFS(dir+"/.claude/hooks", os.DirFS("testdata/"+name+"/hooks")))
		hooks := must(settings.Load(filepath.Join(c.transcript, "../../../settings.json"),
			settings.Options{Project: dir})).Hooks
		project, planned, runs, blocks := must(replay.OpenProject(dir)), 0, 0, 0
		runner := runnerOn(t, sandbox.On, settings.Scene{Session: s, Project: project, Hooks: hooks})
		for _, p := range runner.Plan(hooks, s.Events()...) {
			planned += p.Runs
		}
		runner.Allow(hooks, s.Events()...)
		for ev, d := range decisions(s,
			replay.New(hooks, replay.Options{Machine: replay.Machine{Project: project, Commands: runner}})) {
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

func runnerOn(t *testing.T, mode sandbox.Mode, scene settings.Scene) *settings.Runner {
	fixture.NeedsSandbox(t)
	runner := settings.NewRunner(mode)
	t.Cleanup(func() { runner.Close() })
	runner.Use(scene)
	return runner
}

// commands declares hooks for an event in a project's settings, and gives a runner for them.
func commands(t *testing.T, mode sandbox.Mode, s *sessions.Session, dir, event string,
	lines ...string) (*settings.Runner, []*replay.Hook) {
	for i, line := range lines {
		lines[i] = fmt.Sprintf(`{"type": "command", "command": %q}`, line)
	}
	text := fmt.Sprintf(`{"env": {"LEVEL": 3}, "hooks": {%q: [{"hooks": [%s]}]}}`, event, strings.Join(lines, ","))
	hooks := must(settings.Load(write(t, dir+"/.claude/settings.json", text, 0o644),
		settings.Options{Project: dir})).Hooks
	return runnerOn(t, mode, settings.Scene{Session: s, Project: must(replay.OpenProject(dir)), Hooks: hooks}), hooks
}

func engineOf(hooks []*replay.Hook, runner *settings.Runner) *replay.Engine {
	return replay.New(hooks, replay.Options{Machine: replay.Machine{Commands: runner}})
}

// pathOf is shell that prints a path in the payload.
func pathOf(key string) string { return `"$(sed 's/.*"` + key + `":"\([^"]*\)".*/\1/')"` }

func TestACommandRunsOnceAndOnlyWhenAllowed(t *testing.T) {
	s := open(t, fixture.Guarded)
	ev := s.Events()[19]
	runner, hooks := commands(t, sandbox.On, s, t.TempDir(), ev.Name,
		`echo "$CLAUDE_PROJECT_DIR $PWD $LEVEL $CLAUDECODE $CLAUDE_CODE_SESSION_ID" >> ~/ran; cat ~/ran >&2; cat `+pathOf("transcript_path"))
	e := engineOf(hooks, runner)
	if runner.Allow(hooks, s.Events()[20]); e.Explain(ev).Decisions[0].Reason != "not_run" {
		t.Fatal("it ran")
	}
	runner.Allow(hooks, ev)
	e.Explain(ev)
	d := e.Explain(ev).Decisions[0]
	if want := fmt.Sprintln(s.Root(), s.Root(), 3, 1, s.ID()); d.Run.Stderr != want || !d.Run.Clean {
		t.Errorf("it printed %q, want %q", d.Run.Stderr, want)
	}
	if d.Run.Stdout != string(must(os.ReadFile(fixture.Guarded))[:ev.Transcript().Offset()]) {
		t.Error("the copy is not the transcript up to the event")
	}
	if d.Stdin != string(ev.Payload()) {
		t.Errorf("the payload was rewritten: %s", d.Stdin)
	}
}

func TestStateCarriesOnButTheTreeIsPutBack(t *testing.T) {
	s := open(t, fixture.Guarded)
	runner, hooks := commands(t, sandbox.On, s, t.TempDir(), sessions.PreToolUse,
		`echo >> /tmp/count; wc -l < /tmp/count >&2; echo x > mark`, `test ! -e mark`)
	runner.Allow(hooks, s.Events()...)
	count, last := 0, s.Events()[0]
	for ev, d := range decisions(s, engineOf(hooks, runner)) {
		if d.Hook == hooks[1] {
			if d.Run.ExitCode != 0 || len(d.Run.Changes) > 0 {
				t.Errorf("event %s: the second hook saw the first one's file", ev.ID())
			}
			continue
		}
		count, last = count+1, ev
		if strings.TrimSpace(d.Run.Stderr) != fmt.Sprint(count) || d.Run.Clean ||
			fmt.Sprint(d.Run.Changed()) != "[mark]" {
			t.Errorf("run %d: %+v", count, d.Run)
		}
	}
	for range 2 {
		if run := runner.Try(t.Context(),
			settings.Request{Hook: hooks[0], Event: last}).Run; strings.TrimSpace(run.Stderr) != "1" || !run.Clean {
			t.Errorf("alone: %+v", run)
		}
	}
}

func TestASubagentsCommandGetsTheSessionsTranscript(t *testing.T) {
	s := open(t, fixture.Shop)
	at := slices.IndexFunc(s.Events(), func(ev *sessions.Event) bool {
		return ev.AgentID == "a4ed08873f0af681a" && ev.Name == sessions.SubagentStop
	})
	ev := s.Events()[at]
	runner, hooks := commands(t, sandbox.On, s, t.TempDir(), ev.Name, "wc -c <"+pathOf("transcript_path"),
		"cat "+pathOf("agent_transcript_path"))
	runner.Try(t.Context(), settings.Request{Hook: hooks[0], Event: s.Events()[len(s.Events())-1]})
	// The agent's launch is in the session's transcript by now, and the notice of its end is not.
	size := decode[int](runner.Try(t.Context(), settings.Request{Hook: hooks[0], Event: ev}).Run.Stdout)
	main := string(must(os.ReadFile(fixture.Shop))[:size])
	if !strings.HasSuffix(main, "}\n") || !strings.Contains(main, "Tidy the debug helper") ||
		strings.Contains(main, "Docstring added.") {
		t.Errorf("transcript_path has %d bytes, which are not the session's up to the event", len(main))
	}
	own := runner.Try(t.Context(), settings.Request{Hook: hooks[1], Event: ev}).Run.Stdout
	if !strings.HasPrefix(string(must(os.ReadFile(ev.File))), own) || !strings.Contains(own, "Docstring added.") {
		t.Errorf("agent_transcript_path has %d bytes, which are not the agent's", len(own))
	}
}

func writing(path string) *sessions.Event {
	payload := fixture.Payload("PostToolUse", "Write", fixture.Object{"file_path": path})
	return must(sessions.NewEvent([]byte(payload), sessions.Inputs{Number: 1}))
}

func TestATryOnTodaysProject(t *testing.T) {
	for _, mode := range []sandbox.Mode{sandbox.On, sandbox.Off} {
		dir := t.TempDir()
		write(t, dir+"/a.txt", "today\n", 0o644)
		script := write(t, dir+"/tools/show.sh",
			"#!/bin/sh\nf="+pathOf("file_path")+"\ncat \"$f\"\necho gone > \"$f\"\n", 0o755)
		runner, hooks := commands(t, mode, nil, dir, sessions.PostToolUse, `"$CLAUDE_PROJECT_DIR"/tools/show.sh`)
		try := func(q settings.Request, want string) *replay.Run {
			t.Helper()
			q.Hook, q.Event = hooks[0], writing(dir+"/a.txt")
			trial := runner.Try(t.Context(), q)
			if trial.Err != nil || trial.Run.Stdout != want {
				t.Fatalf("%s: %v, %+v, want %q", mode, trial.Err, trial.Run, want)
			}
			return trial.Run
		}
		try(settings.Request{Files: map[string]string{"a.txt": "laid\n"}}, "laid\n")
		try(settings.Request{Payload: string(writing(dir + "/b.txt").Payload()),
			Files: map[string]string{"b.txt": "b\n"}}, "b\n")
		traced := runner.Try(t.Context(), settings.Request{Hook: hooks[0], Event: writing(dir + "/a.txt"), Trace: true})
		isCat := func(s settings.TraceStep) bool {
			return s.File == "show.sh" && s.Line == 3 && strings.HasPrefix(s.Text, "cat ")
		}
		if !slices.ContainsFunc(traced.Steps, isCat) || traced.Run.Stderr != "" {
			t.Errorf("%s: the trace is %+v, and stderr %q", mode, traced.Steps, traced.Run.Stderr)
		}
		write(t, script, "#!/bin/sh\necho saved\n", 0o755)
		try(settings.Request{}, "saved\n")
		if text := string(must(os.ReadFile(dir + "/a.txt"))); text != "today\n" {
			t.Errorf("%s: the real file has %q", mode, text)
		}
	}
}

type cancelOnOutput func()

func (cancel cancelOnOutput) Write(p []byte) (int, error) {
	cancel()
	return len(p), nil
}

func TestOutputComesLiveAndATryCanBeCancelled(t *testing.T) {
	runner, hooks := commands(t, sandbox.On, nil, t.TempDir(), sessions.PostToolUse, "echo started; sleep 500")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	trial := runner.Try(ctx, settings.Request{Hook: hooks[0], Event: writing("a"), Stdout: cancelOnOutput(cancel)})
	if trial.Err == nil || !strings.Contains(trial.Err.Error(), "interrupted") {
		t.Errorf("%+v", trial)
	}
}

func TestABundlesOwnCommandNeverRuns(t *testing.T) {
	hooks := must(settings.Parse("s.json",
		`{"hooks": {"PostToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}}`)).Hooks
	runner := runnerOn(t, sandbox.On, settings.Scene{Hooks: hooks})
	if trial := runner.Try(t.Context(), settings.Request{Hook: hooks[0], Event: writing("a")}); trial.Run != nil ||
		len(runner.Plan(hooks, writing("a"))) > 0 {
		t.Error("it would run")
	}
}

func TestAShellHasThePayloadAndTheCommand(t *testing.T) {
	t.Setenv("SHELL", "/bin/sh")
	runner, hooks := commands(t, sandbox.On, nil, t.TempDir(), sessions.PostToolUse, "echo got "+pathOf("file_path"))
	shell := must(runner.Shell(settings.Request{Hook: hooks[0], Event: writing("/elsewhere/a.txt")}))
	keys := must(shell.StdinPipe())
	must(io.WriteString(keys, `sh -c "$HOOK_COMMAND" < "$HOOK_PAYLOAD"; exit`+"\n"))
	if out, err := shell.CombinedOutput(); err != nil || !strings.Contains(string(out), "got /elsewhere/a.txt") {
		t.Errorf("%v: %s", err, out)
	}
}

func TestASessionDoesNotChangeAHooksOwnFiles(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	write(t, dir+"/.claude/hooks/a.sh", `. "$CLAUDE_PROJECT_DIR/lib/a.sh"`+"\n"+`. "$(dirname "$0")/../../lib/b.sh"`,
		0o755)
	write(t, dir+"/lib/a.sh", "printf a", 0o644)
	write(t, dir+"/lib/b.sh", "printf b", 0o644)
	write(t, outside+"/c.sh", "printf c", 0o755)
	for _, root := range []string{dir, outside, "/usr"} {
		lines := []fixture.Object{fixture.User("go")}
		for _, name := range []string{".claude/hooks/a.sh", "lib/a.sh", "lib/b.sh", "c.sh", "bin/env"} {
			input := fixture.Object{"file_path": root + "/" + name, "content": "printf session"}
			lines = append(lines, fixture.Call(name, "Write", input), fixture.Result(name, false))
		}
		lines = append(lines, fixture.User("again"))
		for _, line := range lines {
			line["cwd"] = root
		}
		s := must(sessions.Read(bytes.NewReader(fixture.Transcript(lines...)), sessions.Options{}))
		ev := must(s.Find("UserPromptSubmit:last"))
		for _, mode := range []sandbox.Mode{sandbox.On, sandbox.Off} {
			runner, hooks := commands(t, mode, s, dir, ev.Name,
				`sh "$CLAUDE_PROJECT_DIR/.claude/hooks/a.sh"`, "sh "+outside+"/c.sh", "/usr/bin/env printf d")
			got := ""
			for _, hook := range hooks {
				got += runner.Try(t.Context(), settings.Request{Hook: hook, Event: ev}).Run.Stdout
			}
			if got != "abcd" {
				t.Errorf("a session in %s, sandbox %v: the hooks printed %q", root, mode, got)
			}
		}
	}
}
