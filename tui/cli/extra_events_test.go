package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
)

func TestAGateListensToAnExtraEvent(t *testing.T) {
	dir := t.TempDir()
	gates, saved := filepath.Join(dir, "gates.yaml"), filepath.Join(dir, "bundle.json")
	const gate = "{name: b, kind: llm_gate, events: PostToolBatch, prompt: Q, message: m, max_fires: 1}"
	if err := os.WriteFile(gates, []byte("version: 1\nhooks: ["+gate+"]\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	found, _ := filepath.Glob(filepath.Join(fixture.Recording("orchard"), "projects", "*", "*.jsonl"))
	given := []string{found[0], "--hooks", gates, "--fire", "b@12.1"}
	expect := func(args []string, parts ...string) {
		t.Helper()
		out := execute(t, args...)
		for _, part := range parts {
			if !strings.Contains(out, part) {
				t.Errorf("%v lacks %s:\n%.2000s", args, part, out)
			}
		}
	}
	expect(append([]string{"replay", "--format", "json", "--event", "PostToolBatch:2"}, given...),
		`{"event":12,"sub":1,"name":"PostToolBatch"`, `"stdout":"{\"decision\": \"block\", \"reason\": \"m\"}"`)
	execute(t, append([]string{"export", "--format", "bundle", "-o", saved, "--event", "14.1"}, given...)...)
	expect([]string{"replay", saved, "--format", "text", "--event", "14.1"}, "the last at event 12.1")
}
