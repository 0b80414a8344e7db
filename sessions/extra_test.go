package sessions_test

import (
	"bytes"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions"
)

// underHooks is the recordings that log every kind of event, and what the model got.
var underHooks = []string{"orchard", "replies", "harbour", "locks"}

func everyKind(string) bool { return true }

func openExtra(t *testing.T, recording string, extra func(string) bool) *sessions.Session {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(fixture.Recording(recording), "projects", "*", "*.jsonl"))
	s, err := sessions.Open(paths[0], sessions.Options{Extra: extra})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// truthByName is the rows of a recording's truth.jsonl, by the name of their event.
func truthByName(t *testing.T, recording string) map[string][]rawjson.Value {
	data, err := os.ReadFile(filepath.Join(fixture.Recording(recording), "truth.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string][]rawjson.Value{}
	for line := range bytes.Lines(data) {
		name := rawjson.Value(line).Get("payload", "hook_event_name").Str()
		rows[name] = append(rows[name], line)
	}
	return rows
}

func TestOnlyEventsWithNoTraceAreMissed(t *testing.T) {
	for recording, want := range map[string]map[string]int{
		"orchard": {"FileChanged": 2, "ConfigChange": 1, "Notification": 1, "SessionEnd": 2, "PreSkillShellCommand": 1},
		"replies": {"SessionEnd": 1},
		"harbour": {"SessionEnd": 1, "SubagentStop": 1},     // that of the compaction
		"locks":   {"SessionEnd": 1, "UserPromptSubmit": 1}, // a command that a hook stopped as it was expanded
	} {
		missed := map[string]int{}
		for name, rows := range truthByName(t, recording) {
			missed[name] = len(rows)
		}
		for _, e := range openExtra(t, recording, everyKind).Events() {
			missed[e.Name]--
		}
		maps.DeleteFunc(missed, func(_ string, n int) bool { return n == 0 })
		if !maps.Equal(missed, want) {
			t.Errorf("%s: missed %v, want %v", recording, missed, want)
		}
	}
}

func TestExtraPayloadsAreThoseThatHooksReallyGot(t *testing.T) {
	notHeld := strings.Fields(`context_window turn_id message_id command_source context_tokens prompt_cache_warm cache_ttl
		estimated_cache_write_usd pricing`)
	sometimesHeld := []string{"task_id", "trigger_file_path", "to_model", "prompt_id"}
	for _, recording := range underHooks {
		truth := truthByName(t, recording)
		for _, e := range openExtra(t, recording, everyKind).Events() {
			if e.Sub == 0 || e.Name == sessions.UserPromptExpansion && e.Inferred {
				continue
			}
			got, drop := rawjson.Value(e.Payload()), slices.Clone(notHeld)
			for _, key := range sometimesHeld {
				if got.Get(key) == nil {
					drop = append(drop, key)
				}
			}
			at := slices.IndexFunc(truth[e.Name], func(row rawjson.Value) bool {
				return respell(row.Get("payload"), drop...) == respell(got)
			})
			if at < 0 {
				t.Errorf("%s: no hook got event %s: %.900s", recording, e.ID(), got)
				continue
			}
			truth[e.Name] = slices.Delete(truth[e.Name], at, at+1)
			for key, value := range got.Members() {
				if !bytes.Equal(e.Member(string(key)), value) || e.Field(string(key)) != value.Str() {
					t.Errorf("%s: event %s disagrees with its payload on %s", recording, e.ID(), key)
				}
			}
			if e.AgentID == "" && e.Transcript().Len() >= e.Line {
				t.Errorf("%s: event %s sees its own line %d", recording, e.ID(), e.Line)
			}
		}
	}
}

func TestAnIDDependsOnNothingThatWasAskedFor(t *testing.T) {
	all, plain := openExtra(t, "orchard", everyKind), openExtra(t, "orchard", nil)
	for i, e := range plain.Events() {
		if e.ID() != (sessions.EventID{Number: i + 1}) {
			t.Fatalf("with no option, event %d has the id %s", i+1, e.ID())
		}
	}
	for _, kind := range append(sessions.ExtraEventNames(), "") {
		s := openExtra(t, "orchard", func(name string) bool { return name == kind })
		var want []*sessions.Event
		for _, e := range all.Events() {
			if e.Sub == 0 || e.Name == kind || len(e.Recorded()) > 0 {
				want = append(want, e)
			}
		}
		if len(s.Events()) != len(want) || s.LastNumber() != len(plain.Events()) {
			t.Fatalf("%s: %d events up to %d, want %d", kind, len(s.Events()), s.LastNumber(), len(want))
		}
		for i, e := range s.Events() {
			found, _ := s.Find(e.ID().String())
			if e.ID() != want[i].ID() || !bytes.Equal(e.Payload(), want[i].Payload()) || e.Position != i+1 || found != e {
				t.Fatalf("%s: event %s at position %d, want %s", kind, e.ID(), e.Position, want[i].ID())
			}
		}
	}
}

func TestRunsAreRecordedAtExtraEvents(t *testing.T) {
	var got []string
	for _, e := range openExtra(t, "orchard", func(string) bool { return false }).Events() {
		for _, run := range e.Recorded() {
			if e.Sub > 0 {
				got = append(got, e.Name+" "+run.Outcome+" "+run.Message)
			}
		}
	}
	want := []string{
		"PostToolBatch context [[batch]] 4 calls ran together.",
		"PostToolBatch context [[batch]] 3 calls ran together.",
		"TaskCreated blocked [[tasks]] A task needs a real subject.",
		"TaskCompleted blocked [[tasks]] The docs are not written yet.",
		"UserPromptExpansion context [[expand]] The command report reports in kilograms.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAKindThatIsShownInPartCannotBeCounted(t *testing.T) {
	_, err := openExtra(t, "orchard", func(string) bool { return false }).Find("PostToolBatch:2")
	if err == nil || !strings.Contains(err.Error(), "--all-events") {
		t.Errorf("got %v", err)
	}
	e, err := openExtra(t, "orchard", everyKind).Find("posttoolbatch:2")
	if err != nil || e.Label() != "Edit" {
		t.Errorf("got %v, %v", e, err)
	}
}

func TestReportedCasesOfOrderAndInference(t *testing.T) {
	for path, want := range map[string]string{
		"compaction-agent/s1.jsonl": "PreCompact auto; SubagentStop the client's own compaction agent; " +
			"SessionStart compact; PostCompact auto",
		"queue-only-prompt/s.jsonl": "PostToolUse make test; UserPromptSubmit skip the slow ones (inferred); " +
			"Stop Skipped them.",
	} {
		var got []string
		for _, e := range mustOpen(t, fixture.Path("testdata", "cases", "reports", path)).Events()[3:] {
			got = append(got, e.Name+" "+e.Label()+map[bool]string{true: " (inferred)"}[e.Inferred])
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestARefusedPromptOrBatchIsRecordedAtTheEventThatRefusedIt(t *testing.T) {
	var got []string
	for _, e := range mainTranscript(t, "locks").Events() {
		for _, run := range e.Recorded() {
			if run.Blocks() && !strings.HasPrefix(e.Name, "Task") {
				got = append(got, strings.Join([]string{e.Name, run.Outcome, path.Base(run.Command), run.Message}, " "))
			}
		}
	}
	want := []string{
		"PostToolBatch stopped . [[keeper]] Blocked by JSON.",
		"PostToolBatch stopped keeper.sh [[keeper]] Blocked by exit 2.",
		"PostToolBatch stopped keeper.sh [[keeper]] Halted.",
		"UserPromptExpansion blocked . [[keeper]] Blocked by JSON.",
		"UserPromptExpansion blocked keeper.sh [[keeper]] Blocked by exit 2.",
		"UserPromptExpansion stopped . [[keeper]] Halted.",
		"UserPromptSubmit stopped . [[keeper]] The lock is closed.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
