package app

import "github.com/hooktui/hooktui/tui/internal/layout"

// showDecision brings the hooks' pane into view, and moves the focus only if asked or if there is no other way.
func (m *model) showDecision(focus bool) {
	if m.screen.Tab = layout.Hook; focus || layout.Arrange(m.screen).Panes[layout.Hook].Empty() {
		m.focus(layout.Hook)
	}
}
