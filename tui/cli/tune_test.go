package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/replay/marks"
	"github.com/hooktui/hooktui/sessions"
)

func TestTwoVersionsAreGradedAgainstMarksUnderOneLimit(t *testing.T) {
	dir := t.TempDir()
	fixture.ScratchHome(t)
	t.Setenv("XDG_CACHE_HOME", dir)
	write := func(name, prompt string) string {
		path := filepath.Join(dir, name)
		text := "version: 1\nhooks: [{kind: llm_gate, events: Stop, guards_waiting: false, message: m, prompt: %s}]"
		if err := os.WriteFile(path, fmt.Appendf(nil, text, prompt), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	// The marks are made under a third prompt, and so under another hashed name.
	hooks, _ := gatefile.Load(write("new.yaml", "First"))
	s, err := sessions.Open(fixture.Commits, sessions.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	file := filepath.Join(dir, "marks.json")
	for _, pair := range [][2]string{
		{"Stop:1", marks.Pass}, {"Stop:1", marks.Fire}, {"Stop:2", marks.Fire}, {"Stop:3", marks.Pass},
	} {
		ev, _ := s.Find(pair[0])
		mark, _ := marks.New(s, ev, hooks, hooks[0], pair[1])
		if _, err := marks.Update(file, hooks, []marks.Mark{mark}); err != nil {
			t.Fatal(err)
		}
	}
	old, now, calls := write("old.yaml", "Lenient"), write("new.yaml", "Strict"), filepath.Join(dir, "calls")
	if _, err := marks.Update(old, hooks, nil); err == nil {
		t.Error("marks replaced a gate file")
	}
	judge := fmt.Sprintf(`echo >>%q; b=false; grep -q ^Strict && b=true; echo "{\"block\":$b,\"reasoning\":\"r\"}"`,
		calls)
	run := func(args ...string) (stdout, stderr string, made int) {
		var out, notices bytes.Buffer
		root := rootCommand()
		root.SetArgs(append(args, "--hooks", now, "--marks", file, "--judge", judge))
		root.SetOut(&out)
		root.SetErr(&notices)
		_ = root.Execute() // differences and failed tests are errors
		log, _ := os.ReadFile(calls)
		return out.String(), notices.String(), len(log)
	}
	counts := func(r *marks.Report) [5]int { return [5]int{r.Hits, r.Misses, r.FalseAlarms, r.Quiet, r.Unknown} }
	compare := func(limit string, wantCalls int, wantOld, wantNew [5]int) string {
		t.Helper()
		out, notices, made := run("compare", "--against", old, "--verdict", "ask", "--max-calls", limit, "--format",
			"json")
		var report history.Report
		if err := json.Unmarshal([]byte(out), &report); err != nil {
			t.Fatal(err, notices)
		}
		if was, is := counts(report.Marks.Old), counts(report.Marks.New); made != wantCalls || was != wantOld ||
			is != wantNew {
			t.Errorf("under a limit of %s: %d calls, old %v, new %v", limit, made, was, is)
		}
		return notices
	}

	if out, _, made := run("scan"); made > 0 || strings.Count(out, "ask it with --verdict ask") != 3 {
		t.Errorf("with no verdicts, %d calls and:\n%s", made, out)
	}
	if notices := compare("2", 2, [5]int{0, 1, 0, 0, 2}, [5]int{1, 0, 0, 0, 2}); !strings.Contains(notices,
		"up to 6 calls") {
		t.Error(notices)
	}
	compare("9", 6, [5]int{0, 2, 0, 1, 0}, [5]int{2, 0, 1, 0, 0})
	if out, _, made := run("test", "--verdict", "ask"); made != 6 ||
		!strings.Contains(out, "3 tests: 2 passed, 1 failed") {
		t.Errorf("as tests from the cache, %d calls and:\n%s", made, out)
	}
}
