package sessions_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/sessions"
)

const (
	prompt = `{"type":"user","uuid":"u1","sessionId":"s","cwd":"/r","message":{"content":"Fix it"}}` + "\n"
	edit   = `{"type":"assistant","uuid":"u2","parentUuid":"u1","message":{"id":"m1","content":[{"type":"tool_use","id":"t1","name":"Edit","input":{"file_path":"/r/a.py","old_string":"a","new_string":"b"}}]}}` + "\n"
	result = `{"type":"user","uuid":"u3","parentUuid":"u2","message":{"content":[{"type":"tool_result","tool_use_id":"t1","content":"ok"}]},"toolUseResult":{"filePath":"/r/a.py"}}` + "\n"
	reply  = `{"type":"assistant","uuid":"u4","parentUuid":"u3","message":{"id":"m2","content":[{"type":"text","text":"Done."}]}}` + "\n"
	clean  = prompt + edit + result + reply
)

func ExampleRead() {
	s, err := sessions.Read(strings.NewReader(clean), sessions.Options{})
	if err != nil {
		panic(err)
	}
	for _, e := range s.Events() {
		fmt.Println(e.Number, e.Name, e.Label())
	}
	// Output:
	// 1 SessionStart startup
	// 2 UserPromptSubmit Fix it
	// 3 PreToolUse a.py
	// 4 PostToolUse a.py
	// 5 Stop Done.
}

func payloads(t *testing.T, text string) (string, []sessions.Notice) {
	s, err := sessions.Read(strings.NewReader(text), sessions.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var all []byte
	for _, e := range s.Events() {
		all = append(e.AppendPayload(all), '\n')
	}
	return string(all), s.Notices()
}

func TestDamageLosesNothingElse(t *testing.T) {
	want, _ := payloads(t, clean)
	for name, c := range map[string]struct {
		text              string
		noticeAt, inPlain int
	}{
		"glued":          {prompt + strings.TrimSpace(edit) + result + reply, 2, 2},
		"cut, then one":  {prompt + reply[:70] + edit + result + reply, 2, 3},
		"20 MB line":     {prompt + `{"type":"x","pad":"` + strings.Repeat("x", 20<<20) + "\"}\n" + edit + result + reply, 0, 5},
		"repeated":       {prompt + edit + result + clean, 0, 7},
		"cycle":          {strings.Replace(clean, `"uuid":"u1"`, `"uuid":"u1","parentUuid":"u4"`, 1), 0, 4},
		"missing parent": {strings.Replace(clean, `"parentUuid":"u2"`, `"parentUuid":"gone"`, 1), 0, 4},
		"result first":   {prompt + result + edit + reply, 0, 4},
		"NUL":            {prompt + "\x00\x00\x00" + edit + result + reply, 2, 3},
		"CRLF, BOM":      {"\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"), 0, 4},
		"spaced":         {strings.NewReplacer(`":`, `": `, `,"`, `, "`).Replace(clean), 0, 4},
		"surrogate":      {strings.Replace(clean, `"ok"`, `"\ud83d"`, 1), 0, 4},
		"half written":   {clean + edit[:50], 5, 4},
		"odd field":      {strings.Replace(clean, `"uuid":"u2"`, `"uuid":"u2","cwd":[7]`, 1), 2, 4},
		"too deep":       {prompt + strings.Repeat(`{"a":`, 100_000) + "\n" + edit + result + reply, 2, 4},
	} {
		got, notices := payloads(t, c.text)
		if got != want {
			t.Errorf("%s: got\n%swant\n%s", name, got, want)
		}
		if len(notices) != min(c.noticeAt, 1) || len(notices) > 0 && notices[0].Line != c.noticeAt {
			t.Errorf("%s: notices %v, want one at line %d", name, notices, c.noticeAt)
		}
		if n := sessions.ParseTranscript("", []byte(c.text)).Len(); n != c.inPlain {
			t.Errorf("%s: the plain view has %d lines, want %d", name, n, c.inPlain)
		}
	}
}

func write(t *testing.T, path, text string) string {
	os.MkdirAll(filepath.Dir(path), 0o755)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestWhatIsNoTranscriptSaysSo(t *testing.T) {
	dir := t.TempDir()
	for want, path := range map[string]string{
		"is empty":       write(t, filepath.Join(dir, "a"), "\n"),
		"pretty-printed": write(t, filepath.Join(dir, "b"), "{\n  \"type\": \"user\"\n}\n"),
		"none of them":   write(t, filepath.Join(dir, "c"), `{"type":"user","name":"x"}`),
		"not valid JSON": write(t, filepath.Join(dir, "d"), "hello\n"),
		"is a folder":    dir,
		"not a regular":  os.DevNull,
	} {
		if _, err := sessions.Open(path, sessions.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAgentsAreNotReadFromOutside(t *testing.T) {
	dir := t.TempDir()
	outside := write(t, filepath.Join(dir, "outside.jsonl"), strings.NewReplacer("t1", "secret", `"u`+"2", `"x2`).Replace(edit))
	task := strings.NewReplacer(`"Edit"`, `"Task"`, "old_string", "prompt", `"filePath":"/r/a.py"`, `"agentId":"x/../../outside"`).Replace(clean)
	path := write(t, filepath.Join(dir, "p", "s.jsonl"), task)
	os.MkdirAll(filepath.Join(dir, "p", "s", "subagents"), 0o755)
	if err := os.Symlink(outside, filepath.Join(dir, "p", "s", "subagents", "agent-a.jsonl")); err != nil {
		t.Skip(err)
	}
	if e, err := mustOpen(t, path).Find("secret"); err == nil {
		t.Errorf("read %s", e.File)
	}
}

func TestAChangedFileIsNeverMisread(t *testing.T) {
	for _, now := range []string{"", strings.Replace(clean, `"new_string":"b"`, `"new_string":"X"`, 1)} {
		path := write(t, filepath.Join(t.TempDir(), "s.jsonl"), clean)
		s := mustOpen(t, path)
		write(t, path, now)
		if e := s.Events()[2]; e.Call().Kind != "" || e.After().Known() || !json.Valid(e.Payload()) {
			t.Errorf("payload %s", e.Payload())
		}
	}
}

func TestAfter(t *testing.T) {
	for _, c := range []struct{ tool, input, before, want string }{
		{"Edit", `"old_string":"a","new_string":"b","replace_all":true`, "a a", "b b"},
		{"Edit", `"old_string":"a\nb","new_string":"c\nd"`, "a\r\nb\r\n", "c\r\nd\r\n"},
		{"Edit", `"old_string":"","new_string":"new"`, "", "new"},
		{"Edit", `"old_string":"x","new_string":"y"`, "a", ""},
		{"MultiEdit", `"edits":[{"old_string":"a","new_string":"b"},{"old_string":"b","new_string":"c"}]`, "a", "c"},
	} {
		e, err := sessions.NewEvent(fmt.Appendf(nil, `{"hook_event_name":"PreToolUse","tool_name":%q,"tool_input":{"file_path":"f",%s}}`, c.tool, c.input),
			sessions.Inputs{Before: func() sessions.Input { return sessions.Input{Text: c.before, Origin: sessions.Disk} }})
		if err != nil {
			t.Fatal(err)
		}
		if got := e.After(); got.Text != c.want || got.Known() != (c.want != "") {
			t.Errorf("%s: got %+v, want %q", c.input, got, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	task := strings.NewReplacer(`"Edit"`, `"Task"`, "old_string", "prompt").Replace(clean)
	f.Add([]byte(clean + `{"type":"system","subtype":"compact_boundary"}` + "\n" + `{"type":"queue-operation","operation":"dequeue"}`))
	f.Add([]byte(task + strings.ReplaceAll(clean, `"uuid":"u`, `"isSidechain":true,"uuid":"v`)))
	f.Add([]byte(task + `{"type":"attachment","attachment":{"type":"hook_success","hookName":"SessionStart:resume"}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := sessions.Read(bytes.NewReader(data), sessions.Options{})
		if err != nil {
			return
		}
		for i, e := range s.Events() {
			if e.Number != i+1 || e.Turn >= len(s.Turns()) || !json.Valid(e.Payload()) {
				t.Fatalf("event %d: %+v %s", i+1, e, e.Payload())
			}
			e.Waiting()
			e.Recorded()
			e.After()
			seen := e.Transcript()
			seen.Line(seen.Len() - 1)
		}
	})
}
