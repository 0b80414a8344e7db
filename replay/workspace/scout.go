package workspace

import (
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
)

// scoutLead is how many events ahead of the replay one must be for a scout to be worth sending.
const scoutLead = 1000

// scouting is the latest attempt to decide one event before the replay comes to it.
type scouting struct {
	of    *playback.Run
	event *sessions.Event
	busy  bool
	found *playback.Run
}

// RunAt is a replay that has decided the event: the current one, or else one that [Workspace.Scout] sent ahead of it.
// It is nil if there is none yet.
func (w *Workspace) RunAt(ev *sessions.Event) *playback.Run {
	switch {
	case w.run != nil && ev.Position <= w.run.Done():
		return w.run
	case w.scouting.of == w.run && w.scouting.event == ev:
		return w.scouting.found
	}
	return nil
}

// Scout has an event decided at once if the replay is still far from it, as when a long session is opened at its end.
// Call it as often as you like: one scout is under way at a time.
func (w *Workspace) Scout(ev *sessions.Event) {
	s := &w.scouting
	if w.run == nil || w.run.Finished() {
		*s = scouting{busy: s.busy}
		return
	}
	sent := s.of == w.run && s.event == ev
	if sent || s.busy || ev.Position < w.run.Done()+scoutLead || w.hooks.Pending || w.Job() != nil {
		return
	}
	*s = scouting{of: w.run, event: ev}
	if work := w.run.Scout(ev); work != nil {
		s.busy = true
		w.owner.Go(func() Step {
			found := work()
			return func() { s.busy, s.found = false, found }
		})
	}
}
