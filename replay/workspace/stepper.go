package workspace

import (
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/workspace/follow"
	"github.com/hooktui/hooktui/sessions"
)

// A stepper is the state of a replay that goes only as far as it is asked to.
type stepper struct {
	seen   int // how many events the engine has passed
	notify func(text string)
	said   map[string]bool // a follower may pass an event twice
}

// Open makes a workspace without an owner, for a command that prints. Its replay has not begun. Notify is given the
// notices about the hooks, and later each --fire or --pass that had no effect. Close the workspace after an error too.
func Open(c Config, s *sessions.Session, notify func(text string)) (*Workspace, error) {
	c.Hooks = c.Hooks.fitted(s)
	w := New(c, nil)
	w.session, w.notices = s, c.Hooks.notices(s)
	w.stepper = stepper{notify: notify, said: map[string]bool{}}
	for _, text := range w.notices {
		notify(text)
	}
	o, err := c.options(s)
	if err == nil {
		w.Reset(o)
	}
	return w, err
}

func (w *Workspace) rewind() {
	w.run.Close()
	w.run, w.stepper.seen = w.config.newRun(w.session, w.hooks, &w.choices), 0
}

// Decide replays the session up to an event, and that event in full. Events cost least in their own order: going
// back starts the replay again. Decide is for a workspace from [Open].
func (w *Workspace) Decide(ev *sessions.Event) *replay.Result {
	if ev.Position <= w.stepper.seen {
		w.rewind()
	}
	w.PassTo(ev.Position - 1)
	return w.decideNext()
}

// PassTo replays the events up to the one at that position, for the sake of what they leave behind.
func (w *Workspace) PassTo(position int) {
	for room := new(engine.Room); w.stepper.seen < position; {
		ev := w.session.Events()[w.stepper.seen]
		if w.flippedAt(ev) {
			w.decideNext() // only a full decision says why a hook stopped
		} else {
			engine.PassOver(w.run.Engine, ev, room)
			w.stepper.seen++
		}
	}
}

func (w *Workspace) flippedAt(ev *sessions.Event) bool {
	for at := range w.choices.flips {
		if w.choices.events[at.event] == ev.Position {
			return true
		}
	}
	return false
}

// decideNext decides the next event in full, and tells of each verdict that was set there and not used.
func (w *Workspace) decideNext() *replay.Result {
	s := &w.stepper
	result := w.run.Engine.Replay(w.session.Events()[s.seen])
	s.seen++
	for _, d := range result.Decisions {
		choice := replay.Choice{Hook: d.Hook.Name, Event: s.seen}
		fires, flipped := w.run.Engine.Options().Verdicts.Chosen[choice]
		if !flipped || d.Verdict != nil {
			continue
		}
		idle := outcome.Idle(d.Hook.Name, result.Event.ID(), fires, string(d.Reason))
		text := strings.TrimSuffix(idle+": "+d.Detail, ": ")
		if !s.said[text] {
			s.said[text] = true
			s.notify(text)
		}
	}
	return result
}

// CatchUp is [Workspace.Poll] and [Workspace.Adopt] at once, for a workspace from [Open]. If the update has a session,
// that is now the workspace's, and the earlier one is closed.
func (w *Workspace) CatchUp() (follow.Update, error) {
	g, earlier := Growth{Update: w.config.Tail.Poll(), choices: w.choices}, w.session
	if g.Session == nil {
		return g.Update, nil
	}
	defer earlier.Close()
	if len(w.choices.events) > 0 { // matching the events is slow in a long session
		g.Numbers = follow.Renumber(earlier.Events(), g.Session.Events())
	}
	err := g.moveChoices(w.config, earlier)
	w.session, w.choices = g.Session, g.choices
	w.rewind()
	return g.Update, err
}
