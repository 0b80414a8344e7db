package sessions_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions"
)

var recordedSessions = map[string][]string{
	"shop": {fixture.Shop}, "guarded": {fixture.Guarded, fixture.Cleared}, "commits": {fixture.Commits},
}

func mustOpen(t testing.TB, path string) *sessions.Session {
	t.Helper()
	s, err := sessions.Open(path, sessions.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// realPayloads is what hooks really got, without the events that leave no trace.
func realPayloads(t *testing.T, recording string) (payloads []rawjson.Value) {
	data, err := os.ReadFile(filepath.Join(fixture.Recording(recording), "truth.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		p := rawjson.Value(line).Get("payload")
		name := p.Get("hook_event_name").Str()
		if name != "SessionEnd" && (name != "SubagentStop" || p.Get("agent_type").Truthy()) {
			payloads = append(payloads, p)
		}
	}
	return payloads
}

// respell writes a value compactly with one spelling of each string, in its own key order.
func respell(v rawjson.Value, drop ...string) string {
	var parts []string
	switch {
	case v.IsObject():
		for key, member := range v.Members() {
			if strings.HasSuffix(string(key), "transcript_path") {
				_, within, _ := strings.Cut(filepath.ToSlash(member.Str()), "/projects/")
				parts = append(parts, string(key)+":"+within)
			} else if !slices.Contains(drop, string(key)) {
				parts = append(parts, string(key)+":"+respell(member, drop...))
			}
		}
		return "{" + strings.Join(parts, ",") + "}"
	case v.IsArray():
		for element := range v.Elements() {
			parts = append(parts, respell(element, drop...))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case v.IsString():
		return string(rawjson.AppendQuote(nil, v.Str()))
	}
	return string(v)
}

// heldFields is a payload without the fields that no transcript holds.
func heldFields(p rawjson.Value, nullOriginal map[string]bool) string {
	drop := []string{"context_window", "background_tasks", "session_crons", "permission_suggestions", "duration_ms", "mcp_server", "compact_summary"}
	if nullOriginal[p.Get("tool_use_id").Str()] {
		drop = append(drop, "originalFile")
	}
	if strings.HasPrefix(p.Get("prompt").Str(), "Use my password") { // blocked, so its record was never written
		drop = append(drop, "prompt_id")
	}
	return respell(p, drop...)
}

func TestEventsAreThoseThatHooksReallyGot(t *testing.T) {
	for recording, paths := range recordedSessions {
		t.Run(recording, func(t *testing.T) {
			count, nullOriginal := map[string]int{}, map[string]bool{}
			var ours []rawjson.Value
			for _, path := range paths {
				s := mustOpen(t, path)
				if len(s.Notices()) > 0 {
					t.Errorf("notices: %v", s.Notices())
				}
				for _, e := range s.Events() {
					p := rawjson.Value(e.Payload())
					var compact bytes.Buffer
					if err := json.Compact(&compact, p); err != nil || compact.String() != string(p) {
						t.Errorf("event %d is not compact JSON (%v): %s", e.Number, err, p)
					}
					for key, v := range p.Members() {
						if got := e.Field(string(key)); got != v.Str() {
							t.Errorf("event %d: Field(%s) = %q, and the payload has %s", e.Number, key, got, v)
						}
					}
					if string(p.Get("tool_response", "originalFile")) == "null" {
						nullOriginal[e.ToolUseID] = true
					}
					ours = append(ours, p)
				}
			}
			for _, p := range ours {
				count[heldFields(p, nullOriginal)]++
			}
			for _, p := range realPayloads(t, recording) {
				count[heldFields(p, nullOriginal)]--
			}
			for payload, n := range count {
				if n != 0 {
					t.Errorf("%+d of %.900s", n, payload)
				}
			}
		})
	}
}

func TestWaitingAgreesWithBackgroundTasks(t *testing.T) {
	stopOf := func(p rawjson.Value) string {
		return p.Get("prompt_id").Str() + p.Get("agent_id").Str() + p.Get("last_assistant_message").Str()
	}
	waited := 0
	for recording, paths := range recordedSessions {
		want := map[string]bool{}
		for _, p := range realPayloads(t, recording) {
			if tasks := p.Get("background_tasks"); tasks != nil {
				want[stopOf(p)] = tasks.Truthy()
			}
		}
		for _, path := range paths {
			for _, e := range mustOpen(t, path).Events() {
				if e.Name != sessions.Stop && e.Name != sessions.SubagentStop {
					continue
				}
				got, why := e.Waiting()
				if real, ok := want[stopOf(e.Payload())]; !ok || got != real {
					t.Errorf("%s event %d (%s): Waiting() = %v, %q", recording, e.Number, e.Name, got, why)
				}
				if got {
					waited++
				}
			}
		}
	}
	if waited != 7 {
		t.Errorf("%d stops were waiting, and the recordings have 7 with background tasks", waited)
	}
}
