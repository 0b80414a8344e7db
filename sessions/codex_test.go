package sessions_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions"
)

// A codexTruth is what a hook of the real client got and found.
type codexTruth struct {
	Payload json.RawMessage
	Lines   int `json:"transcript_lines"`
	Disk    map[string]*string
	event   *sessions.Event
}

func openCodex(t testing.TB, path string) *sessions.Session {
	t.Helper()
	s, err := sessions.Open(path, sessions.Options{Extra: func(string) bool { return true }})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

var wallTime = regexp.MustCompile(`Wall time: [\d.]+`)

// comparablePayload is a payload in its own key order, without its wall time, its folder and the members named.
func comparablePayload(payload []byte, without map[string]string) string {
	var out strings.Builder
	for key, value := range rawjson.Value(payload).Members() {
		var decoded any
		_ = json.Unmarshal(value, &decoded)
		if strings.HasSuffix(string(key), "transcript_path") {
			decoded = filepath.Base(value.Str())
		}
		if text, _ := json.Marshal(decoded); without[string(key)] == "" {
			out.WriteString(string(key) + "=" + wallTime.ReplaceAllString(string(text), "") + " ")
		}
	}
	return out.String()
}

// pairCodex gives each recorded payload the event that reproduces it, and lists the events that are left over.
func pairCodex(t *testing.T, name string) (truths []codexTruth, extra []*sessions.Event) {
	data, err := os.ReadFile(filepath.Join(fixture.Recording(name), "truth.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		truths = append(truths, codexTruth{})
		if err := json.Unmarshal(line, &truths[len(truths)-1]); err != nil {
			t.Fatal(err)
		}
	}
	paths, _ := filepath.Glob(filepath.Join(fixture.Recording(name), "codex-home/sessions/*/*/*/*"))
	for _, path := range paths {
		events := openCodex(t, path).Events()
		if events[0].AgentID != "" {
			continue
		}
		for _, e := range events {
			lost := map[string]string{"tool_use_id": e.Doubts()["tool_use_id"]}
			got := comparablePayload(e.Payload(), lost)
			i := slices.IndexFunc(truths, func(truth codexTruth) bool {
				return truth.event == nil && bytes.Contains(truth.Payload, []byte(e.Name)) &&
					comparablePayload(truth.Payload, lost) == got
			})
			if i < 0 {
				extra = append(extra, e)
			} else {
				truths[i].event = e
			}
		}
	}
	return truths, extra
}

func TestCodexPayloadsAreThoseRecorded(t *testing.T) {
	for _, name := range []string{"codex-orchard", "codex-replies"} {
		truths, extra := pairCodex(t, name)
		for _, truth := range truths {
			e := truth.event
			switch {
			case rawjson.Value(truth.Payload).Get("source").Str() == "clear": // no record tells it from startup
				extra = slices.DeleteFunc(extra, func(e *sessions.Event) bool { return e.Field("source") == "startup" })
			case e == nil:
				t.Errorf("%s: not reproduced: %.700s", name, truth.Payload)
			case e.Transcript().Len() != truth.Lines && !racesWithNext(e, truth.Lines):
				t.Errorf("%s: %s %s is cut at %d, want %d", name, e.ID(), e.Name, e.Transcript().Len(), truth.Lines)
			}
		}
		for _, e := range extra {
			t.Errorf("%s: invented: %.700s", name, e.Payload())
		}
	}
}

// racesWithNext reports whether the hook also saw the item of a call that ran beside its own.
func racesWithNext(e *sessions.Event, lines int) bool {
	return e.Name == sessions.PostToolUse && lines == e.Transcript().Len()+1
}
