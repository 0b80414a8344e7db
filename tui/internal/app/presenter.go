package app

import (
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

// A presenter keeps the panes up with the selection. Explaining an event can be slow, so it is done in a task.
type presenter struct {
	*window
	ws        *workspace.Workspace
	selection *selection
	preparing bool
	shown     target
	result    *replay.Result // of shown
}

// current reports whether the panes show the selection, and the replay has come to it.
func (p *presenter) current() bool { return p.shown.run != nil && p.shown == p.selection.target() }

// decided is the selected decision if the panes have caught up with it, and otherwise nil.
func (p *presenter) decided() *replay.Decision {
	if p.current() && p.shown.hook >= 0 {
		return &p.result.Decisions[p.shown.hook]
	}
	return nil
}

// awaits reports whether the target's command is being run.
func (p *presenter) awaits(t target) bool {
	job := p.ws.Job()
	return job != nil && job.Event == t.event && t.hook >= 0 && job.Hook == t.listener()
}

// refresh prepares the panes for the current target. One job runs at a time, so a held key skips the events that
// it has already passed, and never builds a queue.
func (p *presenter) refresh() {
	t := p.selection.target()
	if t.event != nil {
		p.ws.Scout(t.event)
	}
	if p.preparing || t == p.shown || t.event == nil {
		return
	}
	if (t.run == nil || p.awaits(t) && t.run != p.shown.run) && t.event == p.shown.event && p.shown.run != nil {
		return // the earlier replay stays in view, and keeps its scroll, until the new one has this to show
	}
	p.preparing = true
	at := pane.Moment{Session: p.ws.Session(), Event: t.event, Again: p.again(t)}
	if t.hook >= 0 {
		at.Aside = p.ws.Aside(t.listener(), t.event)
	}
	if t.event == p.shown.event && t.run == p.shown.run && t.revision == p.shown.revision {
		at.Result = p.result
	}
	p.Go(func() workspace.Step {
		if at.Result == nil && t.run != nil {
			at.Result = t.run.Explain(t.event)
		}
		show := p.prepare(t, at)
		return func() {
			p.preparing = false
			if t == p.selection.target() {
				p.shown, p.result = t, at.Result
				show()
			}
		}
	})
}

// showEarly has the earlier replay decide the shown event under the new choices, so that a flip or a switch shows at
// once however late in the session it is. The new replay's own result takes its place.
func (p *presenter) showEarly() {
	shown, awaited := p.shown, p.ws.Run()
	if shown.run == nil || shown.hook < 0 {
		return
	}
	at := pane.Moment{Session: p.ws.Session(), Event: shown.event, Again: true}
	p.Go(func() workspace.Step {
		at.Result = shown.run.Foresee(shown.event, awaited)
		if at.Result == nil {
			return nil
		}
		show := p.prepare(shown, at)
		return func() {
			if awaited == p.ws.Run() && shown == p.shown && shown.event == p.timeline.Event() {
				show()
			}
		}
	})
}

// prepare does the panes' slow work, off the UI goroutine. The function that it returns shows the result.
func (p *presenter) prepare(t target, at pane.Moment) (show func()) {
	if t.hook >= 0 {
		at.Decision = &at.Result.Decisions[t.hook]
	}
	var shows []func()
	for _, each := range p.panes {
		if follower, ok := each.(pane.Follower); ok {
			shows = append(shows, follower.Prepare(at))
		}
	}
	return func() {
		for _, show := range shows {
			show()
		}
	}
}

// again reports whether t is the hook and the event that are showing, as a later replay has them.
func (p *presenter) again(t target) bool {
	was := p.shown
	if t.event != was.event || t.run == was.run || t.hook < 0 || was.hook < 0 {
		return false
	}
	return was.listener() == t.listener() || successor(was.listener(), was.run, t.run) == t.listener()
}
