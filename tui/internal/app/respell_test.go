package app

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hooktui/hooktui/replay/respell"
	"github.com/hooktui/hooktui/sessions"
)

func TestSpellingsThatGetPastAreShownAndKept(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "gates.yaml")
	gate := "{version: 1, hooks: [{name: plain, kind: block_command, pattern: '^[a-z]+ ', reason: No}]}"
	if err := os.WriteFile(path, []byte(gate), 0o644); err != nil {
		t.Fatal(err)
	}
	d := guarded(t, path, dir, "UserPromptSubmit:1")
	d.expect(d.keys("B").text(), "Stand on a shell command")
	events := d.ws.Session().Events()
	d.timeline.Select(1 + slices.IndexFunc(events, func(ev *sessions.Event) bool { return respell.CommandOf(ev) != "" }))
	d.expect(d.keys("2 B").text(), "spellings get past plain", "Get past", "e keep as tests")
	d.expect(d.keys("e").text(), "hook: plain", "expect: {block")
}
