package app

import (
	"cmp"
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/tui/internal/overlays/sheet"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
)

// whatIf passes the user's flips and questions to the workspace, and asks for a yes where one is needed.
type whatIf struct {
	*window
	ws        *workspace.Workspace
	selection *selection
	presenter *presenter
}

// revise gives the selected decision to a method of the workspace, and pins its hook if the method takes it.
func (w *whatIf) revise(method func(d *replay.Decision, event int) bool) {
	switch d := w.presenter.decided(); {
	case d == nil:
		w.toast = w.selection.target().whyNoHook()
	case method(d, w.presenter.shown.event.Position):
		w.selection.pinned = d.Hook
	}
}

// whyNoModel says why the selected hook has no verdict to flip or ask for. A question under way can be cancelled.
func (w *whatIf) whyNoModel(purpose string) func() string {
	return func() string {
		d := w.presenter.decided()
		return when(d != nil && !d.Hook.AsksModel() && !w.ws.Asking(), "This hook asks no model"+purpose)
	}
}

func (w *whatIf) flip() { w.revise(w.ws.Flip) }

func (w *whatIf) ask() {
	switch {
	case w.ws.Asking():
		w.ws.CancelQuestion()
	case !w.ws.CanAsk():
		w.toast = "There is no judge to ask"
	default:
		w.revise(w.ws.Ask)
	}
}

func (w *whatIf) confirmQuestion(q workspace.Question) {
	if w.top() != nil {
		w.toast = workspace.Cancelled
		return
	}
	lead := fmt.Sprintf(
		"For %s at event %s, this sends %s, unmasked, and retries up to twice after a bad reply. It calls:",
		q.Hook, w.ws.Session().Events()[q.Event-1].ID(), display.Count(q.Plan.Calls, "prompt"))
	w.interrupt(sheet.Confirm("Ask the model?", lead, q.Plan.Judges, "ask", asCmd(func() { w.ws.Put(q) })))
}

// asCmd is a command that has the step taken on the UI goroutine.
func asCmd(step workspace.Step) tea.Cmd { return func() tea.Msg { return step } }

// compared says how many events a flip, a switch or a reload has changed, unless another toast is showing.
func (w *whatIf) compared(cause string) {
	summary := "no event changed"
	if n := len(w.ws.Run().Changes()); n > 0 {
		summary = display.Count(n, "event") + " changed (" + signs.Changed + "). Hop with . and ,"
	}
	w.toast = cmp.Or(w.toast, cause+": "+summary)
}
