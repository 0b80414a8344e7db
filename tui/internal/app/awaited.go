package app

import "cmp"

// The methods in this file name what a key has to wait for, to end the words "Waiting for", or give "".

func (m *model) awaitHooks() string {
	return cmp.Or(when(m.ws.Session() == nil, "the transcript"), when(m.ws.Run() == nil, "the hooks to load"))
}

// awaitOpening lasts until the screen has settled on the event and the hook that it opens with.
func (m *model) awaitOpening() string {
	if awaited := m.awaitHooks(); awaited != "" {
		return awaited
	}
	seeking := m.selection.seeker.on
	if !m.started && m.ws.Reloading() && (seeking || m.config.Start.Hook != "") {
		return "the hooks to load"
	}
	return when(seeking && !m.ws.Run().Finished(), "the replay to find an event to open on")
}

// awaitPanes lasts until the panes show the selected event, whether or not it has been replayed.
func (m *model) awaitPanes() string {
	return when(m.presenter.preparing || m.decision.Building(), "this event to be shown")
}

// awaitDecision lasts until the panes show what was decided at the selected event.
func (m *model) awaitDecision() string {
	switch t, sooner := m.selection.target(), m.awaitOpening(); {
	case sooner != "" || t.event == nil:
		return sooner
	case t.run == nil:
		return "the replay to come to this event"
	case !m.presenter.current() && m.presenter.awaits(t):
		return "the run to end"
	}
	return m.awaitPanes()
}

// awaitRun is awaitDecision, and lasts as long as the selected script is being run at the selected event.
func (m *model) awaitRun() string {
	return cmp.Or(m.awaitDecision(), when(m.presenter.awaits(m.selection.target()), "the run to end"))
}

// awaitSource lasts until it is known what to edit. A mistake in a file will do, and so will an earlier replay that is
// still in view.
func (m *model) awaitSource() string {
	shown := m.presenter.shown
	inView := shown.run != nil && shown.event == m.timeline.Event()
	return when(!inView && m.ws.Broken() == nil, m.awaitDecision())
}

// awaitDecisionUnless is for a key that also cancels some work, which it must do at once.
func (m *model) awaitDecisionUnless(working bool) func() string {
	return func() string { return when(!working, m.awaitDecision()) }
}

// awaitJump lasts until it is known where a jump ends.
func (m *model) awaitJump(g goal, step int) string {
	sooner := m.awaitOpening()
	if sooner != "" || m.timeline.Event() == nil || m.ws.Run().Finished() {
		return sooner
	}
	found, _ := m.selection.find(g, step)
	unsure := step > 0 && found == nil || step < 0 && m.timeline.Event().Position-1 > m.ws.Run().Done()
	return when(unsure, "the replay to find such an event")
}

// awaitChange lasts until the comparison has found the next change, or has ended.
func (m *model) awaitChange(step int) string {
	if !m.ws.Comparing() || m.timeline.Event() == nil {
		return ""
	}
	_, found := m.ws.Run().NextChange(m.timeline.Event().Position, step)
	return when(!found, "the replays to be compared")
}
