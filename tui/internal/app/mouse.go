package app

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

const (
	wheelRows  = 3 // of text for each notch; the events move by one
	wheelBurst = 16 * time.Millisecond
)

// mouse merges a burst of wheel notches, so that a trackpad's hundreds cost one frame for each wheelBurst.
type mouse struct {
	off      bool
	bursting bool
	notches  int // not yet applied, down if positive
	x, y     int
	frame    string // the last one drawn
	merged   bool   // the last message changed nothing, so that frame stands
}

type burstMsg struct{}

// report is the command that tells the terminal whether to report the mouse. It forgets whenever it is lent out.
func (s *mouse) report() tea.Cmd {
	if s.off {
		return tea.DisableMouse
	}
	return tea.EnableMouseCellMotion
}

func (s *mouse) toggle() tea.Cmd {
	text := "The mouse is on"
	if s.off = !s.off; s.off {
		text = "The mouse is off, so the terminal can select text"
	}
	return tea.Batch(s.report(), pane.Toast(text))
}

func (m *model) moused(msg tea.MouseMsg) tea.Cmd {
	s := &m.mouse
	switch pressed := msg.Action == tea.MouseActionPress && !s.off && m.session != nil; {
	case pressed && msg.Button == tea.MouseButtonLeft:
		return m.click(msg.X, msg.Y)
	case pressed && msg.Button == tea.MouseButtonWheelDown:
		s.notches++
	case pressed && msg.Button == tea.MouseButtonWheelUp:
		s.notches--
	default:
		s.merged = true
		return nil
	}
	if s.x, s.y, s.merged = msg.X, msg.Y, s.bursting; s.bursting {
		return nil
	}
	return m.wheel()
}

// wheel moves what is under the pointer as its arrow keys would, and leaves the focus alone.
func (m *model) wheel() tea.Cmd {
	s := &m.mouse
	notches, key := s.notches, tea.KeyMsg{Type: tea.KeyDown}
	if s.notches, s.bursting = 0, notches != 0; !s.bursting {
		return nil
	}
	if notches < 0 {
		notches, key.Type = -notches, tea.KeyUp
	}
	m.toast, m.selection.seeking = "", false
	var under pane.Pane
	if top := len(m.overlays) - 1; top >= 0 {
		under, notches = m.overlays[top], notches*wheelRows
	} else if slot, _, ok := m.paneAt(s.x, s.y); ok {
		if under = m.panes[slot]; slot != frame.Events {
			notches *= wheelRows
		}
	}
	cmds := []tea.Cmd{tea.Tick(wheelBurst, func(time.Time) tea.Msg { return burstMsg{} })}
	if under != nil {
		if b, ok := keymap.Find(under.Keys().Bindings, key.String()); ok && b.Do != nil {
			for range notches {
				cmds = append(cmds, b.Do())
			}
		}
	}
	return tea.Batch(cmds...)
}

func (m *model) click(x, y int) tea.Cmd {
	slot, area, ok := m.paneAt(x, y)
	if !ok || len(m.overlays) > 0 {
		return nil
	}
	m.toast, m.selection.seeking = "", false
	m.focus(slot)
	if clicker, ok := m.panes[slot].(pane.Clicker); ok && area.Inner().Holds(x, y) {
		return clicker.Click(x-area.Inner().X, y-area.Inner().Y)
	}
	return nil
}

func (m *model) paneAt(x, y int) (frame.Slot, frame.Rect, bool) {
	for slot, area := range frame.Arrange(m.screen).Panes {
		if area.Holds(x, y) {
			return frame.Slot(slot), area, true
		}
	}
	return 0, frame.Rect{}, false
}
