package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/sessions"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type truth struct {
	Payload json.RawMessage
	Disk    *string
	GitDiff *string `json:"git_diff"`
	Lines   int     `json:"transcript_lines"`
}

// The recordings hold what a logging hook really received, which is what a capture would have kept.
func TestEachCaptureFindsItsEvent(t *testing.T) {
	for name, path := range map[string]string{"shop": fixture.Shop, "guarded": fixture.Guarded, "commits": fixture.Commits} {
		t.Setenv("XDG_STATE_HOME", t.TempDir())
		byPayload := map[string]truth{}
		for i, line := range bytes.Split(bytes.TrimSpace(must(os.ReadFile(filepath.Join(fixture.Recording(name), "truth.jsonl")))), []byte("\n")) {
			var row truth
			if err := json.Unmarshal(line, &row); err != nil {
				t.Fatal(err)
			}
			live := must(sessions.NewEvent(row.Payload, sessions.Inputs{}))
			if live.AgentID != "" {
				continue // the log has the main transcript's length, not the lane's
			}
			r := Capture{Payload: row.Payload, Lines: row.Lines, Time: time.Unix(int64(i), 1000)}
			if row.Disk != nil {
				r.Before = &sessions.Input{Text: *row.Disk, Origin: sessions.Disk}
			}
			if row.GitDiff != nil {
				r.Diffs = map[string]sessions.Diff{"uncommitted": {Input: sessions.Input{Text: *row.GitDiff, Origin: sessions.Disk}}}
			}
			if err := SaveCapture(r); err != nil {
				t.Fatal(err)
			}
			byPayload[string(live.Payload())] = row
		}
		s, plain := must(sessions.Open(path, sessions.Options{Captures: FindCaptures})), must(sessions.Open(path, sessions.Options{}))
		for i, ev := range s.Events() {
			row, bare := byPayload[string(ev.Payload())], plain.Events()[i]
			if ev.AgentID != "" {
				continue
			}
			for _, key := range []string{"last_assistant_message", "prompt", "tool_name", "source"} {
				if !ev.Captured() || ev.Field(key) != bare.Field(key) {
					t.Fatalf("%s: event %d, a %s, has no capture or another's", name, ev.Number, ev.Name)
				}
			}
			if view := ev.Transcript(); view.Len() != row.Lines || !strings.HasPrefix(view.Path(), "/home/dev/.claude/") {
				t.Errorf("%s: event %d sees %d lines of %s", name, ev.Number, view.Len(), view.Path())
			}
			if d := ev.Diff("uncommitted"); row.GitDiff != nil && (d.Text != *row.GitDiff || d.Origin != sessions.Recorded || len(d.Uncertain) > 0) {
				t.Errorf("%s: event %d has the diff %+v", name, ev.Number, d)
			}
			if in := ev.Before(); row.Disk != nil && ev.Name == sessions.PreToolUse && (in.Text != *row.Disk || in.Origin != sessions.Recorded) {
				t.Errorf("%s: event %d has the file %+v", name, ev.Number, in)
			}
		}
	}
}

func TestAReleasedCaptureOpensBesideADamagedOne(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	dir := must(stateDir(folder, "s"))
	for name, data := range map[string][]byte{"1.json": []byte(`{"version":1,"pay`), "2.json": must(os.ReadFile("testdata/capture-v1.json"))} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s := must(sessions.Read(bytes.NewReader(fixture.Transcript(fixture.User("go"), fixture.Assistant("done"))), sessions.Options{Captures: FindCaptures}))
	ev := must(s.Find("Stop:1"))
	if got := fmt.Sprint(ev.Transcript().Len(), " ", ev.Transcript().Path(), " ", ev.Diff("uncommitted").Compact, ev.Verdict("review")); got != "1 /then/s.jsonl true map[block:true reasoning:A print is left.]" {
		t.Errorf("got %s", got)
	}
}

func TestCapturesArePrivateBoundedAndStayInTheirFolder(t *testing.T) {
	state := t.TempDir()
	t.Setenv("XDG_STATE_HOME", state)
	save := func(session string, before string) {
		payload := fixture.JSON(fixture.Object{"session_id": session, "hook_event_name": "Stop"})
		if err := SaveCapture(Capture{Payload: []byte(payload), Before: &sessions.Input{Text: before, Origin: sessions.Disk}, Time: time.Now()}); err != nil {
			t.Fatal(err)
		}
	}
	for i := range maxSessions + 3 {
		save(fmt.Sprint("../../../", i), "")
	}
	for range maxSessionBytes/maxInputBytes + 2 {
		save("big", strings.Repeat("x", maxInputBytes))
	}
	folders := newestFirst(filepath.Join(state, "hooktui", folder))
	files := newestFirst(filepath.Join(state, "hooktui", folder, "big"))
	if len(folders) != maxSessions || len(newestFirst(state)) != 1 || len(files) != maxSessionBytes/maxInputBytes-1 {
		t.Errorf("%d sessions, and %d files in the big one", len(folders), len(files))
	}
	if folders[0].Mode().Perm() != 0o700 || files[0].Mode().Perm() != 0o600 {
		t.Errorf("modes %v and %v", folders[0].Mode(), files[0].Mode())
	}
}

func TestACaptureKeepsEachFileOfAPatch(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	plain := must(sessions.Open(fixture.CodexOrchard, sessions.Options{}))
	defer plain.Close()
	at := slices.IndexFunc(plain.Events(), func(ev *sessions.Event) bool { return len(ev.PerFile()) > 1 })
	ev := plain.Events()[at]
	files := map[string]sessions.Input{ev.PerFile()[1].PathBefore(): {Text: "kept\n", Origin: sessions.Disk}}
	must(0, SaveCapture(Capture{Payload: ev.Payload(), Lines: ev.Transcript().Len(), Files: files, Time: time.Now()}))
	s := must(sessions.Open(fixture.CodexOrchard, sessions.Options{Captures: FindCaptures}))
	defer s.Close()
	if got := s.Events()[at].PerFile()[1].Before(); got.Text != "kept\n" {
		t.Errorf("the second file was %+v", got)
	}
}
