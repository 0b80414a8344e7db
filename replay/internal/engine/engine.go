package engine

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/sessions"
)

// Engine replays one session. Its methods are safe for concurrent use.
type Engine struct {
	hooks     []*Hook
	listeners map[string][]*Hook
	options   Options

	mu      sync.Mutex
	ledger  ledger
	calls   map[string]*sessions.Event // tool_use_id → its PreToolUse
	memo    map[any]any
	answers map[Choice][]Answer
	closed  bool
}

// New makes an engine with no fires yet.
func New(hooks []*Hook, o Options) *Engine {
	e := &Engine{hooks: hooks, options: o, listeners: map[string][]*Hook{}, calls: map[string]*sessions.Event{}, memo: map[any]any{}}
	e.answers = map[Choice][]Answer{}
	maps.Copy(e.answers, o.Verdicts.Answers)
	for _, f := range o.Prior.Fires {
		e.ledger.add(fire{Fire: f})
	}
	for _, h := range hooks {
		for _, name := range h.Events {
			e.listeners[name] = append(e.listeners[name], h)
		}
	}
	return e
}

// Hooks are the engine's hooks, in order.
func (e *Engine) Hooks() []*Hook { return e.hooks }

// Options are those that the engine was made with.
func (e *Engine) Options() Options { return e.options }

// Fires are all the fires so far, in order, starting with those of the options.
func (e *Engine) Fires() []Fire {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Clone(e.ledger.all)
}

// Inspect calls look with the [Memo] value under key, or nil, while no event is being decided.
func (e *Engine) Inspect(key any, look func(value any)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	look(e.memo[key])
}

// Close ends what the hooks started for this session, such as a child process.
func (e *Engine) Close() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	var err error
	for _, value := range e.memo {
		if closer, ok := value.(io.Closer); ok {
			err = errors.Join(err, closer.Close())
		}
	}
	clear(e.memo)
	e.closed = true
	return err
}

// Replay decides the session's next event in full, and records its fires.
func (e *Engine) Replay(ev *sessions.Event) *Result { return e.decide(ev, mode{record: true}) }

// Advance is Replay without the text of traces and prompts, for callers that keep only the outcomes.
func (e *Engine) Advance(ev *sessions.Event) *Result {
	return e.decide(ev, mode{record: true, brief: true})
}

// Explain decides an event in full again, with the state as it stood then, and records nothing.
// Every event before it must have been replayed or advanced.
func (e *Engine) Explain(ev *sessions.Event) *Result { return e.decide(ev, mode{}) }

// Suppose is [Engine.Explain] with the chosen verdicts and the toggles of o in place of the engine's own. Earlier
// events count as they were decided. It is nil once the engine is closed.
func (e *Engine) Suppose(ev *sessions.Event, o Options) *Result {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return nil
	}
	other := &Engine{hooks: e.hooks, listeners: e.listeners, options: e.options, ledger: e.ledger, calls: e.calls, memo: e.memo, answers: e.answers}
	other.options.Verdicts.Chosen, other.options.Toggles = o.Verdicts.Chosen, o.Toggles
	return other.Explain(ev)
}

// Preview builds the prompt that a hook would have sent at an event had no step skipped it. The decision has blocks and
// a prompt but no outcome, and nothing is recorded. It is nil for a hook that asks no model.
func (e *Engine) Preview(ev *sessions.Event, h *Hook) *Decision {
	if !h.AsksModel() {
		return nil
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	s := e.scope(ev, mode{preview: true})
	s.begin(&Decision{Hook: h})
	if _, err := guarded(s, h.Handler.Handle); err != nil && !s.decision.asked {
		s.decision.Detail = err.Error()
	}
	s.decision.Verdict = nil
	return s.decision
}

// A mode is what the caller asked for. Whether the running hook is brief after all is in its scope.
type mode struct{ record, brief, survey, preview bool }

func (e *Engine) scope(ev *sessions.Event, m mode) *Scope {
	return e.scopeOn(&contexts.Subject{Event: ev}, m)
}

func (e *Engine) scopeOn(subject *contexts.Subject, m mode) *Scope {
	s, ev := &Scope{Subject: subject, engine: e, mode: m}, subject.Event
	s.Owner = s
	s.ReadScript = func(path string) sessions.Input { return e.options.Machine.Project.Script(ev, path) }
	return s
}

func (e *Engine) decide(ev *sessions.Event, m mode) *Result {
	return e.decideOn(&contexts.Subject{Event: ev}, m)
}

func (e *Engine) decideOn(subject *contexts.Subject, m mode) *Result {
	ev := subject.Event
	e.mu.Lock()
	defer e.mu.Unlock()
	if m.record && ev.Name == sessions.PreToolUse && len(e.listeners) > 0 {
		e.calls[ev.ToolUseID] = ev
	}
	result := &Result{Event: ev}
	listeners := e.listeners[ev.Name]
	if len(listeners) == 0 {
		return result
	}
	s := e.scopeOn(subject, m)
	result.Decisions = make([]Decision, len(listeners))
	for i, h := range listeners {
		result.Decisions[i].Hook = h
		s.run(&result.Decisions[i])
	}
	result.Stdout = s.stdout()
	if m.record {
		e.ledger.add(s.fires...)
	}
	return result
}

// guarded keeps a fault in one hook from ending the replay of all.
func guarded(s *Scope, handle func(*Scope) (*Reply, error)) (reply *Reply, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error: %v", fault)
		}
	}()
	return handle(s)
}
