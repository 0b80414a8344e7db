package app

import (
	"slices"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/export"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/respell"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/sessions"
)

func TestSpellingsThatGetPastAreShownAndKept(t *testing.T) {
	const gate = "{version: 1, hooks: [{name: plain, kind: block_command, pattern: '^python3 ', reason: Not so}]}"
	hooks, err := gatefile.Parse("gates.yaml", gate)
	if err != nil {
		t.Fatal(err)
	}
	c := examples(t, fixture.Shop)
	text := func(string) (string, error) { return gate, nil }
	c.Workspace.Hooks = &workspace.HookSet{Hooks: hooks, Export: export.Setup{Today: t.TempDir(), Text: text}}
	c.Start.Event = "UserPromptSubmit:1"
	d := start(t, c, 120, 45).settle()
	d.expect(d.keys("B").text(), "Go to the PreToolUse of a shell command")
	events := d.ws.Session().Events()
	d.timeline.Select(1 + slices.IndexFunc(events,
		func(ev *sessions.Event) bool { return respell.CommandOf(ev) != "" }))
	d.expect(d.keys("2 B").text(), "spellings get past plain", "Get past", "p''ython3", "python3⇥", "e keep as tests")
	d.expect(d.keys("e").text(), "hook: plain", "expect: block")
}
