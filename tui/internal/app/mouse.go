package app

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

const (
	wheelRows  = 3 // of text for each notch; the events move by one
	wheelBurst = 16 * time.Millisecond
)

// A mouse routes clicks and the wheel. It merges a burst of wheel notches, so that a trackpad's hundreds
// cost one frame for each wheelBurst.
type mouse struct {
	*window
	selection *selection
	off       bool
	bursting  bool
	notches   int // not yet applied, down if positive
	x, y      int
	frame     string // the last one drawn
	merged    bool   // the last message changed nothing, so that frame stands
}

// report tells the terminal whether to report the mouse. The terminal forgets whenever another program has had it.
func (m *mouse) report() {
	if m.off {
		m.do(tea.DisableMouse)
	} else {
		m.do(tea.EnableMouseCellMotion)
	}
}

func (m *mouse) toggle() {
	m.off, m.toast = !m.off, "The mouse is on"
	if m.off {
		m.toast = "The mouse is off, so the terminal can select text"
	}
	m.report()
}

// handle takes one report from the terminal. Until the panes are showing, it does nothing.
func (m *mouse) handle(msg tea.MouseMsg, showing bool) {
	switch pressed := msg.Action == tea.MouseActionPress && !m.off && showing; {
	case pressed && msg.Button == tea.MouseButtonLeft:
		m.click(msg.X, msg.Y)
		return
	case pressed && msg.Button == tea.MouseButtonWheelDown:
		m.notches++
	case pressed && msg.Button == tea.MouseButtonWheelUp:
		m.notches--
	default:
		m.merged = true
		return
	}
	m.x, m.y, m.merged = msg.X, msg.Y, m.bursting
	if !m.bursting {
		m.wheel()
	}
}

// wheel moves what is under the pointer as its arrow keys would, and leaves the focus alone.
func (m *mouse) wheel() {
	notches, key := m.notches, "down"
	m.notches, m.bursting = 0, notches != 0
	if !m.bursting {
		return
	}
	if notches < 0 {
		notches, key = -notches, "up"
	}
	m.touched()
	m.do(tea.Tick(wheelBurst, func(time.Time) tea.Msg { return workspace.Step(m.wheel) }))
	var under pane.Pane = m.top()
	if slot, _, ok := m.paneAt(m.x, m.y); ok && under == nil {
		under = m.panes[slot]
	}
	if under == nil {
		return
	}
	if under != m.panes[frame.Events] {
		notches *= wheelRows
	}
	if b, ok := keymap.Find(under.Keys().Bindings, key); ok && b.Do != nil {
		for range notches {
			m.do(b.Do())
		}
	}
}

// touched drops the keys that wait, since they were not meant for where the mouse goes.
func (m *mouse) touched() {
	m.selection.touched()
	m.typeahead.drop()
}

func (m *mouse) click(x, y int) {
	slot, area, ok := m.paneAt(x, y)
	if !ok || m.top() != nil {
		return
	}
	m.touched()
	m.focus(slot)
	if clicker, ok := m.panes[slot].(pane.Clicker); ok && area.Inner().Holds(x, y) {
		m.do(clicker.Click(x-area.Inner().X, y-area.Inner().Y))
	}
}
