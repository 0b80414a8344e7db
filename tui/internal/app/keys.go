package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
)

// press gives a key to the query bar, or else to the top overlay, or else to the first binding that has it.
func (m *model) press(key tea.KeyMsg) {
	offered := m.toast != "" && m.toast == m.offer.toast
	m.selection.touched()
	if m.finder.bar != nil {
		if m.finder.bar.press(key) {
			m.finder.bar = nil
		}
		return
	}
	m.finder.awaited = nil
	if top := len(m.overlays) - 1; top >= 0 {
		cmd, done := m.overlays[top].Press(key)
		if done {
			m.overlays = m.overlays[:top]
		}
		m.do(cmd)
	} else if offered && key.Type == tea.KeyEsc {
		m.offer.undo()
	} else if b, ok := keymap.Find(m.bindings(), key.String()); ok {
		m.act(b)
	}
}

// act does what a binding does, or says why it cannot.
func (w *window) act(b keymap.Binding) {
	if why := b.Refusal(); why != "" {
		w.toast = why
	} else {
		w.do(b.Do())
	}
}

// bindings are the keys that apply under the overlays, in the footer's order.
func (m *model) bindings() []keymap.Binding {
	var all []keymap.Binding
	for _, group := range m.groups() {
		all = append(all, group.Bindings...)
	}
	return all
}

// back undoes the innermost thing that narrows the view.
func (m *model) back() {
	switch {
	case m.ws.Job() != nil:
		m.ws.CancelJob()
	case m.loop.aside() != nil:
		m.loop.leaveAside()
	case m.finder.search != nil:
		m.finder.searchFor("")
	case m.screen.Zoom:
		m.screen.Zoom = false
	case m.screen.Focus != frame.Events:
		m.focus(frame.Events)
	case m.ws.Cancellable():
		m.ws.Cancel()
	case m.timeline.Filter() != nil:
		m.endFilter()
	case m.selection.pinned != nil:
		m.selection.unpin()
	}
}
