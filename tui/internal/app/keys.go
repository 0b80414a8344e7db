package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/tui/internal/overlays/sheet"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

const (
	helpKey    = "?"
	noticesKey = "!"
)

// typed handles a key, or each of several that arrived in one read.
func (m *model) typed(msg tea.KeyMsg) tea.Cmd {
	if msg.Type != tea.KeyRunes || msg.Paste || msg.Alt {
		return m.press(msg)
	}
	var cmds []tea.Cmd
	for _, r := range msg.Runes {
		cmds = append(cmds, m.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}))
		m.resize()
	}
	return tea.Batch(cmds...)
}

// press gives a key to the top overlay if there is one, and otherwise to the first binding that has it.
func (m *model) press(key tea.KeyMsg) tea.Cmd {
	m.toast, m.selection.seeking = "", false
	if q := m.finding.query; q != nil && key.Type != tea.KeyCtrlC && key.Type != tea.KeyCtrlZ {
		if q.press(key) {
			m.finding.query = nil
		}
		return nil
	}
	m.finding.awaited = nil
	if top := len(m.overlays) - 1; top >= 0 && key.Type != tea.KeyCtrlC && key.Type != tea.KeyCtrlZ {
		cmd, done := m.overlays[top].Press(key)
		if done {
			m.overlays = m.overlays[:top]
		}
		return cmd
	}
	if b, ok := keymap.Find(m.bindings(), key.String()); ok {
		return b.Do()
	}
	return nil
}

// bindings are the keys that apply under the overlays, in the footer's order.
func (m *model) bindings() []keymap.Binding {
	var all []keymap.Binding
	for _, group := range m.groups() {
		all = append(all, group.Bindings...)
	}
	return all
}

func (m *model) groups() []keymap.Group {
	program := keymap.Group{Title: "Program", Bindings: []keymap.Binding{
		keymap.Bind("Turn the mouse off, so that the terminal can select text, or on", m.mouse.toggle, "M"),
		keymap.Bind("Suspend", func() tea.Cmd { return tea.Suspend }, "ctrl+z"),
		keymap.Bind("Quit", func() tea.Cmd { return tea.Quit }, "q", "ctrl+c").Hinted("quit"),
		keymap.Bind("Show this help", keymap.Act(m.help), helpKey).Hinted("help"),
	}}
	if m.session == nil {
		return []keymap.Group{program}
	}
	return []keymap.Group{m.panes[m.screen.Focus].Keys(), {Title: "Anywhere", Bindings: m.anywhere()}, m.whatIfKeys(), m.exportKeys(), program}
}

func (m *model) anywhere() []keymap.Binding {
	with := func(do func(int) tea.Cmd, step int) func() tea.Cmd { return func() tea.Cmd { return do(step) } }
	focus := func(slot frame.Slot) func() tea.Cmd { return keymap.Act(func() { m.focus(slot % frame.Slots) }) }
	eventHint := "event"
	if m.screen.Focus == frame.Events {
		eventHint = ""
	}
	runHint := ""
	if r := m.selection.result; r != nil && slices.ContainsFunc(r.Decisions, awaitsRun) {
		runHint = "run"
	}
	return slices.Concat([]keymap.Binding{
		keymap.Bind("Next event", keymap.Act(func() { m.timeline.Step(1) }), "J").Hinted(eventHint),
		keymap.Bind("Previous event", keymap.Act(func() { m.timeline.Step(-1) }), "K").Hinted(eventHint),
		keymap.Bind("Previous hook", with(m.stepHook, -1), "h", "left").Hinted("hook"),
		keymap.Bind("Next hook", with(m.stepHook, 1), "l", "right").Hinted("hook"),
		keymap.Bind("Next pane", focus(m.screen.Focus+1), "tab", "enter").Hinted("pane"),
		keymap.Bind("Previous pane", focus(m.screen.Focus+frame.Slots-1), "shift+tab"),
	}, m.contextKeys(), m.jumpKeys(), m.decision.ViewKeys(m.showDecision), m.findKeys(), m.changeKeys(), []keymap.Binding{
		keymap.Bind("Run this event's command hooks, after showing them", m.planCommands, "x").Hinted(runHint),
		keymap.Bind("Go to the events", focus(frame.Events), "1"),
		keymap.Bind("Go to the hooks", focus(frame.Hook), "2"),
		keymap.Bind("Go to the change", focus(frame.Change), "3"),
		keymap.Bind("Give the pane the whole screen, or undo that", keymap.Act(func() { m.screen.Zoom = !m.screen.Zoom }), "z").Hinted("zoom"),
		keymap.Bind("Go back: end the search, zoom, focus, filter or pin, in that order", keymap.Act(m.back), "esc"),
		m.tailKey(),
		keymap.Bind("Show notices about the hooks and the transcript", m.notices, noticesKey),
	})
}

func (m *model) back() {
	switch {
	case m.finding.search != nil:
		m.searchFor("")
	case m.screen.Zoom:
		m.screen.Zoom = false
	case m.screen.Focus != frame.Events:
		m.focus(frame.Events)
	case m.timeline.Filter() != nil:
		m.setFilter(nil)
	case m.selection.pinned != nil:
		m.toast, m.selection.pinned = m.selection.pinned.Name+" is no longer pinned", nil
	}
}

func (m *model) help() { m.overlays = append(m.overlays, sheet.Help(helpKey, m.groups()...)) }

func (m *model) notices() tea.Cmd {
	notices := m.transcriptNotices()
	if len(notices)+len(m.hookNotices()) == 0 {
		return pane.Toast("The hooks and the transcript were read without a fault")
	}
	m.overlays = append(m.overlays, sheet.Notices(noticesKey, m.hookNotices(), notices))
	return nil
}
