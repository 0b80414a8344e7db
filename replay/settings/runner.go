package settings

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// Runner runs the command hooks that were loaded with it, at the events of one session that it is told to allow. A
// command runs when an engine decides such an event, and once only: the result is kept, for any engine. It is safe for
// concurrent use.
type Runner struct {
	dir    string
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex
	hooks   []*replay.Hook
	allowed map[int][]*replay.Hook

	running sync.Mutex // held while a command runs; it guards results
	results map[runKey]*result
}

type runKey struct {
	handler *handler
	event   int
}

type result struct {
	*replay.Run
	effect      protocol.Effect
	stdin, note string
	err         error
}

// NewRunner makes a runner that allows nothing yet. Commands run in the engine's project, or with none in dir, which
// must not come from a transcript. "" is the working directory.
func NewRunner(dir string) *Runner {
	r := &Runner{dir: absolute(dir), allowed: map[int][]*replay.Hook{}, results: map[runKey]*result{}}
	r.ctx, r.cancel = context.WithCancel(context.Background())
	return r
}

func (r *Runner) adopt(hooks []*replay.Hook) {
	if r != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.hooks = append(r.hooks, hooks...)
	}
}

// Allow lets commands run at the event of that number: those of the hooks given, or with none of all that have been
// loaded so far. It runs nothing itself: decide or explain the event next.
func (r *Runner) Allow(event int, hooks ...*replay.Hook) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(hooks) == 0 {
		hooks = r.hooks
	}
	if earlier := r.allowed[event]; earlier != nil {
		hooks = slices.Concat(earlier, hooks)
	}
	r.allowed[event] = hooks
}

// Forget takes back what was allowed, and drops the results, from the event of that number on. Call it when a reopened
// session gives those numbers to other events.
func (r *Runner) Forget(from int) {
	r.mu.Lock()
	maps.DeleteFunc(r.allowed, func(event int, _ []*replay.Hook) bool { return event >= from })
	r.mu.Unlock()
	r.running.Lock()
	defer r.running.Unlock()
	maps.DeleteFunc(r.results, func(key runKey, _ *result) bool { return key.event >= from })
}

func (r *Runner) allows(event int, hook *replay.Hook) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Contains(r.allowed[event], hook)
}

// Close ends the command that is running, and lets no other start. Call it before closing an engine that may be at
// work.
func (r *Runner) Close() error {
	r.cancel()
	r.running.Lock()
	defer r.running.Unlock()
	return nil
}

// Dir is the folder in which commands run for an engine with that project, which may be nil.
func (r *Runner) Dir(project *replay.Project) string {
	if project != nil {
		return project.Dir()
	}
	return r.dir
}

// Planned is a command that would run.
type Planned struct {
	Hook *replay.Hook
	// Command is the whole command, as written.
	Command string
	Runs    int
}

// Plan lists the commands among hooks that would run if those events were allowed in an engine with that project, which
// may be nil. It leaves out runs that have been made, and waits for one that is under way.
func (r *Runner) Plan(hooks []*replay.Hook, project *replay.Project, events ...*sessions.Event) (plan []Planned) {
	r.running.Lock()
	defer r.running.Unlock()
	for _, hook := range hooks {
		h := handlerOf(hook)
		if h == nil || h.kind != kindCommand || h.runner != r {
			continue
		}
		p := Planned{Hook: hook, Command: h.shown()}
		for _, ev := range events {
			if ev.Name != h.event || r.results[runKey{h, ev.Position}] != nil ||
				h.starts(ev) != replay.Yes || h.twin(hooks, ev) != nil {
				continue
			}
			if _, err := localPayload(ev, project, r.Dir(project)); err == nil {
				p.Runs++
			}
		}
		if p.Runs > 0 {
			plan = append(plan, p)
		}
	}
	return plan
}

func notRun(why string) error { return &contexts.UnknownError{Reason: contexts.NotRun, Why: why} }

// run is the result of the handler's command at this event. The runner may be nil.
func (r *Runner) run(h *handler, s *engine.Scope) (*result, error) {
	switch {
	case h.kind != kindCommand:
		return nil, notRun("a replay never calls an " + h.kind + " hook")
	case r == nil || !r.allows(s.Event.Position, s.Hook()):
		return nil, notRun("commands run only when asked (--run-commands)")
	case s.Uncertain():
		return nil, notRun("it is not certain that the client would run it")
	}
	r.running.Lock()
	defer r.running.Unlock()
	key := runKey{h, s.Event.Position}
	if r.results[key] == nil {
		res := &result{}
		res.err = r.start(h, s, res)
		r.results[key] = res
	}
	return r.results[key], r.results[key].err
}
