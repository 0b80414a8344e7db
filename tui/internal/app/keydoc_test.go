package app

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/tui/internal/overlays/inspector"
	"github.com/hooktui/hooktui/tui/internal/overlays/palette"
	"github.com/hooktui/hooktui/tui/internal/overlays/plot"
	"github.com/hooktui/hooktui/tui/internal/screens/picker"
	"github.com/hooktui/hooktui/tui/internal/screens/scanlist"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
)

const keysIntro = `# Keys

<!-- Written from the key map by: go test ./tui/internal/app -run KeysPage -update -->

A pane's own keys apply while it has the focus, and win over the others. In the debugger, ` + "`?`" + ` lists the keys.
` + "`;`" + ` finds an action by a few letters: it shows the action's key, or why the action cannot be used now.

With the mouse, a click selects what is under it, and the wheel scrolls the pane that it is over.
To select text as usual, turn the mouse off with ` + "`M`, or start with `--no-mouse`" + `.
`

func TestTheKeysPageIsCurrent(t *testing.T) {
	const path = "../../../docs/keys.md"
	d := shop(t, "13", 160, 45)
	groups := d.groups()[1:]
	var panes []keymap.Group
	for _, p := range d.panes {
		panes = append(panes, p.Keys())
	}
	groups = append(groups, factored(panes)...)
	d.keys("*")
	page := keysIntro
	groups = append(groups, d.overlays[0].Keys(), inspector.New(nil, d.underInspector).Keys(),
		plot.New(func() playback.Growth { return playback.Growth{} }, 0).Keys())
	for _, group := range append(groups, d.tools.overview.Keys(), palette.New(nil, nil).Keys(), picker.Keys(),
		scanlist.Keys()) {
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

// factored moves the bindings that all panes have alike into a group before them.
func factored(panes []keymap.Group) []keymap.Group {
	own := func(b keymap.Binding) bool {
		return slices.ContainsFunc(panes, func(g keymap.Group) bool {
			other, _ := keymap.Find(g.Bindings, b.Keys[0])
			return other.Help != b.Help || !slices.Equal(other.Keys, b.Keys)
		})
	}
	groups := []keymap.Group{{Title: "In each pane", Bindings: slices.DeleteFunc(slices.Clone(panes[0].Bindings), own)}}
	for _, g := range panes {
		g.Bindings = slices.DeleteFunc(slices.Clone(g.Bindings), func(b keymap.Binding) bool { return !own(b) })
		groups = append(groups, g)
	}
	return groups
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
