package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/tui/internal/playback"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

// A goal is what a jump looks for.
type goal struct {
	did     string // what the hook did, to follow "a hook"
	wanted  func(playback.Mark) bool
	anyHook bool // even while one is pinned
}

// A spot is the hook that a jump or a search came for. It shows at that event, and pins nothing.
type spot struct {
	event int
	hook  *replay.Hook
}

func acted(mark playback.Mark) bool { return mark.Kind >= outcome.Asked || mark.Disagrees }

func (m *model) jumpKeys() []keymap.Binding {
	var keys []keymap.Binding
	add := func(next, previous, hint string, g goal) {
		keys = append(keys,
			keymap.Bind("Next event where a hook "+g.did, func() tea.Cmd { return m.jump(g, 1) }, next).Hinted(hint),
			keymap.Bind("Previous such event", func() tea.Cmd { return m.jump(g, -1) }, previous))
	}
	if m.finding.search == nil {
		add("n", "N", "next hit", goal{did: "asked, fired, failed or disagreed", wanted: acted, anyHook: true})
	} else {
		keys = append(keys,
			keymap.Bind("Next match", keymap.Act(func() { m.stepMatch(1) }), "n").Hinted("match"),
			keymap.Bind("Previous match", keymap.Act(func() { m.stepMatch(-1) }), "N").Hinted("match"))
	}
	add("a", "A", "", goal{did: "sent the model a prompt", wanted: func(k playback.Mark) bool { return k.Asked }})
	add("f", "F", "", goal{did: "fired", wanted: func(k playback.Mark) bool { return k.Kind == outcome.Fired }})
	add("s", "S", "", goal{did: "was skipped", wanted: func(k playback.Mark) bool { return k.Kind == outcome.Skipped }})
	add("c", "C", "", goal{did: "had its prompt clipped", wanted: func(k playback.Mark) bool { return k.Clipped }})
	add("u", "U", "", goal{did: "ended in error or unknown", wanted: func(k playback.Mark) bool {
		return k.Kind == outcome.Failed || k.Kind == outcome.Unknown
	}})
	return keys
}

// jump goes to the next event that the filter keeps and where a hook meets the goal, or to the previous one.
func (m *model) jump(g goal, step int) tea.Cmd {
	from, pinned, filter := m.timeline.Event(), m.selection.pinned, m.timeline.Filter()
	if from == nil || m.run == nil {
		return nil
	}
	if g.anyHook {
		pinned = nil
	}
	wanted := func(hook *replay.Hook, mark playback.Mark) bool {
		return g.wanted(mark) && (pinned == nil || hook == pinned) && filter.Admits(hook, mark)
	}
	ev, hook := m.run.Find(from.Number, step, wanted)
	for ev != nil && !m.timeline.Keeps(ev) {
		ev, hook = m.run.Find(ev.Number, step, wanted)
	}
	if ev == nil {
		return pane.Toast(m.nowhere(g, step, pinned))
	}
	m.visit(spot{event: ev.Number})
	if t := m.target(); t.hook < 0 || !wanted(m.run.Listeners(ev)[t.hook], m.run.Marks(ev)[t.hook]) {
		m.selection.spot.hook = hook
	}
	return nil
}

// nowhere says why a jump found nothing.
func (m *model) nowhere(g goal, step int, pinned *replay.Hook) string {
	which, who, note := "later", "a hook", ""
	if step < 0 {
		which = "earlier"
	}
	if pinned != nil {
		who, note = pinned.Name, " (esc unpins it)"
	}
	if m.timeline.Filter() != nil {
		note = " within the filter (esc ends it)"
	}
	if !m.run.Finished() && (step > 0 || m.timeline.Event().Number > m.run.Done()) {
		return "None so far: the replay is still running"
	}
	return "No " + which + " event where " + who + " " + g.did + note
}

func (m *model) visit(at spot) {
	m.timeline.Select(at.event)
	m.selection.spot = at
}

// chosenHook is the index among an event's listeners of the hook to show, or -1 if nothing has chosen one.
// A spot comes first, then the pin unless the filter prefers another.
func (m *model) chosenHook(t target) int {
	hooks := t.run.Listeners(t.event)
	if at := m.selection.spot; at.event == t.event.Number && slices.Contains(hooks, at.hook) {
		return slices.Index(hooks, at.hook)
	}
	filter, pinned := m.timeline.Filter(), slices.Index(hooks, m.selection.pinned)
	if i := filter.Hook(t.event, t.run); i >= 0 && (pinned < 0 || !filter.Admits(hooks[pinned], t.run.Marks(t.event)[pinned])) {
		return i
	}
	return pinned
}
