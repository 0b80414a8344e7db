package decision

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

// A place is an event and a hook, by number and name, which outlast a new replay.
type place struct {
	event int
	hook  string
}

func placeOf(at pane.Moment) (p place) {
	if at.Event != nil {
		p.event = at.Event.Position
	}
	if at.Decision != nil {
		p.hook = at.Decision.Hook.Name
	}
	return p
}

// A jump is where the user left from, and which of that trace's causes they followed.
type jump struct {
	from  place
	cause int
}

// A trail is the jumps that can be undone.
type trail struct {
	jumps  []jump
	undone jump
}

// Renumber keeps the jumps that can be undone on their events, when those have got other numbers.
func (p *Pane) Renumber(number func(int) int) {
	for i := range p.trail.jumps {
		from := &p.trail.jumps[i].from
		from.event = number(from.event)
	}
}

// arrive picks the cause to offer at a place. After the user comes back from one cause, arrive picks the next, so
// that a single key reaches them all.
func (t *trail) arrive(at place) (cause int) {
	if t.undone.from == at {
		cause = t.undone.cause + 1
	}
	t.undone = jump{}
	return cause
}

// causeStep is the index of the step that the key follows, or -1. The deciding step's cause comes first.
func causeStep(at pane.Moment, turn int) int {
	d := at.Decision
	if d == nil {
		return -1
	}
	var steps []int
	offer := func(i int) {
		cause := d.Trace[i].Cause
		sameCause := func(j int) bool { return d.Trace[j].Cause == cause }
		if cause.Number > 0 && cause != at.Event.ID() && !slices.ContainsFunc(steps, sameCause) {
			steps = append(steps, i)
		}
	}
	if i := deciding(d); i >= 0 {
		offer(i)
	}
	for i := range d.Trace {
		offer(i)
	}
	if len(steps) == 0 {
		return -1
	}
	return steps[turn%len(steps)]
}

func (p *Pane) followCause() tea.Cmd {
	i := causeStep(p.at, p.look.cause)
	if i < 0 {
		return pane.Toast("No step of this trace was settled by an earlier event")
	}
	step := p.at.Decision.Trace[i]
	ev := p.at.Session.At(step.Cause)
	if ev == nil {
		return pane.Toast(fmt.Sprintf("Event %s is not in this session", step.Cause))
	}
	p.trail.jumps = append(p.trail.jumps, jump{placeOf(p.at), p.look.cause})
	to := pane.SelectMsg{Event: ev.Position, Hook: p.culprit(step, ev)}
	return tea.Batch(
		pane.Toast(fmt.Sprintf("%s goes back to event %s · this one settled %s", backKey, p.at.Event.ID(),
			stepName(step))),
		func() tea.Msg { return to })
}

// culprit is the hook whose fire a step counted, or nil if the cause is the event itself.
func (p *Pane) culprit(step replay.Step, ev *sessions.Event) *replay.Hook {
	if step.Step == "max_fires" {
		return p.at.Decision.Hook
	}
	if step.Step != "fired_this_turn" && step.Step != "signals" || p.run == nil {
		return nil
	}
	for i, mark := range p.run.Marks(ev) {
		hook := p.run.Listeners(ev)[i]
		if mark.Kind == outcome.Fired && !hook.Standalone && (mark.Asked || step.Step == "signals") {
			return hook
		}
	}
	return nil
}

func (p *Pane) goBack() tea.Cmd {
	t := &p.trail
	if len(t.jumps) == 0 {
		return pane.Toast("There is no jump to undo: " + causeKey + " goes to the cause of a step")
	}
	t.jumps, t.undone = t.jumps[:len(t.jumps)-1], t.jumps[len(t.jumps)-1]
	to := pane.SelectMsg{Event: t.undone.from.event}
	if p.run != nil {
		hooks := p.run.Engine.Hooks()
		if i := slices.IndexFunc(hooks, func(h *replay.Hook) bool { return h.Name == t.undone.from.hook }); i >= 0 {
			to.Hook = hooks[i]
		}
	}
	return func() tea.Msg { return to }
}
