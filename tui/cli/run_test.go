//go:build unix

package cli

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hooktui/hooktui/internal/fixture"
)

// caller stands in for the client: it has a repository, writes a transcript, and runs the live hook.
type caller struct {
	*fixture.Repo
	t          *testing.T
	scratch    string
	transcript string
}

func newCaller(t *testing.T, gates string) *caller {
	c := &caller{Repo: fixture.NewRepo(t), t: t, scratch: t.TempDir()}
	c.transcript = filepath.Join(c.scratch, "s.jsonl")
	c.Write(".claude/hooktui.yaml", gates)
	return c
}

func (c *caller) command(stdin string, args ...string) (*exec.Cmd, *bytes.Buffer) {
	var stdout bytes.Buffer
	cmd := exec.Command("hooktui", args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout = c.scratch, strings.NewReader(stdin), &stdout
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + c.scratch, "HOOKTUI_MANAGED_DIR=" + c.scratch,
		"CLAUDE_PROJECT_DIR=" + c.Dir, "OUT=" + c.scratch}
	return cmd, &stdout
}

func (c *caller) run(stdin string, args ...string) string {
	c.t.Helper()
	var stderr bytes.Buffer
	cmd, stdout := c.command(stdin, args...)
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		c.t.Fatalf("%v: %v: %s", args, err, &stderr)
	}
	return stdout.String()
}

func (c *caller) payload(event string, more fixture.Object) string {
	more["hook_event_name"], more["session_id"], more["transcript_path"], more["cwd"] = event, "s", c.transcript, c.Dir
	return fixture.JSON(more)
}

func (c *caller) write(lines ...fixture.Object) {
	for _, line := range lines {
		line["cwd"] = c.Dir
	}
	if err := os.WriteFile(c.transcript, fixture.Transcript(lines...), 0o600); err != nil {
		c.t.Fatal(err)
	}
}

func (c *caller) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(c.scratch, name)) // a missing file is empty
	return string(data)
}

func (c *caller) await(name string) string {
	for deadline := time.Now().Add(time.Minute); c.read(name) == "" && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	return c.read(name)
}

const blockingJudge = `cat >>"$OUT/asked"; echo '{"block": true, "reasoning": "A print is left."}'`

func TestACapturedSessionReplaysThePromptThatTheJudgeGot(t *testing.T) {
	gates, err := os.ReadFile(fixture.Path("docs", "examples", "diff_review.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	c := newCaller(t, string(gates))
	c.Write("a.py", "x = 1\n")
	c.Write("notes.txt", "one\n")
	c.Must("git add -A && git commit -qm start")
	c.Write("notes.txt", "one\ntwo, which no transcript shows: é <b>\n")
	run := func(event string, more fixture.Object) string {
		return c.run(c.payload(event, more), "run", "--capture", "--judge", blockingJudge)
	}

	edit := fixture.Object{"file_path": filepath.Join(c.Dir, "a.py"), "old_string": "x = 1", "new_string": "print(x)"}
	lines := []fixture.Object{fixture.User("Debug it"), fixture.Call("t1", "Edit", edit),
		fixture.Result("t1", false), fixture.Assistant("Done.")}
	c.write(lines[:2]...)
	quiet := run("PreToolUse", fixture.Object{"tool_name": "Edit", "tool_input": edit, "tool_use_id": "t1"})
	c.Write("a.py", "print(x)\n")
	c.write(lines[:3]...) // the client has not always written the last reply yet
	blocked := run("Stop", fixture.Object{"stop_hook_active": false, "last_assistant_message": "Done."})
	c.write(append(lines, fixture.User("Go on"), fixture.Assistant("Done again."))...)
	quiet += run("Stop", fixture.Object{"stop_hook_active": false, "last_assistant_message": "Done again."})
	want := `{"decision": "block", "reason": "Clean up before you stop: A print is left."}` + "\n"
	if blocked != want || quiet != "" {
		t.Fatalf("the first Stop gave %q, and the other events %q", blocked, quiet)
	}

	c.Must("git checkout -q .")
	asked := c.read("asked")
	replayed := c.run("", "export", c.transcript, "--project", c.Dir, "--event", "Stop:1", "--hook", "diff_review",
		"--format", "prompt", "--no-redact")
	if replayed != asked || !strings.Contains(asked, "+two, which no transcript shows") ||
		!strings.Contains(asked, "+print(x)") {
		t.Errorf("the judge got\n%s\nand the replay gives\n%s", asked, replayed)
	}
	events := c.run("", "replay", c.transcript, "--project", c.Dir, "--format", "json")
	for _, want := range []string{`"before":{"text":"x = 1\n","origin":"recorded"}`,
		`"message":"Clean up before you stop: A print is left."`, `"reason":"max_fires"`} {
		if !strings.Contains(events, want) {
			t.Errorf("no %s in %s", want, events)
		}
	}
}

func TestACapturedPromptReplaysTheFocusThatItGot(t *testing.T) {
	c := newCaller(t,
		"version: 1\nhooks: [{name: focus, kind: focus, context_focus: {level: balanced, injectEveryPrompt: false}}]")
	lines := []fixture.Object{fixture.User("One"), fixture.Assistant("Done."), {"type": "system"},
		fixture.User("Two"), fixture.Assistant("Done.")}
	replies := ""
	for _, at := range []struct {
		prompt string
		lines  int
	}{{"One", 0}, {"Two", 2}} { // bookkeeping comes between the hook and its prompt
		c.write(lines[:at.lines]...)
		replies += c.run(c.payload("UserPromptSubmit", fixture.Object{"prompt": at.prompt}), "run", "--capture")
	}
	c.write(lines...)
	events := c.run("", "replay", c.transcript, "--project", c.Dir, "--format", "json")
	if strings.Count(replies, "Context focus") != 1 || strings.Count(events, `"outcome":"fired"`) != 1 {
		t.Errorf("the live hook replied %s and the replay gives %s", replies, events)
	}
}

func TestTwentyParallelRunsFireOnce(t *testing.T) {
	for kind, rest := range map[string]string{"nudge": "message: Once.", "llm_gate": "message: Once., prompt: Check"} {
		c := newCaller(t, fmt.Sprintf("version: 1\nhooks: [{name: once, kind: %s, events: Stop, max_fires: 1, %s}]",
			kind, rest))
		var outputs []*bytes.Buffer
		var commands []*exec.Cmd
		for range 20 {
			cmd, stdout := c.command(c.payload("Stop", fixture.Object{}), "run", "--judge", "sleep 0.3; "+blockingJudge)
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			commands, outputs = append(commands, cmd), append(outputs, stdout)
		}
		all := ""
		for i, cmd := range commands {
			if err := cmd.Wait(); err != nil {
				t.Error(err)
			}
			all += outputs[i].String()
		}
		if all != `{"decision": "block", "reason": "Once."}`+"\n" {
			t.Errorf("%s replied %q", kind, all)
		}
	}
}

func TestARunThatIsAskingHoldsUpNoOtherAndLeavesNothingWhenKilled(t *testing.T) {
	c := newCaller(t,
		"version: 1\nhooks:\n- {name: review, kind: llm_gate, events: Stop, max_fires: 1, message: Once., prompt: "+
			"Check}\n"+
			"- {name: greet, kind: hook, events: SessionStart, message: Hello.}")
	stop := c.payload("Stop", fixture.Object{})
	asking, _ := c.command(stop, "run", "--judge", `echo >"$OUT/begun"; while echo; do sleep 0.05; done`)
	if err := asking.Start(); err != nil {
		t.Fatal(err)
	}
	c.await("begun")
	greeting := c.run(c.payload("SessionStart", fixture.Object{}), "run")
	if err := asking.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = asking.Wait()
	if after := c.run(stop, "run", "--judge", blockingJudge); !strings.Contains(greeting, "Hello.") ||
		!strings.Contains(after, "Once.") {
		t.Errorf("got %q meanwhile, and %q after", greeting, after)
	}
}

func TestASignalNeverBlocksTheAgentAndEndsTheJudge(t *testing.T) {
	fixture.HeedSignals()
	for _, sent := range []syscall.Signal{syscall.SIGTERM, syscall.SIGQUIT, syscall.SIGHUP, syscall.SIGINT} {
		c := newCaller(t,
			"version: 1\nhooks: [{name: review, kind: llm_gate, events: Stop, message: No., prompt: Check}]")
		asking, stdout := c.command(c.payload("Stop", fixture.Object{}), "run", "--judge",
			`echo $$ >"$OUT/pid"; while echo; do sleep 0.05; done`)
		if err := asking.Start(); err != nil {
			t.Fatal(err)
		}
		pid, err := strconv.Atoi(strings.TrimSpace(c.await("pid")))
		if err != nil || asking.Process.Signal(sent) != nil {
			t.Fatal("the judge did not start")
		}
		if err := asking.Wait(); asking.ProcessState.ExitCode() != 1 || stdout.Len() > 0 {
			t.Errorf("%v gave %v and %q", sent, err, stdout)
		}
		if syscall.Kill(pid, 0) == nil {
			t.Error("the judge lives on")
		}
	}
}
