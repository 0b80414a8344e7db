package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/tui/internal/overlays/sheet"
	"github.com/hooktui/hooktui/tui/internal/panes/decision"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
)

// tickEvery is how often a run is drawn again. One that ends before its first tick is never drawn as running.
const tickEvery = 120 * time.Millisecond

// A loop runs the selected script, and runs it again when it is saved.
type loop struct {
	*window
	ws        *workspace.Workspace
	selection *selection
	presenter *presenter
	mouse     *mouse
	sleep     func(time.Duration) // nil in tests, which call tick themselves

	agreed map[string]bool   // the commands that have had a yes
	drafts map[string]string // the edited payloads as they were saved, by the ids of their events

	last    settings.Request // the latest run at one event, which a save repeats
	swept   *replay.Hook     // the hook that was run at every event, which a save repeats too
	saved   bool             // a save began the job
	ticking bool
	drawn   *workspace.Job // has had a tick
}

// hasRun reports whether a run that has ended is on show.
func (l *loop) hasRun() bool {
	d := l.presenter.decided()
	return l.ws.Job() == nil && d != nil && (d.Run != nil || l.aside() != nil)
}

// refusal says why a hook cannot be run at its event, or is "".
func (l *loop) refusal(t target) string {
	if t.hook < 0 {
		return t.whyNoHook()
	}
	why, mark := l.neverRuns(t.listener()), t.run.Marks(t.event)[t.hook]
	if why == "" && mark.Kind == outcome.Skipped {
		return fmt.Sprintf("The client would not run this hook here (%s): h and l choose another", mark.Reason)
	}
	return why
}

func (l *loop) neverRuns(hook *replay.Hook) string {
	switch _, hasRunner := l.ws.Sandbox(); {
	case playback.IsGuest(hook):
		return onlyRecorded
	case hook.Kind != "command":
		return "Only a command hook can be run, and this one is of kind " + hook.Kind
	case !hasRunner || !settings.CanRun(hook):
		return "A bundle's own command is never run: name your hooks with --hooks"
	}
	return ""
}

// request is the selected hook at the selected event, with the payload that is on show. If it cannot be run, the
// toast says why.
func (l *loop) request() (q settings.Request, ok bool) {
	t := l.selection.target()
	l.toast = l.refusal(t)
	if l.ws.Job() != nil {
		l.toast = "A run is under way: esc cancels it"
	}
	if l.toast != "" {
		return q, false
	}
	q = settings.Request{Hook: t.listener(), Event: t.event}
	if a := l.aside(); a != nil {
		q.Payload = a.Payload
	}
	return q, true
}

// aside is the run on show, if that had another payload or was traced.
func (l *loop) aside() *workspace.Aside { return l.ws.Aside(l.selection.hook(), l.timeline.Event()) }

// cancels reports whether the key that runs would only cancel. At another script, it runs that one in the job's place.
func (l *loop) cancels() bool {
	job, t := l.ws.Job(), l.selection.target()
	return job != nil && (job.Event == nil || l.presenter.awaits(t) || l.refusal(t) != "")
}

func (l *loop) run() {
	done := l.cancels()
	l.ws.CancelJob()
	if done {
		return
	}
	if q, ok := l.request(); ok {
		q.Payload = ""
		l.start(q)
	}
}

func (l *loop) trace() {
	q, ok := l.request()
	switch a := l.aside(); {
	case !ok:
	case a != nil && a.Trace && a.Payload == "":
		l.leaveAside()
	default:
		q.Trace = a == nil || !a.Trace
		l.start(q)
	}
}

func (l *loop) leaveAside() {
	l.ws.DropAside()
	l.last.Payload, l.last.Trace = "", false
}

func (l *loop) sweep() {
	switch t := l.selection.target(); {
	case l.ws.Job() != nil:
		l.ws.CancelJob()
	case t.hook < 0:
		l.toast = t.whyNoHook()
	case l.neverRuns(t.listener()) != "":
		l.toast = l.neverRuns(t.listener())
	default:
		l.start(settings.Request{Hook: t.listener()})
	}
}

// start begins a job that the user asked for with a key.
func (l *loop) start(q settings.Request) {
	l.withYes(q.Hook, func() {
		l.selection.pinned, l.saved = q.Hook, false
		if q.Event == nil {
			l.swept = q.Hook
			l.leaveAside()
		} else {
			l.last = q
			l.showDecision(q.Trace)
			l.decision.ShowRun()
		}
		l.ws.Start(q)
	})
}

// withYes goes ahead at once, unless the command is less than fully confined, gets its input from someone else's
// session, and has had no yes.
func (l *loop) withYes(hook *replay.Hook, do func()) {
	if !l.ws.NeedsYes() || l.agreed[hook.Summary] {
		do()
		return
	}
	mode, _ := l.ws.Sandbox()
	lead := fmt.Sprintf("This session is not among your own, and it picks the command's files and input. "+
		"With --sandbox %s, the command is not fully confined:", mode)
	l.interrupt(sheet.Confirm("Run this command?", lead, []string{hook.Summary}, "run", asCmd(func() {
		l.agreed[hook.Summary] = true
		do()
	})))
}

// reloaded repeats the runs of the earlier hooks: first at the selected event, then at every event.
func (l *loop) reloaded(earlier *playback.Run) {
	hook := l.selection.pinned
	l.last.Hook, l.swept = successor(l.last.Hook, earlier, l.ws.Run()), successor(l.swept, earlier, l.ws.Run())
	l.saved = true
	if l.last.Event != l.timeline.Event() {
		l.last = settings.Request{Hook: l.last.Hook, Event: l.timeline.Event()}
	}
	if hook != nil && hook == l.last.Hook && settings.Starts(l.ws.HookSet().Hooks, hook, l.last.Event) {
		l.repeat(l.last)
	} else {
		l.repeat(settings.Request{Hook: l.swept})
	}
}

func (l *loop) repeat(q settings.Request) {
	if q.Hook != nil {
		l.withYes(q.Hook, func() { l.ws.Repeat(q) })
	}
}

// ran says how a job ended, where the panes do not show it.
func (l *loop) ran(news workspace.Ran) {
	job := news.Job
	if job.Event == nil && news.Err != nil {
		l.swept = nil
	}
	switch {
	case errors.Is(news.Err, context.Canceled) && job.Event == nil:
		l.toast = fmt.Sprintf("Cancelled after %d of %s", job.Done, display.Count(job.Total, "run"))
	case errors.Is(news.Err, context.Canceled):
		l.toast = "Cancelled: the command was ended, and nothing of it is kept"
	case news.Err != nil:
		l.fail(news.Err)
	case l.saved && job.Event != nil && l.swept != nil:
		l.repeat(settings.Request{Hook: l.swept})
	case l.saved && job.Event != nil:
		l.toast = "Saved, so it ran again here. " + keymap.SweepKey + " runs it at every event"
	case !l.saved && job.Event == nil:
		l.toast = sweepSummary(job)
	}
}

func sweepSummary(job *workspace.Job) string {
	ran := "Ran at " + display.Count(job.Total, "event")
	switch {
	case job.Total == 0:
		return "The client would run this hook at no event of this session"
	case job.Differing == 0:
		return ran + ", and none differs from the record. A save runs all again"
	}
	return fmt.Sprintf("%s, %d unlike the record (%s): n goes there. A save runs all again",
		ran, job.Differing, signs.Disagrees)
}

func (l *loop) fail(err error) {
	title := "The command could not be run"
	if _, ok := errors.AsType[*sandbox.UnavailableError](err); ok {
		title = "No sandbox, so nothing was run"
	}
	l.interrupt(sheet.Message(title, err.Error()))
}

// refresh shows a job that is running at the selection, and keeps its timer going. It also takes up a run that
// --run-commands made, so that a save repeats that too.
func (l *loop) refresh() {
	job, d := l.ws.Job(), l.presenter.decided()
	var live *decision.Live
	if job != nil && job == l.drawn && l.presenter.awaits(l.selection.target()) {
		mode, _ := l.ws.Sandbox()
		live = &decision.Live{Hook: job.Hook, Mode: mode, Elapsed: time.Since(job.Began), Output: job.Output.String()}
	}
	l.decision.ShowLive(live)
	if job == nil && d != nil && d.Run != nil && d.Hook != l.last.Hook {
		l.last = settings.Request{Hook: d.Hook, Event: l.timeline.Event()}
		l.ws.WatchScripts(d.Hook)
	}
	if job != nil && !l.ticking && l.sleep != nil {
		l.ticking = true
		l.Go(func() workspace.Step {
			l.sleep(tickEvery)
			return func() { l.tick(job) }
		})
	}
}

func (l *loop) tick(job *workspace.Job) { l.ticking, l.drawn = false, job }
