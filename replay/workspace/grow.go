package workspace

import (
	"time"

	"github.com/hooktui/hooktui/replay/workspace/follow"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
)

// growing is the state of following a live session. The reopened session is replayed out of sight, and then takes the
// current one's place in a single step.
type growing struct {
	polling bool
	next    *Growth // waits for Adopt
	retired func()  // closes what Adopt replaced, which the owner's tasks may still be reading
}

// renumbering reports whether events may be about to get other numbers.
func (g *growing) renumbering() bool {
	return g.polling || g.next != nil && g.next.Numbers.FirstMoved() > 0
}

func (g *growing) close() {
	if g.retired != nil {
		g.retired()
	}
	if g.next != nil {
		g.next.run.Close()
		g.next.Session.Close()
	}
}

// A Growth is a reopened session, with the choices that were made in the earlier one.
type Growth struct {
	follow.Update
	// Numbers gives the new number of each earlier event.
	Numbers follow.Numbers
	// Show is what the prepare function of [Workspace.Poll] returned.
	Show func()

	choices choices
	run     *playback.Run
	// A growth is out of date once the workspace has another run or revision than these.
	base     *playback.Run
	revision int
}

// moveChoices takes the choices from the earlier session into the new one. Its error is about the project, which the
// new session then lacks.
func (g *Growth) moveChoices(c Config, earlier *sessions.Session) (err error) {
	g.choices.renumber(g.Numbers)
	if g.Session.Root() != earlier.Root() && c.Project != nil {
		g.choices.given.Machine.Project, err = c.Project(g.Session)
	}
	return err
}

// CanGrow reports whether the session is a file that can be followed.
func (w *Workspace) CanGrow() bool { return w.config.Tail != nil }

// Incomplete reports whether a poll is due though the transcript has not grown: hooks that were reloaded listen to
// extra events that the session was opened without.
func (w *Workspace) Incomplete() bool { return w.CanGrow() && len(w.lacking()) > 0 }

// lacking lists the kinds of extra event that the hooks listen to and the session lacks.
func (w *Workspace) lacking() (names []string) {
	for _, h := range w.hooks.Hooks {
		for _, name := range h.Events {
			if w.session != nil && w.session.Lacks(name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// Polling reports whether a [Workspace.Poll] is under way.
func (w *Workspace) Polling() bool { return w.growing.polling }

// AtRest reports whether no work is under way that depends on the session staying the same.
func (w *Workspace) AtRest() bool {
	busy := w.Job() != nil || w.Asking() || w.Reloading() || w.Comparing() || w.reloader.brokenPython()
	return w.run != nil && w.run.Finished() && !busy
}

// Poll looks at the transcript, and replays it to the end if it has grown. The owner hears [Polled]. The task also
// calls prepare with the new session, for slow work of the owner's. Call Poll only while the workspace is at rest.
func (w *Workspace) Poll(prepare func(*sessions.Session) (show func())) {
	stale, earlier, hooks := w.growing.next, w.session, w.hooks
	w.growing.polling, w.growing.next = true, nil
	w.config.Tail.Include(w.lacking())
	g := &Growth{choices: w.choices.clone(), base: w.run, revision: w.Revision()}
	w.owner.Go(func() Step {
		start := time.Now()
		if stale == nil {
			g.Update = w.config.Tail.Poll()
		} else { // the session is still good, but its replay is not
			stale.run.Close()
			g.Update = stale.Update
		}
		if g.Session != nil && len(g.Session.Events()) == 0 && len(earlier.Events()) > 0 {
			g.Session.Close()
			g.Update = follow.Update{Notice: "the transcript has lost its messages; waiting for new ones"}
		}
		if g.Session != nil {
			g.Show = prepare(g.Session)
			g.replay(w.config, earlier, hooks)
		}
		polled := Polled{Grown: g.Session != nil, Notice: g.Notice, Cost: time.Since(start)}
		return func() {
			w.growing.polling = false
			if polled.Grown {
				w.growing.next = g
			}
			w.owner.Hear(polled)
		}
	})
}

func (g *Growth) replay(c Config, earlier *sessions.Session, hooks *HookSet) {
	g.Numbers = follow.Renumber(earlier.Events(), g.Session.Events())
	_ = g.moveChoices(c, earlier) // without a project, each trace says what went unchecked
	if moved := g.Numbers.FirstMoved(); moved > 0 && c.Runner != nil {
		c.Runner.Forget(moved) // or a yes for one event would run another's commands
	}
	g.run = c.newRun(g.Session, hooks, &g.choices)
	for !g.run.Finished() {
		g.run.Accept(g.run.Next()())
	}
}

// Adopt makes the session that the last poll found the current one. It returns nil if there is none, or if the hooks,
// the choices or the commands' results have changed since: the next poll then replays that session again.
func (w *Workspace) Adopt() *Growth {
	g, run, session := w.growing.next, w.run, w.session
	if g == nil || g.base != run || g.revision != w.Revision() {
		return nil
	}
	g.run.Inherit(run, g.Numbers.Of)
	w.session, w.choices, w.run = g.Session, g.choices, g.run
	w.growing.next = nil
	w.growing.retired = func() {
		run.Close()
		session.Close()
	}
	return g
}

// HasRetired reports whether a session that [Workspace.Adopt] replaced is still open.
func (w *Workspace) HasRetired() bool { return w.growing.retired != nil }

// CloseRetired closes that session and its replay. Call it once no task of the owner's is reading them.
func (w *Workspace) CloseRetired() {
	if w.HasRetired() {
		w.later(w.growing.retired)
		w.growing.retired = nil
	}
}
