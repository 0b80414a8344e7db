package settings

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// Runner runs command hooks in a sandbox, on a copy of the project as it was. Give it to an engine as Machine.Commands.
// It is safe for concurrent use.
//
// In a replay, a command runs when an engine comes to an event that [Runner.Allow] has named, and once only: the trial
// is kept, for any engine. What those commands write outside the project carries on from event to event.
// [Runner.Try] runs one command apart from that.
type Runner struct {
	mode   sandbox.Mode
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex
	scene   Scene
	allowed map[int][]*replay.Hook
	trials  map[runKey]*Trial

	inTurn, alone venue
}

type runKey struct {
	hook  *replay.Hook
	event int
}

// Scene is what commands run on.
type Scene struct {
	// Session is nil for today's project.
	Session *sessions.Session
	// Project may be nil. The copy then has only the hooks' files, and what the session shows.
	Project *replay.Project
	// Hooks are all that are loaded. The copy has their files as they are today.
	Hooks []*replay.Hook
}

// NewRunner makes a runner that allows nothing yet. Call [Runner.Use] before anything runs.
func NewRunner(mode sandbox.Mode) *Runner {
	r := &Runner{mode: mode, allowed: map[int][]*replay.Hook{}, trials: map[runKey]*Trial{}}
	r.ctx, r.cancel = context.WithCancel(context.Background())
	return r
}

// Mode is how much the runner confines.
func (r *Runner) Mode() sandbox.Mode { return r.mode }

// Use sets the scene of later runs. It copies nothing yet.
func (r *Runner) Use(scene Scene) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.scene = scene
}

// Allow lets the commands of those hooks run at the events. It runs nothing itself: decide or explain them next.
func (r *Runner) Allow(hooks []*replay.Hook, events ...*sessions.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, ev := range events {
		if earlier := r.allowed[ev.Position]; earlier != nil {
			r.allowed[ev.Position] = slices.Concat(earlier, hooks)
		} else {
			r.allowed[ev.Position] = hooks
		}
	}
}

// Keep makes a trial the one that engines show for its hook and event, in place of any earlier one.
func (r *Runner) Keep(t *Trial) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.trials[runKey{t.Hook, t.Event.Position}] = t
}

// Forget takes back what was allowed, and drops the trials, from the event at that position on. Call it when a reopened
// session gives those positions to other events.
func (r *Runner) Forget(from int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.allowed, func(event int, _ []*replay.Hook) bool { return event >= from })
	maps.DeleteFunc(r.trials, func(key runKey, _ *Trial) bool { return key.event >= from })
}

// Close ends the commands that are running, lets no other start, and removes the copies. Call it before closing an
// engine that may be at work.
func (r *Runner) Close() error {
	r.cancel()
	return errors.Join(r.inTurn.close(), r.alone.close())
}

// Runnable lists the command hooks among hooks that the client would certainly start at an event.
func Runnable(hooks []*replay.Hook, ev *sessions.Event) (runnable []*replay.Hook) {
	for _, hook := range hooks {
		h := handlerOf(hook)
		if h.canRun() && h.Event == ev.Name && h.starts(ev) == replay.Yes &&
			h.twin(hooks, ev) == nil {
			runnable = append(runnable, hook)
		}
	}
	return runnable
}

// Starts reports whether one of the hooks is [Runnable] at an event.
func Starts(hooks []*replay.Hook, hook *replay.Hook, ev *sessions.Event) bool {
	return slices.Contains(hook.Events, ev.Name) && slices.Contains(Runnable(hooks, ev), hook)
}

// canRun may be called on nil, for a hook that is of another kind.
func (h *handler) canRun() bool { return h != nil && h.Kind == protocol.KindCommand && !h.inert }

// Planned is a command that would run.
type Planned struct {
	Hook *replay.Hook
	// Command is the whole command, as written.
	Command string
	Runs    int
}

// Plan lists the commands among hooks that would run if those events were allowed. It leaves out runs that are kept.
func (r *Runner) Plan(hooks []*replay.Hook, events ...*sessions.Event) (plan []Planned) {
	runs := map[*replay.Hook]int{}
	for _, ev := range events {
		for _, hook := range Runnable(hooks, ev) {
			if r.kept(hook, ev) == nil {
				runs[hook]++
			}
		}
	}
	for _, hook := range hooks {
		if runs[hook] > 0 {
			plan = append(plan, Planned{hook, handlerOf(hook).shown(), runs[hook]})
		}
	}
	return plan
}

// kept may be called on a nil runner.
func (r *Runner) kept(hook *replay.Hook, ev *sessions.Event) *Trial {
	if r == nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.trials[runKey{hook, ev.Position}]
}

// Prepare runs what is allowed at an event and has not run yet. An engine calls it before it takes its lock.
func (r *Runner) Prepare(ev *sessions.Event, listeners []*replay.Hook) {
	r.mu.Lock()
	allowed, scene := r.allowed[ev.Position], r.scene
	clean := ev.Position > 1 && r.allowed[ev.Position-1] == nil
	r.mu.Unlock()
	if allowed == nil {
		return
	}
	for _, hook := range Runnable(listeners, ev) {
		if !slices.Contains(allowed, hook) || r.kept(hook, ev) != nil {
			continue
		}
		r.inTurn.Lock()
		if r.kept(hook, ev) == nil { // another engine may have come first
			t := r.run(r.ctx, &r.inTurn, scene, Request{Hook: hook, Event: ev})
			if t.Run != nil {
				t.Run.Clean = clean
			}
			r.Keep(t)
		}
		r.inTurn.Unlock()
	}
}

func notRun(why string) error { return &contexts.UnknownError{Reason: contexts.NotRun, Why: why} }

// trialAt is the run of the handler's command at the scope's event. Its Err is never nil if there was none.
func (h *handler) trialAt(s *engine.Scope) *Trial {
	r, _ := s.Commands().(*Runner)
	switch t := cmp.Or(r.kept(s.Hook(), s.Event), h.sent.trial(s.Hook(), s.Event)); {
	case t != nil:
		return t
	case h.Kind != protocol.KindCommand:
		return &Trial{Err: notRun("a replay never calls an " + h.Kind + " hook")}
	case s.Uncertain():
		return &Trial{Err: notRun("it is not certain that the client would run it")}
	}
	return &Trial{Err: notRun("commands run only when asked (--run-commands)")}
}
