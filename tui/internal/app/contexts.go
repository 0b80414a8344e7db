package app

import (
	"maps"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/tui/internal/overlays/inspector"
	"github.com/hooktui/hooktui/tui/internal/overlays/plot"
	"github.com/hooktui/hooktui/tui/internal/playback"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

// contextKeys open the views of context blocks and of focus.
func (m *model) contextKeys() []keymap.Binding {
	var blocksHint, plotHint string
	if d := m.decided(); d != nil && d.Focus != nil {
		plotHint = "plot"
	} else if d != nil && slices.ContainsFunc(d.Layered, func(b blocks.Block) bool { return b.Layer != blocks.Defaults }) {
		blocksHint = "inspect"
	}
	return []keymap.Binding{
		keymap.Bind("Inspect the prompt's blocks, and switch them off or on", m.openInspector, inspector.Key).Hinted(blocksHint),
		keymap.Bind("Plot the session's size against the focus thresholds", m.openPlot, plot.Key).Hinted(plotHint),
	}
}

func (m *model) openInspector() tea.Cmd {
	switch t := m.target(); {
	case t.hook < 0:
		return pane.Toast(t.whyNoHook())
	case !inspector.Applies(m.selectedHook()):
		return pane.Toast("This hook builds no prompt from blocks: h and l choose another")
	}
	m.selection.pinned = m.selectedHook()
	m.overlays = append(m.overlays, inspector.New(m.toggle, m.underInspector))
	return nil
}

// underInspector are the screen's keys that still work while the inspector is open.
func (m *model) underInspector() (kept []keymap.Binding) {
	undoHint := ""
	if len(m.run.Engine.Options().Toggles) > 0 {
		undoHint = "undo all"
	}
	all := slices.Concat(m.anywhere(), m.whatIfKeys().Bindings)
	for _, k := range [][2]string{{"V", undoHint}, {"n", "event"}, {"N", "event"}, {"J"}, {"K"}, {"."}, {","}, {"h", "hook"}, {"l", "hook"}} {
		if b, ok := keymap.Find(all, k[0]); ok {
			kept = append(kept, b.Hinted(k[1]))
		}
	}
	return kept
}

// inspector is the one that is open, or nil.
func (m *model) inspector() *inspector.Inspector {
	for _, overlay := range m.overlays {
		if in, ok := overlay.(*inspector.Inspector); ok {
			return in
		}
	}
	return nil
}

// inspect brings an open inspector into line with the panes.
func (m *model) inspect() tea.Cmd {
	if in, t := m.inspector(), m.selection.shown; in != nil && t.run != nil && t == m.target() {
		return in.Refresh(t.run, t.event, m.decided())
	}
	return nil
}

// toggle switches a hook's block or context. If that one is switched already, it undoes that.
func (m *model) toggle(hook *replay.Hook, key string, on bool) tea.Cmd {
	switch {
	case m.live.brokenPython():
		return pane.Toast(mendFirst)
	case !slices.Contains(m.run.Engine.Hooks(), hook):
		return pane.Toast("The hooks have just been reloaded: try again")
	}
	o := m.run.Engine.Options()
	toggles, toggle := map[replay.Toggle]bool{}, replay.Toggle{Hook: hook.Name, Key: key}
	maps.Copy(toggles, o.Toggles)
	cause := "<" + key + "> is " + map[bool]string{true: "on", false: "off"}[on]
	if _, switched := toggles[toggle]; switched {
		delete(toggles, toggle)
		cause = "Switch undone"
	} else {
		toggles[toggle] = on
	}
	m.selection.pinned, o.Toggles = hook, toggles
	return m.restartWith(o, cause)
}

func (m *model) openPlot() tea.Cmd {
	growth := func() playback.Growth { return m.run.Growth(m.selectedHook()) }
	switch {
	case len(growth().Sizes) > 0:
		m.overlays = append(m.overlays, plot.New(growth, m.timeline.Event().Number))
		return nil
	case m.run == nil || !m.run.Finished():
		return pane.Toast("Nothing to plot so far: the replay is still running")
	}
	return pane.Toast("Nothing to plot: no hook of kind focus has seen a prompt")
}
