package bundle

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
)

func TestFocusNeedsNeitherFilesNorUsage(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) string {
		must(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
		return filepath.Join(dir, name)
	}
	const gates = "{version: 1, hooks: [{kind: focus, context_focus: c.json, practical_focus: {enabled: true}, thresholds: {warn_tokens: 100}}]}"
	write("c.json", `{"level": "knowledge"}`)
	path := write("gates.yaml", gates)
	if parsed := must(gatefile.Parse(path, gates))[0]; parsed.Focus.Grounding.Level != "balanced" {
		t.Error("Parse read the config file")
	}
	hooks := must(gatefile.Load(path))
	write("c.json", `{"enabled": false}`)
	reply := fixture.Object{"type": "assistant", "message": fixture.Object{"model": "m", "content": "ok", "usage": fixture.Object{"input_tokens": 5000}}}
	session := write("s.jsonl", string(fixture.Transcript(fixture.User("a"), reply, fixture.User("b"), reply, fixture.User("c"))))
	var levels []string
	eachDecision(t, session, hooks, replay.Options{}, func(want *replay.Decision, b *Bundle) {
		if got := must(b.Decide()); !reflect.DeepEqual(got.Focus, want.Focus) {
			t.Errorf("got %+v, want %+v", got.Focus, want.Focus)
		}
		levels = append(levels, want.Focus.Level)
	})
	if !reflect.DeepEqual(levels, []string{"knowledge", "balanced", "balanced"}) {
		t.Errorf("the levels are %v", levels)
	}
}
