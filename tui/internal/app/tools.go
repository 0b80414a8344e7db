package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/tui/internal/overlays/inspector"
	"github.com/hooktui/hooktui/tui/internal/overlays/overview"
	"github.com/hooktui/hooktui/tui/internal/overlays/playground"
	"github.com/hooktui/hooktui/tui/internal/overlays/plot"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
)

// tools opens the overlays that look into the hooks: the overview, the inspector, the plot and the playground.
type tools struct {
	*window
	ws         *workspace.Workspace
	selection  *selection
	presenter  *presenter
	playground playground.Playground // keeps its query while it is closed
	overview   overview.Overview
	// overviewEarly means that the overview was counted before the replay had ended.
	overviewEarly bool
}

func (t *tools) whyNoInspector() string {
	at := t.selection.target()
	if at.hook < 0 {
		return at.whyNoHook()
	}
	return when(!inspector.Applies(at.listener()), "This hook builds no prompt from blocks: h and l choose another")
}

// openInspector takes the screen's keys that go on working under the inspector.
func (t *tools) openInspector(under func() []keymap.Binding) {
	t.selection.pinned = t.selection.target().listener()
	t.open(inspector.New(t.toggle, under))
}

func (t *tools) toggle(hook *replay.Hook, key string, on bool) tea.Cmd {
	if t.ws.Toggle(hook, key, on) {
		t.selection.pinned = hook
	}
	return nil
}

// inspector is the inspector that is open, or nil.
func (t *tools) inspector() *inspector.Inspector {
	for _, overlay := range t.overlays {
		if in, ok := overlay.(*inspector.Inspector); ok {
			return in
		}
	}
	return nil
}

// refresh brings an open inspector into line with the panes, and the overview with the replay.
func (t *tools) refresh() {
	if t.overviewEarly && t.ws.Run().Finished() {
		t.countOverview()
	}
	if in, p := t.inspector(), t.presenter; in != nil && p.current() {
		t.do(in.Refresh(p.shown.run, p.shown.event, p.decided()))
	}
}

func (t *tools) growth() playback.Growth { return t.ws.Run().Growth(t.selection.hook()) }

func (t *tools) openPlot() { t.open(plot.New(t.growth, t.timeline.Event().Position)) }

func (t *tools) whyNoPlot() string {
	switch {
	case len(t.growth().Sizes) > 0:
		return ""
	case t.ws.Run() == nil || !t.ws.Run().Finished():
		return "Nothing to plot so far: the replay is still running"
	default:
		return "Nothing to plot: no hook of kind focus has seen a prompt"
	}
}

func (t *tools) openPlayground() {
	t.open(&t.playground)
	t.do(t.playground.Open(t.ws.Session().Events(), t.timeline.Event(), t.selection.hook()))
}
