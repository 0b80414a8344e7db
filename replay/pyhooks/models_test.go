package pyhooks_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/inline"
	"github.com/hooktui/hooktui/replay/pyhooks"
	"github.com/hooktui/hooktui/sessions"
)

func loadModelHooks(t testing.TB, path string) []*replay.Hook {
	t.Helper()
	set, err := pyhooks.Load([]string{filepath.Join("testdata", "models", path)},
		pyhooks.Options{Python: os.Getenv("HOOKTUI_PYTHON"), Timeout: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { set.Close() })
	if len(set.Failures) > 0 || len(set.Hooks) == 0 {
		t.Fatalf("%d hooks, and these failures: %v", len(set.Hooks), set.Failures)
	}
	return set.Hooks
}

// decisionsOn replays a transcript, and hands over each decision.
func decisionsOn(t testing.TB, hooks []*replay.Hook, s *sessions.Session,
	visit func(*sessions.Event, replay.Decision)) {
	t.Helper()
	engine := replay.New(hooks, replay.Options{})
	defer engine.Close()
	for _, ev := range s.Events() {
		for _, d := range engine.Replay(ev).Decisions {
			visit(ev, d)
		}
	}
}

// script writes a transcript.
type script struct {
	bytes.Buffer
	lines int
}

func (s *script) line(role, content, extra string) {
	s.lines++
	fmt.Fprintf(s, `{"type":%q,"uuid":"u%d","parentUuid":"u%d","sessionId":"s","cwd":"/p","timestamp":"2026-01-01T00:00:00Z",`+
		`"message":{"id":"m%[2]d","role":%[1]q,"model":"m","content":%[4]s}%s}`+"\n", role, s.lines, s.lines-1, content,
		extra)
}

func (s *script) call(id int, name, input string) {
	s.line("assistant", fmt.Sprintf(`[{"type":"tool_use","id":"t%d","name":%q,"input":%s}]`, id, name, input), "")
}

func (s *script) result(id int, text string, failed bool, structured string) {
	s.line("user", fmt.Sprintf(`[{"type":"tool_result","tool_use_id":"t%d","content":%q,"is_error":%t}]`, id, text,
		failed),
		`,"toolUseResult":`+structured)
}

func (s *script) session(t testing.TB) *sessions.Session {
	t.Helper()
	s.line("assistant", `[{"type":"text","text":"Done."}],"stop_reason":"end_turn"`, "")
	session, err := sessions.Read(s, sessions.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return session
}

// jumbled has calls whose results come late, early, twice or never.
func jumbled(t testing.TB, seed uint64, steps int) *sessions.Session {
	var s script
	random := rand.New(rand.NewPCG(seed, 0))
	calls := [][2]string{
		{"Read", `{"file_path":"/p/a.py"}`}, {"Read", `{"file_path":"/p/a.md"}`}, {"Bash", `{"command":"git log"}`},
		{"Bash", `{"command":"ls"}`}, {"Edit", `{"file_path":"/p/b.py","old_string":"a","new_string":"b"}`},
	}
	for id := range steps {
		if id == 0 || random.IntN(12) == 0 {
			s.line("user", `"Go on."`, "")
		}
		c := calls[random.IntN(len(calls))]
		s.call(id, c[0], c[1])
		for range random.IntN(3) {
			s.result(id+1-random.IntN(4), "x", random.IntN(3) == 0, "{}")
		}
	}
	return s.session(t)
}

func TestModelsPassTheirInlineTests(t *testing.T) {
	results := inline.Run(loadModelHooks(t, "inline"), inline.Options{})
	for _, r := range results {
		if r.Status != inline.Pass {
			t.Errorf("%s %.60s: %s %s", r.Status, r.ID, r.Reason, r.Why)
		}
	}
	if len(results) != 33 {
		t.Errorf("%d tests ran, want 33", len(results))
	}
}

// recount works out afresh what counts.py reports.
func recount(t sessions.Transcript) string {
	count := func(t sessions.Transcript, from int, failed bool, test func(use int, u sessions.Use) bool) (n int) {
		for i, u := range t.Uses() {
			if _, errored := t.Result(i); u.Line >= from && errored == failed && test(i, u) {
				n++
			}
		}
		return n
	}
	all := func(int, sessions.Use) bool { return true }
	reads := 0
	for _, file := range append(t.Subagents(), t) {
		reads += count(file, 0, false, func(_ int, u sessions.Use) bool { return u.Name == "Read" })
	}
	return fmt.Sprint([]int{
		t.Len(), t.Len() - t.TurnStart(), count(t, 0, false, all), count(t, 0, true, all),
		count(t, t.TurnStart(), true, all),
		count(t, t.TurnStart(), false,
			func(_ int, u sessions.Use) bool { return u.Name == "Read" || u.Name == "Edit" }),
		count(t, 0, false, func(_ int, u sessions.Use) bool { return strings.HasSuffix(u.Path, ".py") }),
		count(t, 0, false, func(i int, _ sessions.Use) bool { return strings.Contains(t.Call(i).Command, "git") }),
		count(t, t.Len()-7, false, all), min(reads, 1),
	})
}

func TestKeptAnswersEqualARecountAtEveryEvent(t *testing.T) {
	hooks := loadModelHooks(t, "replayed/counts.py")
	all := []*sessions.Session{jumbled(t, 1, 150), jumbled(t, 2, 150)}
	for _, path := range []string{fixture.Shop, fixture.Guarded, fixture.Commits} {
		s, err := sessions.Open(path, sessions.Options{})
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		all = append(all, s)
	}
	for _, s := range all {
		seen := 0
		decisionsOn(t, hooks, s, func(ev *sessions.Event, d replay.Decision) {
			if seen++; d.Message != recount(ev.Transcript()) {
				t.Fatalf("%s, event %d: %s %s%s, want %s", s.Path(), ev.Number, d.Outcome, d.Message, d.Detail,
					recount(ev.Transcript()))
			}
		})
		if seen < 20 {
			t.Errorf("%s: only %d decisions", s.Path(), seen)
		}
	}
}

func TestTasksAreRebuiltFromCalls(t *testing.T) {
	var s script
	var want []string
	step := func(name, input, text, structured, store string) {
		id := s.lines
		s.call(id, name, input)
		s.result(id, text, false, structured)
		want = append(want, store)
	}
	s.line("user", `"Plan it."`, "")
	step("TaskCreate", `{"subject":"a"}`, "Task #4 created successfully: a", `{"task":{"id":"4"}}`,
		"tasks: 4/a/pending/")
	step("TaskCreate", `{"subject":"b"}`, "ok", `{"task":{"id":"10"}}`, "tasks: 4/a/pending/ 10/b/pending/")
	step("TaskUpdate", `{"taskId":"10","addBlockedBy":["4"]}`, "ok", `{"success":true}`,
		"tasks: 4/a/pending/ 10/b/pending/4")
	step("TaskUpdate", `{"taskId":"4","status":"completed"}`, "No", `{"success":false}`,
		"tasks: 4/a/pending/ 10/b/pending/4")
	step("TaskUpdate", `{"taskId":"4","status":"completed","subject":"c"}`, "ok", "{}",
		"tasks: 4/c/completed/ 10/b/pending/4")
	step("TaskUpdate", `{"taskId":"4","status":"deleted"}`, "ok", `{"success":true}`, "tasks: 10/b/pending/")
	step("TaskUpdate", `{"taskId":"1","status":"completed"}`, "ok", `{"success":true}`, "missing_input")
	want = append(want, "missing_input")

	var got []string
	decisionsOn(t, loadModelHooks(t, "replayed/tasks.py"), s.session(t), func(_ *sessions.Event, d replay.Decision) {
		got = append(got, d.Message+string(d.Reason))
		if d.Outcome == replay.Fired &&
			!strings.Contains(fmt.Sprint(d.Trace), "rebuilt from TaskCreate and TaskUpdate calls") {
			t.Errorf("the trace does not say that the store was rebuilt: %v", d.Trace)
		}
	})
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestWhatAModelLacksIsUnknown(t *testing.T) {
	hooks, seen := loadModelHooks(t, "replayed/lacking.py"), 0
	decisionsOn(t, hooks, jumbled(t, 1, 8), func(_ *sessions.Event, d replay.Decision) {
		seen++
		if d.Reason != "unsupported" || !strings.Contains(d.Detail, d.Hook.Name) ||
			!strings.Contains(d.Detail, "lacking.py:") {
			t.Errorf("%s: %s %s %s", d.Hook.Name, d.Outcome, d.Reason, d.Detail)
		}
	})
	if seen < len(hooks) {
		t.Errorf("%d decisions of %d hooks", seen, len(hooks))
	}
}

// The time for an event should not depend on the length of the session.
func BenchmarkQueriesAtEveryEvent(b *testing.B) {
	for _, calls := range []int{1000, 16000} {
		b.Run(fmt.Sprint(calls, "calls"), func(b *testing.B) {
			hooks, s := loadModelHooks(b, "replayed/counts.py"), jumbled(b, 1, calls)
			for b.Loop() {
				decisionsOn(b, hooks, s, func(*sessions.Event, replay.Decision) {})
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(s.Events())), "µs/event")
		})
	}
}
