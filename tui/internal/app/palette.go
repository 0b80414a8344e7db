package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/tui/internal/overlays/palette"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
)

// openPalette lists the table of keys, and then the keys of each pane, the focused one first.
func (m *model) openPalette() {
	groups := m.groups()
	groups = slices.Concat(groups[1:], groups[:1])
	for slot := range frame.Slots {
		if slot != m.screen.Focus {
			groups = append(groups, m.keysFromAfar(slot))
		}
	}
	m.open(palette.New(groups, m.typeahead.choose))
}

// keysFromAfar are the keys of a pane that lacks the focus. Each gives it the focus first.
func (w *window) keysFromAfar(slot frame.Slot) keymap.Group {
	group := w.panes[slot].Keys()
	for i, b := range group.Bindings {
		group.Bindings[i].Do = func() tea.Cmd {
			w.focus(slot)
			w.resize()
			return b.Do()
		}
	}
	return group
}
