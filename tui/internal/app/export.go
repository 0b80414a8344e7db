package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/internal/redact"
	"github.com/hooktui/hooktui/replay/export"
	"github.com/hooktui/hooktui/tui/internal/overlays/exportmenu"
	"github.com/hooktui/hooktui/tui/internal/terminal"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

func (m *model) exportKeys() keymap.Group {
	return keymap.Group{Title: "Share", Bindings: []keymap.Binding{
		keymap.Bind("Export a bug report, prompt, payload, test or bundle", m.export, "e").Hinted("export"),
		keymap.Bind("Copy the text of the hook's view, unmasked", m.copyView, "y"),
	}}
}

func (c Config) copier() exportmenu.Copier {
	if c.Copy != nil {
		return c.Copy
	}
	return terminal.Copy
}

func (m *model) export() tea.Cmd {
	t := m.selection.shown
	if t.run == nil || t != m.target() {
		return pane.Toast(notReplayed)
	}
	s := export.Subject{Setup: m.config.Export, Session: m.session, Engine: t.run.Engine, Event: t.event}
	if t.hook >= 0 {
		s.Decision = &m.selection.result.Decisions[t.hook]
	}
	overlay, cmd := exportmenu.New(s, m.config.copier())
	m.overlays = append(m.overlays, overlay)
	return cmd
}

func (m *model) exported(msg exportmenu.Msg) tea.Cmd {
	cmd, done := msg.Apply()
	m.config.Export.Marked = msg.Menu.Marked()
	m.overlays = slices.DeleteFunc(m.overlays, func(o pane.Overlay) bool { return done && o == pane.Overlay(msg.Menu) })
	return cmd
}

func (m *model) copyView() tea.Cmd {
	label, text := m.decision.Text()
	if text == "" {
		return pane.Toast("There is no " + label + " to copy here")
	}
	copier := m.config.copier()
	return func() tea.Msg {
		masker, remark := redact.New(), ""
		if masker.Mask(text); masker.Secrets() > 0 {
			remark = "; it seems to hold " + masker.DescribeSecrets()
		}
		return copier.Copy(label, text, remark)()
	}
}
