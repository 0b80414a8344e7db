package sessions_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions"
)

// streamFile is a file of the recording of `claude -p`, run twice into one log by Claude Code 2.1.358.
func streamFile(t testing.TB, name string) []byte {
	data, err := os.ReadFile(fixture.Path("testdata", "stream-json", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func readInput(t *testing.T, data []byte, o sessions.Options) *sessions.Session {
	t.Helper()
	s, err := sessions.Read(bytes.NewReader(data), o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func gzipped(members ...[]byte) []byte {
	var out bytes.Buffer
	for _, data := range members {
		w := gzip.NewWriter(&out)
		w.Write(data)
		w.Close()
	}
	return out.Bytes()
}

func TestALogGivesWhatHooksGot(t *testing.T) {
	s := readInput(t, streamFile(t, "log.jsonl"), sessions.Options{})
	truth := slices.DeleteFunc(bytes.Split(streamFile(t, "truth.jsonl"), []byte("\n")), func(line []byte) bool {
		return len(line) == 0 || rawjson.Value(line).Get("hook_event_name").Str() == sessions.SessionEnd
	})
	if len(s.Events()) != len(truth) {
		t.Fatalf("%d events, want %d", len(s.Events()), len(truth))
	}
	absent := []string{"transcript_path", "agent_transcript_path", "prompt", "prompt_id", "effort", "model",
		"context_window", "duration_ms", "background_tasks", "session_crons", "seconds_since_last_response",
		"context_tokens", "prompt_cache_likely_expired", "estimated_cache_write_usd"}
	truth[9], truth[10] = truth[10], truth[9] // two parallel calls, whose hooks wrote in the other order
	for i, e := range s.Events() {
		var got, want []string
		for key, value := range rawjson.Value(e.Payload()).Members() {
			got = append(got, string(key)+respell(value))
		}
		for key, value := range rawjson.Value(truth[i]).Members() {
			if !slices.Contains(absent, string(key)) && (e.AgentID == "" || string(key) != "tool_response") {
				want = append(want, string(key)+respell(value))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("event %d:\n got %s\nwant %s", e.Number, got, want)
		}
	}
}

func TestALogGivesRecordedRuns(t *testing.T) {
	var got []string
	for _, e := range readInput(t, streamFile(t, "log.jsonl"), sessions.Options{}).Events() {
		want := 1 // the hook that wrote truth.jsonl
		if e.Name == sessions.SessionStart || e.Name == sessions.Stop ||
			slices.Contains([]string{"PreToolUseBash", "PostToolUseRead", "PostToolUseEdit"}, e.Name+e.Tool) {
			want++
		}
		if len(e.Recorded()) != want {
			t.Errorf("%s %s has the runs %+v, want %d", e.Name, e.Label(), e.Recorded(), want)
		}
		for _, run := range e.Messages() {
			got = append(got, fmt.Sprint(e.Name, " ", run.Outcome, " ", strings.TrimSpace(run.Message)))
		}
	}
	want := []string{"SessionStart context Use metres.", "PostToolUse context Mind the style.",
		"PostToolUse error lint broke", "PreToolUse blocked No removals.", "Stop blocked Run the tests.",
		"SessionStart context Use metres."}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

// As the recording orchard shows, the model gets a denial once, a stop's block by JSON twice, and one by exit 2 once.
func TestALogDeliversEachReasonAsOftenAsTheModelGetsIt(t *testing.T) {
	const byJSON = `"stdout":"{\"decision\":\"block\",\"reason\":\"Run the tests.\"}\n","stderr":"","exit_code":0`
	for block, want := range map[string]string{
		byJSON: "No removals. Run the tests. Run the tests.",
		`"stdout":"","stderr":"Run the tests.","exit_code":2`: "No removals. Run the tests.",
	} {
		log := bytes.Replace(streamFile(t, "log.jsonl"), []byte(byJSON), []byte(block), 1)
		var got []string
		for _, e := range readInput(t, log, sessions.Options{}).Events() {
			for _, d := range e.Delivered() {
				if d.Kind == sessions.DeliveredReason {
					got = append(got, d.Text)
				}
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// The recording orchard shows that context at a prompt reaches the model once, and that a long one is cut.
func TestALogDeliversTheContextOfAPrompt(t *testing.T) {
	const silent = `"hook_event":"UserPromptSubmit","output":"","stdout":""`
	for _, text := range []string{"Mind the gap.", strings.Repeat("Mind the gap.\n", 900) + "End."} {
		own := fixture.Object{"hookEventName": "UserPromptSubmit", "additionalContext": text}
		for _, stdout := range []string{text, fixture.JSON(fixture.Object{"hookSpecificOutput": own})} {
			said := rawjson.AppendQuote([]byte(`"hook_event":"UserPromptSubmit","stdout":`), stdout)
			log := bytes.Replace(streamFile(t, "log.jsonl"), []byte(silent), said, 1)
			prompt := readInput(t, log, sessions.Options{}).Events()[1]
			got := prompt.Delivered()
			if len(prompt.Recorded()) != 1 || len(got) != 1 || got[0].Chars != len(text) ||
				(got[0].Clipped > 0) != (len(text) > 10_000) {
				t.Errorf("%.40q at %s gave %.200v", stdout, prompt.Name, got)
			}
		}
	}
}

func TestBlankLinesLeaveTheBranchOfEachEvent(t *testing.T) {
	var text string
	for i := range 30 {
		prompt := fixture.User(fmt.Sprint(i))
		prompt["cwd"], prompt["gitBranch"] = "/r", fmt.Sprint("b", i)
		text += fixture.JSON(prompt) + "\n\n"
	}
	s := readInput(t, []byte(text), sessions.Options{})
	for _, e := range s.Events()[1:] {
		if got := s.FilesAt(e).Branch(); got != "b"+e.Label() {
			t.Errorf("prompt %s is on the branch %q", e.Label(), got)
		}
	}
}

func TestALogWithAPromptAndNestedAgents(t *testing.T) {
	var log []fixture.Object
	add := func(parent any, r fixture.Object) {
		r["session_id"], r["parent_tool_use_id"] = "abc", parent
		log = append(log, r)
	}
	add(nil, fixture.User("Look around"))
	add(nil, fixture.Call("a", "Agent", fixture.Object{"prompt": "one"}))
	add("a", fixture.Call("b", "Agent", fixture.Object{"prompt": "two"}))
	add("b", fixture.Call("c", "Bash", fixture.Object{"command": "ls"}))
	add("b", fixture.Result("c", false))
	add("a", fixture.Result("b", false))
	add(nil, fixture.Result("a", false))
	var text string
	for _, r := range log {
		text += fixture.JSON(r) + "\r\n"
	}
	s := readInput(t, []byte("\uFEFF"+text), sessions.Options{})
	outer, _ := s.Find("b")
	inner, err := s.Find("c")
	if err != nil || outer.AgentID == "" || inner.AgentID == "" || inner.AgentID == outer.AgentID || inner.Line != 4 {
		t.Errorf("the agents' calls are %+v and %+v (%v)", outer, inner, err)
	}
	if s.Events()[2].KeepsRuns() {
		t.Error("a log without the events of hooks claims to keep runs")
	}
	if e := s.Events()[1]; e.Field("prompt") != "Look around" || e.Field("session_id") != "abc" {
		t.Errorf("the prompt is %s", e.Payload())
	}
}

// The replies are those of the recordings replies and orchard, with what the client made of each there.
func TestALogsRepliesAreReadAsTheClientReadsThem(t *testing.T) {
	const deny = `"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny"}`
	for _, c := range []struct {
		event, stdout string
		exit          int
		want          string
	}{
		{sessions.PermissionRequest, "", 2, sessions.RunError},
		{sessions.SessionStart, `{"continue":false}`, 0, sessions.RunSuccess},
		{sessions.PreToolUse, `{` + deny + `,"systemMessage":5}`, 0, sessions.RunError},
		{sessions.PreToolUse, `{` + deny + `}`, 0, sessions.RunBlocked},
	} {
		run := fixture.Object{
			"type": "system", "subtype": "hook_response", "hook_id": "h", "hook_event": c.event,
			"hook_name": c.event + ":Bash", "stdout": c.stdout, "exit_code": c.exit,
		}
		if c.exit != 0 {
			run["outcome"] = "error"
		}
		log := []fixture.Object{
			fixture.User("go"), fixture.Call("a", "Bash", fixture.Object{"command": "ls"}),
			run, fixture.Result("a", false),
		}
		if c.event == sessions.SessionStart {
			run["hook_name"], log = "SessionStart:startup", []fixture.Object{run, log[0]}
		}
		var text string
		for _, r := range log {
			r["session_id"] = "abc"
			text += fixture.JSON(r) + "\n"
		}
		var got []string
		for _, e := range readInput(t, []byte(text), sessions.Options{}).Events() {
			for _, run := range e.Recorded() {
				got = append(got, e.Name, run.Outcome)
			}
		}
		if !slices.Equal(got, []string{c.event, c.want}) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestALogSavedOtherwiseGivesTheSame(t *testing.T) {
	describe := func(log string) (all []string) {
		for _, e := range readInput(t, []byte(log), sessions.Options{}).Events() {
			all = append(all, string(e.Payload()))
			for _, run := range e.Recorded() {
				all = append(all, string(run.Outcome))
			}
		}
		return all
	}
	log := string(streamFile(t, "log.jsonl"))
	for _, change := range [][2]string{{"\n", "\r"}, {"\n", "\r\n\r\n"}, {`"exit_code":2`, `"exit_code":2.0`}} {
		if !slices.Equal(describe(strings.ReplaceAll(log, change[0], change[1])), describe(log)) {
			t.Errorf("with %q, the events differ", change[1])
		}
	}
}

func FuzzStreamLog(f *testing.F) {
	lines := bytes.SplitAfter(streamFile(f, "log.jsonl"), []byte("\n"))
	for chunk := range slices.Chunk(lines, 25) {
		f.Add(bytes.Join(chunk, nil))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := sessions.Read(bytes.NewReader(data), sessions.Options{})
		if err != nil {
			return
		}
		defer s.Close()
		for _, e := range s.Events() {
			e.Recorded()
			if _, err := rawjson.Parse(e.Payload()); err != nil {
				t.Fatalf("%s: %v", e.Payload(), err)
			}
		}
	})
}

func TestAGzippedSessionKeepsItsAgentsAndFileHistory(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(fixture.Recording("shop"))); err != nil {
		t.Fatal(err)
	}
	describe := func(path string) (all []string) {
		for _, e := range mustOpen(t, path).Events() {
			all = append(all, fmt.Sprint(e.Name, e.AgentID, e.Label(), e.Before(), e.Transcript().Len()))
		}
		return all
	}
	path := filepath.Join(dir, "projects", "-home-dev-shop", filepath.Base(fixture.Shop))
	want := describe(path)
	filepath.WalkDir(dir, func(name string, _ fs.DirEntry, _ error) error {
		if data, err := os.ReadFile(name); err == nil && filepath.Ext(name) == ".jsonl" {
			os.WriteFile(name+".gz", gzipped(data[:len(data)/2], data[len(data)/2:]), 0o600)
			os.Remove(name)
		}
		return nil
	})
	if got := describe(path + ".gz"); !slices.Equal(got, want) {
		t.Errorf("packed, the session's %d events differ from its %d", len(got), len(want))
	}
}

func TestDamagedAndLargeGzip(t *testing.T) {
	log := streamFile(t, "log.jsonl")
	whole, packed := len(readInput(t, log, sessions.Options{}).Events()), gzipped(log)
	s := readInput(t, packed[:len(packed)*2/3], sessions.Options{})
	if n := len(s.Events()); n < 5 || n >= whole || !strings.Contains(s.Notices()[0].Text, "cut off") {
		t.Errorf("a cut file gives %d of %d events, and %v", n, whole, s.Notices())
	}
	first, rest, _ := bytes.Cut(log, []byte("\n"))
	blank := gzipped(append(bytes.Repeat([]byte(" "), 1<<20), '\n'))
	s = readInput(t, slices.Concat(gzipped(first), bytes.Repeat(blank, 6), gzipped(rest)), sessions.Options{})
	if last := s.Events()[len(s.Events())-1]; last.Field("last_assistant_message") != "Bye." {
		t.Errorf("a text that moved to a file ends with %s", last.Payload())
	}
	_, err := sessions.Read(bytes.NewReader(bytes.Repeat(blank, 1000)), sessions.Options{})
	if err == nil || !strings.Contains(err.Error(), "500 times") {
		t.Errorf("a gigabyte of spaces gives %v", err)
	}
}

func TestAPayloadIsASessionOfOneEvent(t *testing.T) {
	project := t.TempDir()
	file := filepath.Join(project, "a.py")
	os.WriteFile(file, []byte("today\n"), 0o600)
	compact := fixture.JSON(fixture.Object{
		"cwd": filepath.Join(project, "sub"), "hook_event_name": "PreToolUse", "tool_name": "Write",
		"tool_input":      fixture.Object{"file_path": file, "content": "x"},
		"transcript_path": fixture.Path("testdata", "stream-json", "log.jsonl"),
	})
	pretty := "\uFEFF\r\n" + strings.ReplaceAll(compact, `,"`, ",\r\n  \"") + "\r\n"
	for _, data := range [][]byte{[]byte(compact), []byte(pretty), gzipped([]byte(pretty))} {
		s := readInput(t, data, sessions.Options{Project: project})
		e := s.Events()[0]
		if len(s.Events()) != 1 || string(e.Payload()) != compact || s.Root() != project {
			t.Errorf("got %s in %s", e.Payload(), s.Root())
		}
		if !e.NoHistory() || e.Transcript().Len() > 0 || e.Before().Known() || e.Diff("uncommitted").Known() {
			t.Error("it knows more than the payload holds")
		}
	}
	for text, want := range map[string]string{
		compact + "\n" + compact: "several", compact[:len(compact)-3]: "payload", "```\n" + compact + "\n```": "alone",
	} {
		_, err := sessions.Read(strings.NewReader(text), sessions.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
