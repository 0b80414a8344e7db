package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/tui/internal/panes/change"
	"github.com/hooktui/hooktui/tui/internal/panes/decision"
	"github.com/hooktui/hooktui/tui/internal/panes/timeline"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

// A window is what is on the screen: the panes with their size and focus, the overlays and the toast. The root model
// shares it with the types that do the work, and none of those knows the root.
type window struct {
	screen   frame.State
	timeline *timeline.Pane
	decision *decision.Pane
	change   *change.Pane
	panes    [frame.Slots]pane.Pane
	overlays []pane.Overlay // the last is on top
	toast    string         // shows in the footer until the next key
	queued   []tea.Cmd      // for Bubble Tea to run after this update

	offer     offer
	typeahead typeahead
}

// An offer is a toast that says what esc does, as in "esc unpins it". While it shows, esc does that before all else.
type offer struct {
	toast string
	undo  func()
}

func (w *window) offerEsc(toast string, undo func()) { w.toast, w.offer = toast, offer{toast, undo} }

func newWindow() *window {
	w := &window{timeline: new(timeline.Pane), decision: new(decision.Pane), change: new(change.Pane)}
	w.panes = [...]pane.Pane{frame.Events: w.timeline, frame.Hook: w.decision, frame.Change: w.change}
	return w
}

// do queues commands, of which any may be nil.
func (w *window) do(cmds ...tea.Cmd) { w.queued = append(w.queued, cmds...) }

// Go queues a task. Its step comes back as a message.
func (w *window) Go(task workspace.Task) {
	w.do(func() tea.Msg {
		if step := task(); step != nil {
			return step
		}
		return nil
	})
}

// flush hands over the queued commands.
func (w *window) flush() tea.Cmd {
	cmd := tea.Batch(w.queued...)
	w.queued = nil
	return cmd
}

func (w *window) open(overlay pane.Overlay) { w.overlays = append(w.overlays, overlay) }

// interrupt opens a question or an error. Keys that were typed before it showed must not answer or close it.
func (w *window) interrupt(overlay pane.Overlay) {
	w.typeahead.drop()
	w.open(overlay)
}

func (w *window) quit() {
	w.typeahead.drop()
	w.do(tea.Quit)
}

// top is the overlay that gets the keys, or nil.
func (w *window) top() pane.Overlay {
	if len(w.overlays) == 0 {
		return nil
	}
	return w.overlays[len(w.overlays)-1]
}

func (w *window) focus(slot frame.Slot) {
	w.screen.Focus = slot
	if slot != frame.Events {
		w.screen.Tab = slot
	}
}

func (w *window) endFilter() { w.timeline.SetFilter(nil) }

func (w *window) hidden(slot frame.Slot) bool { return frame.Arrange(w.screen).Panes[slot].Empty() }

// showDecision brings the Hooks pane into view. It moves the focus only if asked to, or if there is no other way.
func (w *window) showDecision(focus bool) {
	w.screen.Tab = frame.Hook
	if focus || w.hidden(frame.Hook) {
		w.focus(frame.Hook)
	}
}

func (w *window) resize() {
	w.screen.Diff = w.change.HasDiff() && !w.decision.HasRun() // a run needs the room more
	l := frame.Arrange(w.screen)
	for slot, area := range l.Panes {
		if !area.Empty() {
			w.panes[slot].Resize(area.Inner().W, area.Inner().H)
		}
	}
	for _, overlay := range w.overlays {
		inner := overlayArea(overlay, l).Inner()
		overlay.Resize(inner.W, inner.H)
	}
}

func overlayArea(overlay pane.Overlay, l frame.Layout) frame.Rect {
	return l.Body.Centre(overlay.Size(l.Body.W, l.Body.H))
}

func (w *window) paneAt(x, y int) (frame.Slot, frame.Rect, bool) {
	for slot, area := range frame.Arrange(w.screen).Panes {
		if area.Holds(x, y) {
			return frame.Slot(slot), area, true
		}
	}
	return 0, frame.Rect{}, false
}
