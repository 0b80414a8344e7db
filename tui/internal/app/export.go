package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/internal/redact"
	"github.com/hooktui/hooktui/replay/export"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/tui/internal/overlays/exportmenu"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

// An exporter opens the export menu, and copies text to the clipboard.
type exporter struct {
	*window
	ws        *workspace.Workspace
	presenter *presenter
	copier    exportmenu.Copier
	marked    []string // texts that the user has had masked; they stay masked after a reload
}

func (e *exporter) openMenu() {
	if e.timeline.Event() == nil {
		e.toast = noEvents
		return
	}
	e.offer(e.subject())
}

func (e *exporter) subject() export.Subject {
	s := export.Subject{
		Setup: e.ws.HookSet().Export, Session: e.ws.Session(), Engine: e.presenter.shown.run.Engine,
		Event: e.presenter.shown.event, Decision: e.presenter.decided(),
	}
	if s.Decision != nil && playback.IsGuest(s.Decision.Hook) {
		s.Decision = nil // there is no hook to replay, and the event has its records
	}
	return s
}

func (e *exporter) offer(s export.Subject) {
	s.Marked = e.marked
	menu, cmd := exportmenu.New(s, e.copier)
	e.open(menu)
	e.do(cmd)
}

func (e *exporter) apply(msg exportmenu.Msg) {
	cmd, done := msg.Apply()
	e.marked = msg.Menu.Marked()
	if done {
		e.overlays = slices.DeleteFunc(e.overlays, func(o pane.Overlay) bool { return o == pane.Overlay(msg.Menu) })
	}
	e.do(cmd)
}

func (e *exporter) copyView() {
	label, text := e.decision.Text()
	if text == "" {
		e.toast = "There is no " + label + " to copy here"
		return
	}
	e.do(func() tea.Msg {
		masker, remark := redact.New(), ""
		masker.Mask(text)
		if masker.Secrets() > 0 {
			remark = "; it seems to hold " + masker.DescribeSecrets()
		}
		return e.copier.Copy(label, text, remark)()
	})
}
