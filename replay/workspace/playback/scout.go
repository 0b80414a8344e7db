package playback

import (
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// Scout returns the work of deciding one event far ahead of the run, or nil if the hooks allow no second replay. The
// work gives a run that has gone straight to that event. Its decisions there are those that r will come to, but it has
// no marks for other events, and needs no closing. Any goroutine may do the work, which gives nil once r is closed.
func (r *Run) Scout(ev *sessions.Event) func() *Run {
	twin := engine.Twin(r.Engine)
	if twin == nil {
		return nil
	}
	return func() *Run {
		scout, room := New(twin, r.events), new(engine.Room)
		scout.guests = r.guests // so that a guest that the user picks is the same hook in both runs
		for _, earlier := range r.events[:ev.Position-1] {
			if r.closed.Load() {
				return nil
			}
			engine.PassOver(twin, earlier, room)
		}
		result := engine.Skim(twin, ev, room)
		scout.guests.sign(result)
		for i := range result.Decisions {
			scout.marks = append(scout.marks, MarkOf(&result.Decisions[i]))
		}
		scout.ends = make([]uint32, ev.Position)
		scout.ends[ev.Position-1], scout.scouting = uint32(len(scout.marks)), true
		return scout
	}
}

// Scouting reports whether the run is from [Run.Scout].
func (r *Run) Scouting() bool { return r.scouting }
