package app

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/tui/internal/inspector"
	"github.com/hooktui/hooktui/tui/internal/keymap"
	"github.com/hooktui/hooktui/tui/internal/playback"
	"github.com/hooktui/hooktui/tui/internal/plot"
)

const keysIntro = `# Keys

<!-- Written from the key map by: go test ./tui/internal/app -run KeysPage -update -->

A pane's keys apply while it has the focus, and come before the others. ` + "`?`" + ` shows the same list on the screen.

With the mouse, a click focuses a pane and selects what is under it, and the wheel moves the pane that it is over.
` + "`M`, or `--no-mouse` from the start," + ` leaves the mouse to the terminal, for selecting text.
`

func TestTheKeysPageIsCurrent(t *testing.T) {
	const path = "../../../docs/keys.md"
	d := shop(t, "13", 160, 45)
	groups := d.groups()[1:]
	for _, p := range d.panes {
		groups = append(groups, p.Keys())
	}
	d.keys("*")
	page := keysIntro
	for _, group := range append(groups, d.overlays[0].Keys(), inspector.New(nil, d.underInspector).Keys(), plot.New(func() playback.Growth { return playback.Growth{} }, 0).Keys()) {
		page += fmt.Sprintf("\n## %s\n\n| Keys | Action |\n|---|---|\n", group.Title)
		for _, b := range group.Bindings {
			keys := slices.Clone(b.Keys)
			for i, key := range keys {
				keys[i] = "`" + strings.ReplaceAll(keymap.Label(key), "|", `\|`) + "`"
			}
			page += fmt.Sprintf("| %s | %s |\n", strings.Join(keys, " "), b.Help)
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if written, _ := os.ReadFile(path); string(written) != page {
		t.Error("docs/keys.md is stale: go test ./tui/internal/app -run KeysPage -update")
	}
}

func TestNoKeyHidesAnother(t *testing.T) {
	d := shop(t, "13", 160, 45)
	for range d.panes {
		taken := map[string]string{}
		for _, b := range d.keys("tab").bindings() {
			for _, key := range b.Keys {
				if first, ok := taken[key]; ok {
					t.Errorf("%s is %q, so it is never %q", key, first, b.Help)
				}
				taken[key] = b.Help
			}
		}
	}
}
