package app

import (
	"cmp"
	"fmt"
	"maps"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/tui/internal/playback"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

const mendFirst = "A new replay imports the Python files again, so mend the broken one first (o)"

// A baseline is the replay before the current one, which stays open until the two have been compared.
type baseline struct {
	comparison *playback.Comparison // nil when there is nothing left to compare
	cause      string               // such as "Reloaded"
	release    func()
}

// drop returns the command that closes the earlier replay.
func (b *baseline) drop() tea.Cmd {
	release := b.release
	if *b = (baseline{}); release == nil {
		return nil
	}
	return func() tea.Msg { release(); return nil }
}

func (m *model) whatIfKeys() keymap.Group {
	var flipHint, changeHint, editHint string
	if d := m.decided(); d != nil && d.Verdict != nil {
		flipHint = "flip"
	}
	if m.run != nil && len(m.run.Changes()) > 0 {
		changeHint = "changed"
	}
	if !m.config.Examples {
		editHint = "edit"
	}
	return keymap.Group{Title: "What if", Bindings: []keymap.Binding{
		keymap.Bind("Next event that the last flip, switch or reload changed", func() tea.Cmd { return m.hopChange(1) }, ".").Hinted(changeHint),
		keymap.Bind("Previous such event", func() tea.Cmd { return m.hopChange(-1) }, ",").Hinted(changeHint),
		keymap.Bind("Flip the model's verdict here, or undo that", m.flip, "v").Hinted(flipHint),
		keymap.Bind("Ask the real model for this verdict, or cancel that", m.askModel, "@"),
		keymap.Bind("Undo all flips and answers, and all switches of blocks", m.unflip, "V"),
		keymap.Bind("Open the hook in your editor; a save replays it", m.edit, "o").Hinted(editHint),
		keymap.Bind("Load the hooks again", m.reload, "R"),
	}}
}

// decided is the selected decision, if the panes have caught up with it.
func (m *model) decided() *replay.Decision {
	if t := m.target(); t == m.selection.shown && t.hook >= 0 {
		return &m.selection.result.Decisions[t.hook]
	}
	return nil
}

// revisable is the selected decision if it can be given another verdict now, or else a toast that says why not.
func (m *model) revisable(t target) (*replay.Decision, tea.Cmd) {
	d := m.decided()
	switch {
	case t.hook < 0:
		return nil, pane.Toast(t.whyNoHook())
	case d == nil:
		return nil, pane.Toast(notReplayed)
	case m.live.brokenPython():
		return nil, pane.Toast(mendFirst)
	}
	return d, nil
}

func (m *model) flip() tea.Cmd {
	t := m.target()
	d, refusal := m.revisable(t)
	if refusal != nil {
		return refusal
	}
	o := m.run.Engine.Options()
	chosen, choice := map[replay.Choice]bool{}, replay.Choice{Hook: d.Hook.Name, Event: t.event.Number}
	maps.Copy(chosen, o.Verdicts.Chosen)
	cause := "Flip undone"
	switch _, flipped := chosen[choice]; {
	case flipped:
		delete(chosen, choice)
	case d.Verdict != nil && d.Verdict.Fires:
		chosen[choice], cause = false, "The model now passes"
	case d.Verdict != nil:
		chosen[choice], cause = true, "The model now fires"
	case d.Hook.AsksModel():
		return pane.Toast("The model was not asked here, so there is no verdict to flip")
	default:
		return pane.Toast("This hook asks no model, so there is no verdict to flip")
	}
	m.selection.pinned, o.Verdicts.Chosen = d.Hook, chosen
	return m.restartWith(o, cause)
}

func (m *model) unflip() tea.Cmd {
	var o replay.Options
	if m.run != nil {
		o = m.run.Engine.Options()
	}
	cause, flips := "Flips and switches undone", len(o.Verdicts.Chosen)
	if o.Verdicts.Default != replay.VerdictsAsk { // or the answers are what the replay began with
		flips, o.Verdicts.Answers = flips+len(o.Verdicts.Answers), nil
	}
	switch {
	case flips+len(o.Toggles) == 0:
		return pane.Toast("No verdict is flipped, and no block switched")
	case m.live.brokenPython():
		return pane.Toast(mendFirst)
	case len(o.Toggles) == 0:
		cause = "Flips undone"
	case flips == 0:
		cause = "Switches undone"
	}
	o.Verdicts.Chosen, o.Toggles = nil, nil
	return m.restartWith(o, cause)
}

// carry renames flips or switches after the hooks that theirs became. Those of a hook that is gone are dropped.
func carry[K comparable, V any](set map[K]V, pairs map[*replay.Hook]*replay.Hook, hook func(*K) *string) map[K]V {
	carried := map[K]V{}
	for earlier, later := range pairs {
		for key, value := range set {
			if name := hook(&key); *name == earlier.Name {
				*name = later.Name
				carried[key] = value
			}
		}
	}
	return carried
}

func (m *model) compared(msg playback.ComparedMsg) tea.Cmd {
	c := m.baseline.comparison
	switch {
	case !c.Accept(msg):
		return nil
	case !c.Finished():
		return c.Next()
	}
	summary := "no event changed"
	if n := len(m.run.Changes()); n > 0 {
		summary = display.Count(n, "event") + " changed (" + playback.ChangedSign + "). Hop with . and ,"
	}
	m.toast = cmp.Or(m.toast, m.baseline.cause+": "+summary)
	return m.baseline.drop()
}

func (m *model) hopChange(step int) tea.Cmd {
	from := m.timeline.Event()
	if from == nil || m.run == nil {
		return nil
	}
	change, ok := m.run.NextChange(from.Number, step)
	if !ok && m.baseline.comparison != nil {
		return pane.Toast("None so far: the replays are still being compared")
	}
	all := m.run.Changes()
	switch {
	case len(all) == 0:
		return pane.Toast("No event has changed: flip a verdict (v) or edit a hook (o)")
	case !ok && step > 0:
		change = all[0]
	case !ok:
		change = all[len(all)-1]
	}
	if m.visit(spot{change.Event, change.Hook}); change.What != "removed" {
		m.selection.pinned = change.Hook
	}
	return pane.Toast(change.Hook.Name + ": " + describeChange(change))
}

func describeChange(c playback.Change) string {
	switch c.What {
	case "outcome":
		return fmt.Sprintf("was %s, now %s", c.Was, c.Now)
	case "added":
		return fmt.Sprintf("new here, %s", c.Now)
	case "removed":
		return fmt.Sprintf("was %s, now gone from this event", c.Was)
	}
	return "its " + c.What + " changed"
}
