package app

import (
	"slices"
	"strings"
	"time"

	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/replay/workspace/follow"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/panes/timeline"
)

// A follower has the workspace poll a live session, and shows the grown one at a moment when that disturbs nothing.
type follower struct {
	*window
	ws        *workspace.Workspace
	presenter *presenter
	finder    *finder
	on        bool
	sleep     func(time.Duration) // nil in tests, which call poll themselves
	asleep    bool
	cost      time.Duration // of the last poll, with its replay
}

func (f *follower) whyNot() string {
	return when(!f.ws.CanGrow(), "This session is no transcript file, so it cannot grow")
}

func (f *follower) toggle() {
	if f.on {
		f.on, f.toast = false, "No longer following"
	} else {
		f.on, f.toast = true, "Following. On the last event (G), the cursor keeps to the end"
	}
}

// due reports whether the session is to be read again.
func (f *follower) due() bool { return f.on || f.ws.Incomplete() }

// schedule arranges for the next poll, unless one is on its way.
func (f *follower) schedule() {
	if !f.due() && !f.ws.HasRetired() || f.asleep || f.ws.Polling() || f.sleep == nil {
		return
	}
	delay := follow.Delay(f.cost)
	f.asleep, f.cost = true, 0
	f.Go(func() workspace.Step {
		f.sleep(delay)
		return f.poll
	})
}

// atRest reports whether nothing on the screen or under way depends on the session staying the same.
func (f *follower) atRest() bool {
	return f.ws.AtRest() && f.top() == nil && !f.finder.busy() && len(f.typeahead.strokes) == 0
}

func (f *follower) poll() {
	f.asleep = false
	if !f.atRest() || f.presenter.preparing {
		return
	}
	f.ws.CloseRetired()
	if !f.due() || f.adopt() {
		return
	}
	f.ws.Poll(func(s *sessions.Session) func() {
		rows := timeline.NewRows(s)
		return func() { f.timeline.SetRows(rows) }
	})
}

func (f *follower) polled(news workspace.Polled) {
	f.cost = news.Cost
	if !news.Grown {
		f.announce(news.Notice)
	} else if f.due() && f.atRest() {
		f.adopt()
	}
}

// adopt shows the grown session if one is waiting, and reports whether it did. The cursor stays on its event, or at
// the end if it was there.
func (f *follower) adopt() bool {
	earlier := f.ws.Session().Events()
	g := f.ws.Adopt()
	if g == nil {
		return false
	}
	at := 0
	if ev := f.timeline.Event(); ev != nil {
		at = ev.Position
	}
	atEnd := !slices.ContainsFunc(earlier[at:], f.timeline.Keeps)
	f.announce(g.Notice)
	f.timeline.SetRun(f.ws.Run())
	g.Show()
	f.decision.Renumber(g.Numbers.Near)
	if atEnd {
		f.timeline.Settle(len(g.Session.Events()))
	} else if now := g.Numbers.Near(at); now != at {
		f.timeline.Select(now)
	}
	if shown := &f.presenter.shown; shown.event != nil {
		if now := g.Numbers.Of(shown.event.Position); now > 0 {
			shown.event = g.Session.Events()[now-1] // so that the panes keep their scroll
		}
	}
	return true
}

// announce shows a notice, if there is one, with a capital letter.
func (f *follower) announce(notice string) {
	if notice != "" {
		f.toast = strings.ToUpper(notice[:1]) + notice[1:]
	}
}
