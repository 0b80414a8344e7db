package app

import (
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
)

// seekReach is how many events past the first where a hook acted are still weighed, so that the screen of a long
// session settles at once.
const seekReach = 500

// A seeker looks for the most telling event to open on, as the replay comes in.
type seeker struct {
	on    bool // no key has been pressed, so the screen may still move
	best  int  // the greatest worth so far
	until int  // the last event to weigh, once a hook has acted
}

// worth says how telling it is to open on a mark, or is 0 if the hook did not act. An edit or a reply to a stop
// counts for more, since it has a diff to show.
func worth(ev *sessions.Event, mark playback.Mark) int {
	if !acted(mark) {
		return 0
	}
	points := 1
	switch {
	case mark.Deed == playback.Blocked || mark.Disagrees:
		points = 7
	case mark.Deed != playback.NoDeed && mark.Clipped:
		points = 6
	case mark.Deed >= playback.Rewrote:
		points = 4
	case mark.Deed != playback.NoDeed || mark.Clipped:
		points = 2
	}
	if ev.Path() != "" || sessions.IsStop(ev.Name) && mark.Deed != playback.NoDeed {
		points += 2
	}
	return points
}

// seek weighs the replayed events after the first from, and moves to the most telling so far. With a pinned hook, it
// moves to where that one first acted.
func (s *selection) seek(from int) {
	if s.ws.HookSet().Pending {
		return // the hooks that are still to come may have more to show
	}
	run, pinned := s.ws.Run(), s.pinned
	for i := from; i < run.Done() && s.seeker.on; i++ {
		ev := run.Events()[i]
		for j, mark := range run.Marks(ev) {
			points := worth(ev, mark)
			if points <= s.seeker.best || pinned != nil && run.Listeners(ev)[j] != pinned {
				continue
			}
			if s.seeker.best == 0 {
				s.seeker.until = i + seekReach
			}
			s.seeker.best, s.seeker.on = points, pinned == nil
			s.timeline.Select(i + 1)
		}
		s.seeker.on = s.seeker.on && (s.seeker.best == 0 || i < s.seeker.until)
	}
	if s.seeker.on && pinned != nil && run.Finished() {
		s.seekNearest(pinned)
	}
	if s.seeker.on && pinned == nil && s.seeker.best == 0 && run.Finished() {
		s.seekMatched()
	}
}

// seekNearest is for a hook that never acted. It moves to the first event where the hook was not skipped, or failing
// that to one that it listens to.
func (s *selection) seekNearest(pinned *replay.Hook) {
	run := s.ws.Run()
	first, _ := run.Find(0, 1, func(hook *replay.Hook, mark playback.Mark) bool {
		return hook == pinned && mark.Kind != outcome.Skipped
	})
	if first != nil {
		s.timeline.Select(first.Position)
		return
	}
	first, _ = run.Find(0, 1, func(hook *replay.Hook, _ playback.Mark) bool { return hook == pinned })
	if first == nil {
		s.toast = pinned.Name + " listens to no event of this session"
		return
	}
	s.toast = pinned.Name + " was skipped at every event of this session"
	if !pinned.Listens(s.timeline.Event().Name) {
		s.timeline.Select(first.Position)
	}
}

// seekMatched leaves an event that no hook matches for the first that one does.
func (s *selection) seekMatched() {
	run, ev := s.ws.Run(), s.timeline.Event()
	matched := func(mark playback.Mark) bool { return !mark.Unmatched }
	if ev == nil || slices.ContainsFunc(run.Marks(ev), matched) {
		return
	}
	first, _ := run.Find(0, 1, func(_ *replay.Hook, mark playback.Mark) bool { return matched(mark) })
	if first != nil {
		s.timeline.Select(first.Position)
	}
}
