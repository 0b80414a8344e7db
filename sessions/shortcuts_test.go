package sessions_test

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/sessions"
)

// checkShortcuts holds each way that spares reading to the way that reads it all.
func checkShortcuts(t *testing.T, s *sessions.Session) {
	for _, e := range s.Events() {
		var payload map[string]json.RawMessage
		if err := json.Unmarshal(e.Payload(), &payload); err != nil {
			t.Fatal(err)
		}
		for _, key := range []string{"model", "effort", "prompt", "error", "tool_input", "tool_response", "stop_hook_active", "other"} {
			if payload[key] == nil {
				payload[key] = []byte("null")
			}
		}
		for key, want := range payload {
			if got := e.Member(key); string(got) != string(want) {
				t.Errorf("event %d: %s is %s, want %s", e.Number, key, got, want)
			}
		}
		said := slices.DeleteFunc(e.Recorded(), func(run sessions.HookRun) bool { return run.Message == "" })
		if got := e.Messages(); len(got)+len(said) > 0 && !reflect.DeepEqual(got, said) {
			t.Errorf("event %d: got %+v, want %+v", e.Number, got, said)
		}
		if call := e.Call(); call != nil && e.Kind() != call.Kind || call == nil && e.Kind() != "" {
			t.Errorf("event %d: the kind is %q", e.Number, e.Kind())
		}
	}
}

func TestShortcuts(t *testing.T) {
	for _, path := range []string{fixture.Shop, fixture.Guarded, fixture.Cleared, fixture.Commits} {
		checkShortcuts(t, mustOpen(t, path))
	}
}

func TestShortcutsInTheCorpus(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(fixture.Corpus(t), "*.jsonl"))
	nested, _ := filepath.Glob(filepath.Join(fixture.Corpus(t), "*", "*.jsonl"))
	for _, path := range append(paths, nested...) {
		checkShortcuts(t, mustOpen(t, path))
	}
}

func TestALineWithACallKeepsAllElseThatItSays(t *testing.T) {
	const call = `{"type":"tool_use","id":"c","name":"Bash","input":{"command":"ls"}}`
	for _, c := range []struct {
		members, more string
		meta          bool
		blocks        int
	}{
		{"", "", false, 1},
		{`"isMeta":true,`, "", true, 1},
		{"", `,{"type":"thinking","thinking":"hm"}`, false, 2},
		{"", `,{"type":"tool_result","tool_use_id":"c"}`, false, 2},
		{"", "," + call, false, 2},
	} {
		line := sessions.ParseTranscript("", []byte(`{"type":"assistant",`+c.members+`"message":{"content":[`+call+c.more+`]}}`)).Line(0)
		if line.Meta != c.meta || len(line.Blocks) != c.blocks || line.Blocks[0].ToolUseID != "c" || line.Blocks[0].Call.Command != "ls" {
			t.Errorf("%+v: got %+v", c, line)
		}
	}
}
