//go:build linux

package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hooktui/hooktui/internal/fixture"
)

// capped is a scratch project in which the real command runs with 1 GiB of memory and 30 s of CPU time.
type capped struct {
	t   *testing.T
	dir string
}

const (
	cappedDir        = "config/projects/p/"
	cappedTranscript = cappedDir + "s.jsonl"
	cappedReplay     = "hooktui replay " + cappedTranscript + " --project . --hooks gates.yaml"
)

// newCapped writes a session, and a gate file with the given hook and one that fires at every tool call.
func newCapped(t *testing.T, hook string, lines ...fixture.Object) capped {
	t.Parallel()
	c := capped{t, t.TempDir()}
	c.write("gates.yaml", "version: 1\nhooks:\n  - {name: tried, events: [PreToolUse], message: m, "+hook+"}\n"+
		"  - {name: other, kind: nudge, events: [PreToolUse], message: m, max_fires: null}\n")
	c.write(cappedTranscript, string(fixture.Transcript(append([]fixture.Object{fixture.User("go")}, lines...)...)))
	return c
}

func (c capped) path(name string) string {
	path := filepath.Join(c.dir, name)
	c.check(os.MkdirAll(filepath.Dir(path), 0o700))
	return path
}

func (c capped) write(name, text string) { c.check(os.WriteFile(c.path(name), []byte(text), 0o600)) }

func (c capped) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// run runs a shell line, and demands its exit status and some words on its stderr.
func (c capped) run(line string, status int, words string) string {
	c.t.Helper()
	caps := "ulimit -t 30; ulimit -d 1048576; "
	if info, ok := debug.ReadBuildInfo(); ok &&
		slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		caps = "" // the race detector multiplies both
	}
	ctx, cancel := context.WithTimeout(c.t.Context(), 2*time.Minute)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "sh", "-c", caps+line)
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.dir, &stdout, &stderr
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + c.path("home"), "CLAUDE_CONFIG_DIR=" + c.path("config"),
		"HOOKTUI_MANAGED_DIR=" + c.path("managed")}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status || !strings.Contains(stderr.String(), words) {
		c.t.Fatalf("%s: %v, want status %d and %q in: %.2000s", line, err, status, words, &stderr)
	}
	return stdout.String()
}

// decisions are the outcome and detail of the tried hook at each tool call. The other hook must have fired at each.
func (c capped) decisions(notice string) (all []string) {
	c.t.Helper()
	for line := range strings.Lines(c.run(cappedReplay+" --format json", 0, notice)) {
		var ev replayedEvent
		if c.check(json.Unmarshal([]byte(line), &ev)); ev.Name != "PreToolUse" {
			continue
		}
		if len(ev.Hooks) != 2 || ev.Hooks[1].Outcome != "fired" {
			c.t.Fatalf("the other hook did not fire: %.500s", fmt.Sprint(ev.Hooks))
		}
		all = append(all, ev.Hooks[0].Outcome+": "+ev.Hooks[0].Detail)
	}
	return all
}

func (c capped) expect(got []string, want ...string) {
	c.t.Helper()
	if len(got) != len(want) {
		c.t.Fatalf("%d decisions, want %d", len(got), len(want))
	}
	for i := range want {
		if outcome, words, _ := strings.Cut(want[i], ":"); !strings.HasPrefix(got[i], outcome) ||
			!strings.Contains(got[i], words) {
			c.t.Fatalf("call %d: %.300q, want %q", i+1, got[i], want[i])
		}
	}
}

// creating is a Write of a new file for each text.
func creating(extension string, texts ...string) (lines []fixture.Object) {
	for i, text := range texts {
		id, path := fmt.Sprint("w", i), fmt.Sprint("/r/f", i, extension)
		result := fixture.Result(id, false)
		result["toolUseResult"] = fixture.Object{"type": "create", "filePath": path, "content": text,
			"originalFile": nil}
		lines = append(lines, fixture.Call(id, "Write", fixture.Object{"file_path": path, "content": text}), result)
	}
	return lines
}

const (
	plainHook = "kind: nudge, max_fires: null"
	callsHook = "kind: llm_nudge, prompt: p, contexts: [introduced: {pattern: 'f($$$)'}]"
)

func TestLimitACatastrophicRegexIsGivenUpOn(t *testing.T) {
	const regex = `'(?=a)(a+)+\1$'`
	texts := make([]string, 300)
	for i := range texts {
		texts[i] = fmt.Sprintf("f(%s%d)", strings.Repeat("a", 60), i)
	}
	want := slices.Concat(slices.Repeat([]string{"unknown: took too long"}, 3),
		slices.Repeat([]string{"unknown: is not run after event"}, 297))
	for name, hook := range map[string]string{
		"condition": "kind: nudge, only_if: [content: " + regex + "]",
		"keep":      strings.Replace(callsHook, "}]", ", keep: "+regex+"}]", 1),
	} {
		t.Run(name, func(t *testing.T) {
			c := newCapped(t, hook, creating(".py", texts...)...)
			c.expect(c.decisions(""), want...)
		})
	}
}

func TestLimitMinifiedAndDeepSource(t *testing.T) {
	deep := strings.Repeat("[", 100_000) + "f(1)" + strings.Repeat("]", 100_000)
	c := newCapped(t, callsHook, creating(".js", strings.Repeat("f(1);", 1<<20), deep, "f(1)")...)
	c.expect(c.decisions(""), "unknown: over a limit", "passed", "passed")
}

func TestLimitDeepJSONCostsItsLine(t *testing.T) {
	c := newCapped(t, plainHook, creating(".py", "a", "b")...)
	data, err := os.ReadFile(c.path(cappedTranscript))
	c.check(err)
	deep := strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000)
	c.write(cappedTranscript, strings.Replace(string(data), "\n", "\n"+`{"type":"user","x":`+deep+"}\n", 1))
	c.expect(c.decisions("deep"), "fired", "fired")
	c.write("gates.yaml", "version: 1\nhooks: "+deep)
	c.run(cappedReplay, 2, "gates.yaml")
	c.write("settings.json", `{"hooks":`+deep+"}")
	c.run("hooktui replay "+cappedTranscript+" --hooks settings.json", 2, "settings.json")
}

func TestLimitACommandThatIsReadInPartIsUnknown(t *testing.T) {
	var lines []fixture.Object
	for i, command := range []string{strings.Repeat("a;", 20_000) + "git push", "git push", "ls"} {
		id := fmt.Sprint("b", i)
		lines = append(lines, fixture.Call(id, "Bash", fixture.Object{"command": command}), fixture.Result(id, false))
	}
	c := newCapped(t, plainHook+", only_if: [runs: [git, push]]", lines...)
	c.expect(c.decisions(""), "unknown: too long or too deeply nested", "fired", "skipped")
}

// launching starts an agent, and says where its transcript is.
func launching(agent string) (lines []fixture.Object, file string) {
	result := fixture.Result("t"+agent, false)
	result["toolUseResult"] = fixture.Object{"status": "completed", "agentId": agent}
	return []fixture.Object{fixture.Call("t"+agent, "Agent", fixture.Object{"prompt": agent}), result},
		cappedDir + "s/subagents/agent-" + agent + ".jsonl"
}

func TestLimit500Subagents(t *testing.T) {
	var lines []fixture.Object
	files := map[string][]byte{}
	for i := range 500 {
		agent := fmt.Sprint("a", i)
		launch, file := launching(agent)
		own := []fixture.Object{fixture.User(agent), fixture.Call(agent, "Bash", fixture.Object{"command": "ls"}),
			fixture.Result(agent, false)}
		for _, line := range own {
			line["isSidechain"], line["agentId"] = true, agent
		}
		lines, files[file] = append(lines, launch...), fixture.Transcript(own...)
	}
	c := newCapped(t, plainHook+", skip_if: [ran_command: pytest]", lines...)
	for file, data := range files {
		c.write(file, string(data))
	}
	c.expect(c.decisions(""), slices.Repeat([]string{"fired"}, 1000)...)
}

func TestLimitAClosedPipeIsNoFailure(t *testing.T) {
	c := newCapped(t, plainHook, creating(".py", strings.Repeat("x", 1<<20))...)
	c.run("{ "+cappedReplay+" --format json; echo status $? >&2; } | head -c 1", 0, "status 0")
}

func TestLimitAFullDiskFailsTheExport(t *testing.T) {
	c := newCapped(t, plainHook, creating(".py", strings.Repeat("x", 10_000))...)
	const export = "hooktui export " + cappedTranscript + " --hooks gates.yaml --event PreToolUse:1 --format payload"
	c.run(export+" >/dev/full", 2, "no space left")
	c.run(cappedReplay+" >/dev/full", 2, "no space left")
	c.write("out/report", "earlier")
	c.run("ulimit -f 1; "+export+" --force -o out/report", 2, "file too large")
	if left := c.run("cat out/report; ls -A out", 0, ""); left != "earlierreport\n" {
		t.Errorf("left behind: %q", left)
	}
}

func TestLimitANamedPipeIsNeverOpened(t *testing.T) {
	for name, line := range map[string]string{
		"gates.yaml": cappedReplay, ".gitignore": cappedReplay,
		"settings.json": cappedReplay + " --hooks settings.json", "hook.py": "hooktui test --hooks hook.py",
	} {
		t.Run(name, func(t *testing.T) {
			newCapped(t, plainHook).run("rm -f "+name+"; mkfifo "+name+"; "+line, 2, "not a regular file")
		})
	}
	t.Run("transcript", func(t *testing.T) {
		c := newCapped(t, plainHook)
		c.run("rm "+cappedTranscript+"; mkfifo "+cappedTranscript+"; "+cappedReplay, 2, "named pipe")
		c.run("hooktui scan config --hooks gates.yaml", 2, "")
	})
	t.Run("subagent", func(t *testing.T) {
		lines, file := launching("a1")
		c := newCapped(t, plainHook, lines...)
		c.check(syscall.Mkfifo(c.path(file), 0o600))
		c.expect(c.decisions("named pipe"), "fired")
	})
	t.Run("backup", func(t *testing.T) {
		result := fixture.Result("w", false)
		result["timestamp"] = "2026-01-01T00:00:02Z"
		c := newCapped(t, callsHook,
			fixture.Call("w", "Write", fixture.Object{"file_path": "/r/a.py", "content": "f(1)"}),
			fixture.Object{"type": "file-history-delta", "trackingPath": "a.py",
				"backup": fixture.Object{"backupFileName": "copy@v1", "backupTime": "2026-01-01T00:00:01Z"}},
			result)
		c.write("config/file-history/s/copy@v1", "f(1)")
		c.expect(c.decisions(""), "skipped")
		c.run("cd config/file-history/s; rm copy@v1; mkfifo copy@v1", 0, "")
		c.expect(c.decisions(""), "unknown")
	})
}
