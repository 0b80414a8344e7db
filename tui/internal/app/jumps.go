package app

import (
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
)

// A goal is what a jump looks for.
type goal struct {
	did     string // ends the sentence "Next event where a hook …"
	wanted  func(playback.Mark) bool
	anyHook bool // even while one is pinned
}

func acted(mark playback.Mark) bool {
	return mark.Kind >= outcome.Asked || mark.Disagrees || mark.Unseen
}

// The goals of the jump keys.
var (
	toHit     = goal{did: "asked, fired, failed or disagreed", wanted: acted, anyHook: true}
	toAsked   = goal{did: "sent the model a prompt", wanted: func(m playback.Mark) bool { return m.Asked }}
	toClipped = goal{did: "had its prompt or context clipped", wanted: func(m playback.Mark) bool { return m.Clipped }}
	toFired   = goal{did: "fired", wanted: endedAs(outcome.Fired)}
	toSkipped = goal{did: "was skipped", wanted: endedAs(outcome.Skipped)}
	toFailed  = goal{did: "ended in error or unknown", wanted: endedAs(outcome.Failed, outcome.Unknown)}
)

func endedAs(kinds ...outcome.Kind) func(playback.Mark) bool {
	return func(m playback.Mark) bool { return slices.Contains(kinds, m.Kind) }
}

// onlyHook is the one hook that a jump looks at, or nil if it looks at all.
func (s *selection) onlyHook(g goal) *replay.Hook {
	if g.anyHook {
		return nil
	}
	return s.pinned
}

func (s *selection) meets(g goal) func(*replay.Hook, playback.Mark) bool {
	only, filter := s.onlyHook(g), s.timeline.Filter()
	return func(hook *replay.Hook, mark playback.Mark) bool {
		return g.wanted(mark) && (only == nil || hook == only) && filter.Admits(hook, mark)
	}
}

// find gives the next event that the filter keeps and where a hook meets the goal, or the previous one if step is -1.
func (s *selection) find(g goal, step int) (*sessions.Event, *replay.Hook) {
	wanted := s.meets(g)
	ev, hook := s.ws.Run().Find(s.timeline.Event().Position, step, wanted)
	for ev != nil && !s.timeline.Keeps(ev) {
		ev, hook = s.ws.Run().Find(ev.Position, step, wanted)
	}
	return ev, hook
}

// jump goes to what [selection.find] gives.
func (s *selection) jump(g goal, step int) {
	if s.timeline.Event() == nil {
		return
	}
	ev, hook := s.find(g, step)
	if ev == nil {
		s.nowhere(g, step)
		return
	}
	s.visit(spot{event: ev.Position})
	if t := s.target(); t.hook < 0 || !s.meets(g)(t.listener(), t.run.Marks(ev)[t.hook]) {
		s.spot.hook = hook
	}
}

// nowhere says why a jump found nothing, and offers to undo what narrowed it.
func (s *selection) nowhere(g goal, step int) {
	which, who, only := "later", "a hook", s.onlyHook(g)
	if step < 0 {
		which = "earlier"
	}
	if only != nil {
		who = only.Name
	}
	switch none := "No " + which + " event where " + who + " " + g.did; {
	case s.timeline.Filter() != nil:
		s.offerEsc(none+" within the filter (esc ends it)", s.endFilter)
	case only != nil:
		s.offerEsc(none+" (esc unpins it)", s.unpin)
	default:
		s.toast = none
	}
}

func (s *selection) whyNoChange() string {
	return when(s.ws.Run() != nil && len(s.ws.Run().Changes()) == 0 && !s.ws.Comparing(), noChange)
}

const noChange = "No event has changed: flip a verdict (v) or edit a hook (o)"

// hopChange goes to the next event that the last flip, switch or reload changed, and round the ends.
func (s *selection) hopChange(step int) {
	from := s.timeline.Event()
	if from == nil || s.ws.Run() == nil {
		return
	}
	change, ok := s.ws.Run().NextChange(from.Position, step)
	all := s.ws.Run().Changes()
	switch {
	case len(all) == 0:
		s.toast = noChange
		return
	case !ok && step > 0:
		change = all[0]
	case !ok:
		change = all[len(all)-1]
	}
	s.visit(spot{change.Event, change.Hook})
	if change.What != "removed" {
		s.pinned = change.Hook
	}
	s.toast = change.Hook.Name + ": " + describeChange(change)
}

func describeChange(c playback.Change) string {
	switch c.What {
	case outcome.InFiles:
		return "what it writes changed"
	case "outcome":
		return fmt.Sprintf("was %s, now %s", c.Was, c.Now)
	case "added":
		return fmt.Sprintf("new here, %s", c.Now)
	case "removed":
		return fmt.Sprintf("was %s, now gone from this event", c.Was)
	}
	return "its " + c.What + " changed"
}
