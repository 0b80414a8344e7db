//go:build unix

package live

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/store"
	"github.com/hooktui/hooktui/sessions"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func save(t *testing.T, path, text string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o700)); err != nil {
		t.Fatal(err)
	}
}

// rig runs hooks with a judge that always blocks.
type rig struct {
	Options
	prompts, notices []string
	meanwhile        func() // runs during the first model call
}

func newRig(t *testing.T, project string, hooks ...string) *rig {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	r := &rig{}
	r.Hooks = must(gatefile.Parse("g.yaml", "version: 1\nhooks:\n- "+strings.Join(hooks, "\n- ")))
	r.Project, r.Engine.Verdicts.Judge = cmp.Or(project, t.TempDir()), r
	r.Notice = func(text string) { r.notices = append(r.notices, text) }
	return r
}

func (r *rig) Judge(q replay.Inquiry) (string, error) {
	if r.prompts = append(r.prompts, q.Prompt); r.meanwhile != nil && len(r.prompts) == 1 {
		r.meanwhile()
	}
	return `{"block": true, "reasoning": "No."}`, nil
}

func (r *rig) decide(event string, payload fixture.Object) (string, error) {
	payload["hook_event_name"] = event
	if payload["session_id"] == nil {
		payload["session_id"] = "s"
	}
	return must(Begin([]byte(fixture.JSON(payload)), r.Options)).Decide()
}

func (r *rig) stop() string { return must(r.decide("Stop", fixture.Object{})) }

// onlyTells reports whether the reply decides nothing, and tells the person that.
func onlyTells(reply, text string) bool {
	return strings.HasPrefix(reply, `{"systemMessage": `) && strings.Contains(reply, text)
}

const once = "{name: once, kind: nudge, events: Stop, max_fires: 1, message: Once.}"

func review(diff string) string {
	return "{name: review, kind: llm_gate, events: Stop, prompt: Check, message: No., diff: " + diff + "}"
}

func TestFiresAreKeptForEachSessionAndAgentInOnePrivateFolder(t *testing.T) {
	r := newRig(t, "", once)
	for _, who := range []fixture.Object{{}, {"agent_id": "a"}, {"session_id": "../../../x"}, {"session_id": strings.Repeat("y", 999)}} {
		if first, second := must(r.decide("Stop", who)), must(r.decide("Stop", who)); first == "" || second != "" {
			t.Errorf("%v: %q, then %q", who, first, second)
		}
	}
	files := must(filepath.Glob(os.Getenv("XDG_STATE_HOME") + "/hooktui/fires/*.json"))
	if len(files) != 3 || must(os.Stat(files[0])).Mode().Perm() != 0o600 {
		t.Errorf("the files are %v", files)
	}
}

func TestStoredFires(t *testing.T) {
	r := newRig(t, "", once)
	path := must(store.FiresOf("s")).Path
	if save(t, path, string(must(os.ReadFile("testdata/fires-v1.json")))); r.stop() != "" {
		t.Error("a released file was not counted")
	}
	for _, damaged := range []string{"", `{"version":1,"fi`, "null", `{"version":1,"fires":[3]}`} {
		r.notices = nil
		if save(t, path, damaged); r.stop() == "" || r.stop() != "" || len(r.notices) != 1 {
			t.Errorf("%q was not replaced with one notice: %v", damaged, r.notices)
		}
	}
	const later = `{"version":2,"fires":{}}`
	save(t, path, later)
	if reply := r.stop(); !onlyTells(reply, "has version 2") || string(must(os.ReadFile(path))) != later {
		t.Errorf("a later version gave %q", reply)
	}
}

func TestOldSessionsArePruned(t *testing.T) {
	const keepFor = 30 * 24 * time.Hour
	r := newRig(t, "", once)
	for session, age := range map[string]time.Duration{"old": keepFor + time.Hour, "recent": keepFor - time.Hour} {
		path := must(store.FiresOf(session)).Path
		save(t, path, "")
		if err := os.Chtimes(path, time.Time{}, time.Now().Add(-age)); err != nil {
			t.Fatal(err)
		}
	}
	r.stop()
	if disk.Exists(must(store.FiresOf("old")).Path) || !disk.Exists(must(store.FiresOf("recent")).Path) {
		t.Error("the wrong files are left")
	}
}

func TestAFireDuringAModelCallCostsNeitherFireNorASecondCall(t *testing.T) {
	r := newRig(t, "", review("false"), "{name: greet, kind: hook, events: SessionStart, message: Hello.}")
	r.meanwhile = func() { must(r.decide("SessionStart", fixture.Object{})) }
	reply := r.stop()
	if fires := must(must(store.FiresOf("s")).Read()).Fires; reply == "" || len(r.prompts) != 1 || len(fires) != 2 {
		t.Errorf("got %q after %d calls, with the fires %v", reply, len(r.prompts), fires)
	}
}

func TestDiffs(t *testing.T) {
	repo := fixture.NewRepo(t)
	repo.Must("echo 0 >a && git add a && git commit -qm start && git config color.ui always && echo staged >a && git add a && echo tree >a")
	bin := t.TempDir()
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	for _, c := range []struct{ diff, ccx, want string }{
		{"true", "exit 1", "-staged\n+tree\n</diff>"},
		{"staged", "echo nothing", "-0\n+staged\n</diff>"},
		{"HEAD", "echo @@; exit 1", "-0\n+tree\n</diff>"},
		{"true", `echo "@@ $* $(cat a)"`, "@@ vcs diff uncommitted --budget 4000 tree\n"},
		{"true", "echo @@; seq 9000", "8999\n9000\n</diff>"},
		{"nowhere", "exit 1", ""},
		{"a", "exit 1", ""},
	} {
		save(t, filepath.Join(bin, "ccx"), "#!/bin/sh\n"+c.ccx)
		r := newRig(t, repo.Dir, review(c.diff))
		reply, asked := r.stop(), strings.Join(r.prompts, "")
		if skips := c.want == ""; !strings.Contains(asked, c.want) || skips != onlyTells(reply, "bad revision") || skips != (len(r.notices) == 1) {
			t.Errorf("%+v: %q and %v after %q", c, reply, r.notices, asked)
		}
	}
	t.Setenv("GIT_DIFF_OPTS", "-u0")
	repo.Must("seq 9 >a && git add a && seq 10 >a")
	repo.Must("echo 'a diff=twice' >.gitattributes && git config diff.twice.textconv 'sed p'")
	got, want := must(takeDiff(repo.Dir, uncommitted)).Text, repo.Must("GIT_DIFF_OPTS=-u0 git diff --no-color")
	if got != want {
		t.Errorf("got\n%s\nand the hook's own git prints\n%s", got, want)
	}
	save(t, filepath.Join(bin, "ccx"), "#!/bin/sh\necho @@")
	if _, err := takeDiff(repo.Dir, "--stat"); err == nil {
		t.Error("an option was taken for a ref")
	}
	if _, err := output("", time.Millisecond, "sleep", "30"); err == nil || !strings.Contains(err.Error(), "took more than") {
		t.Errorf("a slow command gave %v", err)
	}
}

func TestEachEventReadsItsLane(t *testing.T) {
	for payload, want := range map[string]string{
		`"PreToolUse"`:                                       "/p/s.jsonl",
		`"PreToolUse", "agent_id": "a1"`:                     "/p/s/subagents/agent-a1.jsonl",
		`"PermissionRequest", "agent_id": "a1"`:              "/p/s/subagents/agent-a1.jsonl",
		`"PreToolUse", "agent_id": "/../../x"`:               "",
		`"SubagentStart", "agent_id": "a1"`:                  "/p/s.jsonl",
		`"SubagentStop", "agent_transcript_path": "/own.jl"`: "/own.jl",
	} {
		ev := must(sessions.NewEvent([]byte(`{"transcript_path": "/p/s.jsonl", "hook_event_name": `+payload+"}"), sessions.Inputs{}))
		if got := sessions.TranscriptPath(ev); got != want {
			t.Errorf("%s reads %q", payload, got)
		}
	}
}

func TestAnUnreadableTranscriptFailsOnlyTheHooksThatReadIt(t *testing.T) {
	payload := fixture.Object{"transcript_path": t.TempDir()}
	r := newRig(t, "", once)
	if reply := must(r.decide("Stop", payload)); reply == "" || r.notices != nil {
		t.Errorf("with no reader: %q, %v", reply, r.notices)
	}
	r = newRig(t, "", review("false"), once)
	if reply := must(r.decide("Stop", payload)); !strings.Contains(reply, "Once.") || r.prompts != nil || len(r.notices) != 1 {
		t.Errorf("with a reader: %q, %v", reply, r.notices)
	}
}

func TestASpentHookReadsNoTranscript(t *testing.T) {
	r := newRig(t, "", "{name: once, kind: nudge, events: Stop, max_fires: 1, message: Once., skip_if: [touched_file: '*.py']}")
	first := r.stop()
	if reply, err := r.decide("Stop", fixture.Object{"transcript_path": t.TempDir()}); first == "" || reply != "" || err != nil {
		t.Errorf("got %q, and then %q, %v", first, reply, err)
	}
}

func TestFilesOnDisk(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "f", "\xe2\x82A\r\n\xff\xff")
	if err := syscall.Mkfifo("pipe", 0o600); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{"f": "disk \ufffdA\r\n\ufffd\ufffd", "new": "disk ", "f/new": "disk ", ".": "unknown ", "pipe": "unknown "} {
		if in := diskImage(path); string(in.Origin)+" "+in.Text != want {
			t.Errorf("%s: %+v", path, in)
		}
	}
	save(t, "w.js", "agent('x',\xff\r\n{model: 'opus'})")
	save(t, "long.js", strings.Repeat("\xff", maxScriptBytes)+"x")
	r := newRig(t, "", "{name: w, kind: llm_gate, events: PreToolUse, prompt: Check, message: No., contexts: [workflow_script_source]}")
	for _, path := range []string{"long.js", "pipe", "new", "w.js"} {
		must(r.decide("PreToolUse", fixture.Object{"tool_name": "Workflow", "tool_input": fixture.Object{"scriptPath": path}}))
	}
	if len(r.prompts) != 1 || !strings.Contains(r.prompts[0], "agent('x',\n{model: 'opus'})") {
		t.Errorf("the prompts are %q", r.prompts)
	}
}

func TestCountingLinesAgreesWithReadingThem(t *testing.T) {
	shop := string(must(os.ReadFile(fixture.Shop)))
	for _, text := range []string{shop, shop + `{"type":"us`, "\ufeff{}\r\n\n[1]\n {} \nwords\n{}", ""} {
		for _, step := range []int{1, 7, 1 << 20} {
			var count lineCount
			for at := 0; at < len(text); at += step {
				must(count.Write([]byte(text[at:min(at+step, len(text))])))
			}
			if want := sessions.ParseTranscript("", []byte(text)).Len(); count.total() != want {
				t.Errorf("%d lines by %d bytes, want %d, in %.30q", count.total(), step, want, text)
			}
		}
	}
}

func TestOnlyTheNearestClientsFlagsCount(t *testing.T) {
	const flag = " --allow-dangerously-skip-permissions"
	for ancestors, want := range map[string]bool{"sh -c x|/bin/claude" + flag: true, "node cli.js" + flag: true, "sh|claude -p|claude" + flag: false, "sh": false} {
		lines := strings.Split(ancestors, "|")
		if got := skipsPermissions(1, func(pid int) (int, []string) { return (pid + 1) % (len(lines) + 1), strings.Fields(lines[pid-1]) }); got != want {
			t.Errorf("%s: %t", ancestors, got)
		}
	}
	if parent, argv := describeProcess(os.Getpid()); parent != os.Getppid() || argv[0] != os.Args[0] {
		t.Errorf("this process is %d, %v", parent, argv)
	}
}
