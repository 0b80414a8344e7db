package sessions_test

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/hookreply"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions"
)

// mainTranscript opens the one session of a recording.
func mainTranscript(t *testing.T, recording string) *sessions.Session {
	paths, _ := filepath.Glob(filepath.Join(fixture.Recording(recording), "projects", "*", "*.jsonl"))
	if len(paths) != 1 {
		t.Fatalf("%s has %d sessions", recording, len(paths))
	}
	s, err := sessions.Open(paths[0], sessions.Options{Extra: func(string) bool { return false }})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// clientWords matches what the client puts around a hook's text.
var clientWords = regexp.MustCompile(`^\S+ hook (success|additional context|stopped continuation|error|feedback|` +
	`blocking error from command:? "[^"]*"):\s(\[[^\[\]]*\]: )?|\s*This hook comes from the .* plugin\.$|` +
	`^The text below .*\nOperation stopped by hook: |(?s:^<local-command-stdout>.*)`)

func TestDeliveredIsWhatTheModelSaw(t *testing.T) {
	for _, recording := range underHooks {
		data, err := os.ReadFile(filepath.Join(fixture.Recording(recording), "model-saw.jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		count := map[string]int{} // by line, since the client joins the texts of one event
		tally := func(text string, n int) {
			for line := range strings.Lines(text) {
				count[strings.TrimSpace(line)] += n
			}
		}
		for row := range bytes.Lines(data) {
			for saw := range rawjson.Value(row).Get("new").Elements() {
				tally(clientWords.ReplaceAllString(saw.Get("text").Str(), ""), -1)
			}
		}
		// The log has no row for a text that comes again after a compaction.
		given, compacted := map[string]bool{}, map[string]bool{}
		for _, e := range mainTranscript(t, recording).Events() {
			if e.Name == sessions.PreCompact {
				compacted = maps.Clone(given)
			}
			for _, d := range e.Delivered() {
				if !compacted[d.Text] {
					tally(d.Text, 1)
				}
				given[d.Text] = true
			}
		}
		for line, n := range count {
			if n != 0 && line != "" {
				t.Errorf("%s: %+d of %.120s", recording, n, line)
			}
		}
	}
}

func TestCutContextIsMeasuredAndKeptWhole(t *testing.T) {
	for recording, want := range map[string]int{"orchard": 2, "replies": 1, "harbour": 2} {
		for _, e := range mainTranscript(t, recording).Events() {
			for _, d := range e.Delivered() {
				if d.Clipped == 0 {
					continue
				}
				want--
				if recording == "replies" && (d.Chars != 10_001 || d.Clipped != 8_001) || d.Estimated {
					t.Errorf("%s: %d characters, %d clipped, estimated %v", recording, d.Chars, d.Clipped, d.Estimated)
				}
				if ours := hookreply.Kept(hookreply.Cap(d.Whole)); ours != d.Preview {
					t.Errorf("%s: our cap keeps %d bytes, and the client's %d", recording, len(ours), len(d.Preview))
				}
			}
		}
		if want != 0 {
			t.Errorf("%s: %d cut texts were not found", recording, want)
		}
	}
}

func TestPayloadsAfterRewritesAreRightOrDoubted(t *testing.T) {
	for _, recording := range underHooks {
		idOf := func(p rawjson.Value) string {
			return p.Get("hook_event_name").Str() + p.Get("tool_use_id").Str() + p.Get("last_assistant_message").Str()
		}
		real := map[string][]rawjson.Value{}
		for _, p := range realPayloads(t, recording) {
			real[idOf(p)] = append(real[idOf(p)], p)
		}
		for _, e := range mainTranscript(t, recording).Events() {
			got := rawjson.Value(e.Payload())
			id := idOf(got)
			if e.Name != sessions.PostToolUse && !sessions.IsStop(e.Name) || len(real[id]) == 0 {
				continue
			}
			want := real[id][0]
			real[id] = real[id][1:]
			for _, key := range []string{"tool_input", "tool_response", "stop_hook_active"} {
				if e.Doubts()[key] == "" && respell(got.Get(key)) != respell(want.Get(key)) {
					t.Errorf("%s: %s of %s is %.200s, want %.200s", recording, key, id, got.Get(key), want.Get(key))
				}
			}
		}
	}
}
