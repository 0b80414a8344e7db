package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/tui/internal/overlays/playground"
	"github.com/hooktui/hooktui/tui/internal/panes/change"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
)

// changeKeys work from any pane. Those of the change pane bring it into view first.
func (m *model) changeKeys() []keymap.Binding {
	keys := m.panes[frame.Change].(*change.Pane).ViewKeys(m.screen.Focus == frame.Change)
	for i, b := range keys {
		keys[i].Do = func() tea.Cmd {
			if frame.Arrange(m.screen).Panes[frame.Change].Empty() {
				m.focus(frame.Change)
				m.resize()
			}
			return b.Do()
		}
	}
	hint := ""
	if playground.HasQuery(m.selectedHook()) {
		hint = "try pattern"
	}
	return append([]keymap.Binding{keymap.Bind("Try a pattern or a node kind on this edit and on the session", m.openPlayground, "*").Hinted(hint)}, keys...)
}

func (m *model) selectedHook() *replay.Hook {
	if t := m.target(); t.hook >= 0 {
		return t.run.Listeners(t.event)[t.hook]
	}
	return m.selection.pinned
}

func (m *model) openPlayground() tea.Cmd {
	m.overlays = append(m.overlays, &m.playground)
	return m.playground.Open(m.session.Events(), m.timeline.Event(), m.selectedHook())
}
