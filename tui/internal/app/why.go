package app

import "github.com/hooktui/hooktui/tui/internal/widgets/frame"

// showDecision brings the hooks' pane into view, and moves the focus only if asked or if there is no other way.
func (m *model) showDecision(focus bool) {
	if m.screen.Tab = frame.Hook; focus || frame.Arrange(m.screen).Panes[frame.Hook].Empty() {
		m.focus(frame.Hook)
	}
}
