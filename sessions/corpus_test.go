package sessions_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/sessions"
)

func corpusFile(t *testing.T, glob string) string {
	paths, _ := filepath.Glob(filepath.Join(fixture.Corpus(t), glob))
	if len(paths) != 1 {
		t.Fatalf("%s matches %v", glob, paths)
	}
	return paths[0]
}

// checkCuts checks that every payload is JSON and that each event's transcript ends where it should.
func checkCuts(t *testing.T, s *sessions.Session) {
	// In a file that has no damage, line i of a transcript is the ith line that is not blank.
	numbers := map[string][]int{}
	fileLine := func(seen sessions.Transcript, i int) int {
		if i < 0 {
			return 0
		}
		if numbers[seen.Path()] == nil {
			data, err := os.ReadFile(seen.Path())
			if err != nil {
				t.Fatal(err)
			}
			for at, line := range strings.Split(string(data), "\n") {
				if strings.TrimSpace(line) != "" {
					numbers[seen.Path()] = append(numbers[seen.Path()], at+1)
				}
			}
		}
		return numbers[seen.Path()][i]
	}
	for _, e := range s.Events() {
		if !json.Valid(e.Payload()) {
			t.Errorf("event %d: %s", e.Number, e.Payload())
		}
		seen := e.Transcript()
		last, ok := fileLine(seen, seen.Len()-1), true
		switch e.Name {
		case sessions.UserPromptSubmit:
			ok = last == e.Line-1
		case sessions.PreToolUse, sessions.PostToolUse, sessions.PostToolUseFailure:
			use := slices.IndexFunc(seen.Uses(), func(u sessions.Use) bool { return u.ID == e.ToolUseID })
			if ok = use >= 0; ok {
				answered, _ := seen.Result(use)
				call := fileLine(seen, seen.Uses()[use].Line)
				ok = !answered && last == max(call, e.Line-1)
			}
		case sessions.Stop:
			ok = last == e.Line && seen.Type(seen.Len()-1) == "assistant"
		}
		if !ok && len(s.Notices()) == 0 {
			t.Errorf("%s: %s from line %d sees up to line %d", filepath.Base(e.File), e.Name, e.Line, last)
		}
	}
}

func TestCuts(t *testing.T) {
	for _, path := range []string{fixture.Shop, fixture.Guarded, fixture.Cleared, fixture.Commits} {
		checkCuts(t, mustOpen(t, path))
	}
}

func TestCorpusCallsAgreeWithCounts(t *testing.T) {
	table, err := os.ReadFile(corpusFile(t, "counts.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cells := strings.Split(row, "\t")
		counts[cells[0]], _ = strconv.Atoi(cells[4])
	}
	for name, want := range counts {
		for other, n := range counts { // a session's own folder holds its agents
			if other != name && filepath.Dir(name) != "." && !strings.Contains(name, "/agent-") && strings.HasPrefix(other, filepath.Dir(name)) {
				want += n
			}
		}
		s := mustOpen(t, corpusFile(t, name))
		got := len(s.Unhooked())
		for _, e := range s.Events() {
			if e.Name == sessions.PreToolUse {
				got++
			}
		}
		if got != want {
			t.Errorf("%s: %d calls, want %d", name, got, want)
		}
		checkCuts(t, s)
	}
}

// expectRun checks that the named event from a line has exactly one run that starts like want.
func expectRun(t *testing.T, path, event string, line int, want string) {
	t.Helper()
	var runs []string
	for _, e := range mustOpen(t, path).Events() {
		if e.Name == event && e.Line == line {
			for _, r := range e.Recorded() {
				runs = append(runs, fmt.Sprintf("%s|%.14s|%s", r.Outcome, strings.TrimPrefix(r.Command, "$CLAUDE_PROJECT_DIR/.claude/hooks/"), r.Message))
			}
		}
	}
	if own := slices.DeleteFunc(slices.Clone(runs), func(r string) bool { return !strings.HasPrefix(r, want) }); len(own) != 1 {
		t.Errorf("%s at line %d: want one %q in %.200q", event, line, want, runs)
	}
}

func TestRecorded(t *testing.T) {
	expectRun(t, fixture.Guarded, "UserPromptSubmit", 6, "context|prompt.sh|House rule")
	expectRun(t, fixture.Guarded, "PreToolUse", 44, "blocked|no-env.")
	expectRun(t, fixture.Guarded, "PostToolUse", 56, "context|remind.sh|Use the logger, not print.")
	expectRun(t, fixture.Guarded, "PostToolUse", 64, "error|crash.sh|")
	expectRun(t, fixture.Guarded, "PreToolUse", 82, "blocked||No forced pushes.")
	expectRun(t, fixture.Guarded, "Stop", 94, "blocked|tests-first.sh|Run the tests before you stop.")
	expectRun(t, fixture.Guarded, "Stop", 106, "success|tests-first.sh|")
	expectRun(t, fixture.Guarded, "UserPromptSubmit", 109, "blocked|prompt.sh|That prompt holds a secret.")
	expectRun(t, fixture.Guarded, "PreToolUse", 114, "blocked|JUDGE-RM Is th|That folder holds data.")
	expectRun(t, fixture.Shop, "PostCompact", 237, "success|/home/rec/log|")
}

func TestRecordedByOlderClients(t *testing.T) {
	expectRun(t, corpusFile(t, "v1.0.51-*"), "Stop", 50, "success|uv run pytest |")
	expectRun(t, corpusFile(t, "v2.1.7-*"), "SessionStart", 132, "started|go run")
	expectRun(t, corpusFile(t, "v2.1.29-*"), "UserPromptSubmit", 5, "stopped||Another session is active")
	expectRun(t, corpusFile(t, "v2.1.39-*/a*.jsonl"), "PreToolUse", 656, "blocked||Pre-commit validation failed")
	expectRun(t, corpusFile(t, "v2.1.114-*/e*.jsonl"), "SessionStart", 2, `context|"${CLAUDE_PLUG|clmail`)
	expectRun(t, corpusFile(t, "v2.1.143-stop*"), "Stop", 16, "blocked|You have run t|")
	expectRun(t, corpusFile(t, "v2.1.143-manual*"), "PreCompact", 16, "success|bd prime|")
}

// largeSession is the transcript that HOOKTUI_BENCH names, or else a recording.
func largeSession() string {
	if path := os.Getenv("HOOKTUI_BENCH"); path != "" {
		return path
	}
	return fixture.Shop
}

func BenchmarkOpen(b *testing.B) {
	for b.Loop() {
		s := mustOpen(b, largeSession())
		b.SetBytes(s.Size())
		s.Close()
	}
}

func BenchmarkPayloads(b *testing.B) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	s := mustOpen(b, largeSession())
	runtime.GC()
	runtime.ReadMemStats(&after)
	var buf []byte
	for b.Loop() {
		for _, e := range s.Events() {
			if buf = e.AppendPayload(buf[:0]); !bytes.HasSuffix(buf, []byte("}")) {
				b.Fatal(e.Number)
			}
		}
	}
	b.ReportMetric(float64(after.HeapAlloc-before.HeapAlloc)/float64(s.Size()), "heap/size")
}
