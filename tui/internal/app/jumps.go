package app

import (
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/workspace/playback"
)

// A goal is what a jump looks for.
type goal struct {
	did     string // ends the sentence "Next event where a hook …"
	wanted  func(playback.Mark) bool
	anyHook bool // even while one is pinned
}

func acted(mark playback.Mark) bool { return mark.Kind >= outcome.Asked || mark.Disagrees }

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

// jump goes to the next event that the filter keeps and where a hook meets the goal, or to the previous one if step
// is -1.
func (s *selection) jump(g goal, step int) {
	from, pinned, filter := s.timeline.Event(), s.pinned, s.timeline.Filter()
	if from == nil || s.ws.Run() == nil {
		return
	}
	if g.anyHook {
		pinned = nil
	}
	wanted := func(hook *replay.Hook, mark playback.Mark) bool {
		return g.wanted(mark) && (pinned == nil || hook == pinned) && filter.Admits(hook, mark)
	}
	ev, hook := s.ws.Run().Find(from.Position, step, wanted)
	for ev != nil && !s.timeline.Keeps(ev) {
		ev, hook = s.ws.Run().Find(ev.Position, step, wanted)
	}
	if ev == nil {
		s.toast = s.nowhere(g, step, pinned)
		return
	}
	s.visit(spot{event: ev.Position})
	if t := s.target(); t.hook < 0 || !wanted(t.listener(), t.run.Marks(ev)[t.hook]) {
		s.spot.hook = hook
	}
}

// nowhere says why a jump found nothing.
func (s *selection) nowhere(g goal, step int, pinned *replay.Hook) string {
	which, who, note := "later", "a hook", ""
	if step < 0 {
		which = "earlier"
	}
	if pinned != nil {
		who, note = pinned.Name, " (esc unpins it)"
	}
	if s.timeline.Filter() != nil {
		note = " within the filter (esc ends it)"
	}
	if !s.ws.Run().Finished() && (step > 0 || s.timeline.Event().Position > s.ws.Run().Done()) {
		return "None so far: the replay is still running"
	}
	return "No " + which + " event where " + who + " " + g.did + note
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
	if !ok && s.ws.Comparing() {
		s.toast = "None so far: the replays are still being compared"
		return
	}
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
