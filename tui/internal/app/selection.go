package app

import (
	"cmp"
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/query"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

// A selection is the choice of hook, and the ways to move it. The choice of event is the timeline's cursor.
type selection struct {
	*window
	ws     *workspace.Workspace
	pinned *replay.Hook // the user's choice, shown wherever it listens
	spot   spot
	seeker seeker
}

// A spot is the hook that a jump or a search came for. That hook shows at that event, and is not pinned.
type spot struct {
	event int
	hook  *replay.Hook
}

// A target says what the panes should show.
type target struct {
	event    *sessions.Event
	run      *playback.Run // nil until the replay has come to the event
	hook     int           // among the event's listeners; -1 if there are none
	revision int
}

// listener is the hook of a target that has one.
func (t target) listener() *replay.Hook { return t.run.Listeners(t.event)[t.hook] }

const noEvents = "This session has no events"

// whyNoHook tells the user why a target has no hook.
func (t target) whyNoHook() string {
	switch {
	case t.event == nil:
		return noEvents
	case t.run == nil:
		return "The replay has not come this far yet"
	}
	return "No hook listens to " + t.event.Name
}

// successor is the hook of a later run that a hook of an earlier run became, or nil.
func successor(hook *replay.Hook, earlier, later *playback.Run) *replay.Hook {
	return replay.Pair(earlier.Engine.Hooks(), later.Engine.Hooks())[hook]
}

// touched notes that the user has pressed a key or used the mouse.
func (s *selection) touched() { s.toast, s.seeker.on = "", false }

func (s *selection) unpin() {
	s.toast, s.pinned = "Unpinned: each event shows its most notable hook, and jumps look at all hooks", nil
}

func (s *selection) target() target {
	t := target{event: s.timeline.Event(), hook: -1, revision: s.ws.Revision()}
	if t.event == nil {
		return t
	}
	run := s.ws.RunAt(t.event)
	if run == nil {
		return t
	}
	if s.ws.HookSet().Pending && s.ws.Reloading() && len(run.Listeners(t.event)) == 0 {
		return t // a hook that is still being imported may listen to it
	}
	t.run = run
	t.hook = s.chosenHook(t)
	if t.hook < 0 {
		t.hook = mostNotable(run.Marks(t.event))
	}
	return t
}

// hook is the selected hook. At an event where none listens, it is the pinned one or nil.
func (s *selection) hook() *replay.Hook {
	if t := s.target(); t.hook >= 0 {
		return t.listener()
	}
	return s.pinned
}

// chosenHook is the index among an event's listeners of the hook to show, or -1 if nothing has chosen one.
// A spot comes first, then the pin unless the filter prefers another hook.
func (s *selection) chosenHook(t target) int {
	hooks := t.run.Listeners(t.event)
	if s.spot.event == t.event.Position && slices.Contains(hooks, s.spot.hook) {
		return slices.Index(hooks, s.spot.hook)
	}
	filter, pinned := s.timeline.Filter(), slices.Index(hooks, s.pinned)
	if pinned >= 0 && filter.Admits(s.pinned, t.run.Marks(t.event)[pinned]) {
		return pinned
	}
	if i := filter.Hook(t.event, t.run); i >= 0 {
		return i
	}
	return pinned
}

// mostNotable is the index of the first mark that none outdoes, or -1.
func mostNotable(marks []playback.Mark) int {
	best := -1
	for i, mark := range marks {
		if best < 0 || mark.Weight() > marks[best].Weight() {
			best = i
		}
	}
	return best
}

func (s *selection) visit(at spot) {
	s.timeline.Select(at.event)
	s.spot = at
}

// visitMatch goes to a search's match, and shows the pinned hook if it listens there. Otherwise a match that is in no
// hook shows the most notable, unless the filter's hook matched.
func (s *selection) visitMatch(match query.Match) {
	s.visit(spot{match.Event, match.Hook})
	switch t := s.target(); {
	case t.hook < 0:
	case slices.Contains(t.run.Listeners(t.event), s.pinned):
		s.spot.hook = s.pinned
	case match.Hook == nil && t.run.Marks(t.event)[t.hook].Unmatched:
		s.spot.hook = t.run.Listeners(t.event)[mostNotable(t.run.Marks(t.event))]
	}
}

func (s *selection) selectAt(msg pane.SelectMsg) {
	if msg.Event < 1 || msg.Event > len(s.ws.Session().Events()) {
		s.toast = "This session does not hold that event"
		return
	}
	s.visit(spot{msg.Event, msg.Hook})
	s.pinned = cmp.Or(msg.Hook, s.pinned)
}

// stepHook pins the next hook that listens to the event, or the previous one if step is -1.
func (s *selection) stepHook(step int) {
	t := s.target()
	switch {
	case t.event == nil:
		return
	case t.hook < 0:
		s.toast = t.whyNoHook()
		return
	}
	hooks, order := t.run.Listeners(t.event), playback.Order(t.run.Marks(t.event))
	s.pinned = hooks[order[(slices.Index(order, t.hook)+step+len(order))%len(order)]]
	s.spot = spot{t.event.Position, s.pinned}
	if len(hooks) == 1 {
		s.toast = "No other hook listens to " + t.event.Name
	}
}
