package engine

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/replay/internal/window"
	"github.com/hooktui/hooktui/sessions"
)

// Engine replays one session. Its methods are safe for concurrent use.
type Engine struct {
	options Options
	*state
}

// state is all of an engine but its options, so that [Suppose] can lend it to other options.
type state struct {
	hooks     []*Hook
	listeners map[string][]*Hook   // by event name
	delegated map[string][][]*Hook // the listeners that have a decider, grouped by it
	sizes     *windowSizes
	ctx       context.Context // of deciders
	interrupt context.CancelFunc

	mu      sync.Mutex
	ledger  ledger
	calls   map[string]*sessions.Event // the PreToolUse event of each tool_use_id
	memo    map[any]any
	answers map[Choice][]Answer
	rulings map[int]ruling // by the position of the event
	steps   []pendingStep  // a buffer that each event uses in turn
	closed  bool
}

// New makes an engine for one session.
func New(hooks []*Hook, o Options) *Engine {
	e := &Engine{o, &state{
		hooks: hooks, listeners: map[string][]*Hook{}, delegated: map[string][][]*Hook{},
		sizes: &windowSizes{files: map[[2]any]*window.Sizes{}},
		calls: map[string]*sessions.Event{}, memo: map[any]any{},
		answers: map[Choice][]Answer{}, rulings: map[int]ruling{},
	}}
	e.ctx, e.interrupt = context.WithCancel(context.Background())
	maps.Copy(e.answers, o.Verdicts.Answers)
	for _, f := range o.Prior.Fires {
		e.ledger.add(&fire{Fire: f})
	}
	for _, h := range hooks {
		for _, name := range h.Events {
			e.listeners[name] = append(e.listeners[name], h)
		}
	}
	for name, listeners := range e.listeners {
		e.delegated[name] = byDecider(listeners)
	}
	return e
}

// Hooks are the engine's hooks, in order.
func (e *Engine) Hooks() []*Hook { return e.hooks }

// Options are those that the engine was made with.
func (e *Engine) Options() Options { return e.options }

// Fires are all the fires so far, in order, starting with those of the options.
func (e *Engine) Fires() (fires []Fire) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, f := range e.ledger.all {
		fires = append(fires, f.Fire)
	}
	return fires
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
	e.interrupt()
	e.closed = true
	return err
}

// Replay decides the session's next event, records its fires, and explains each decision.
func (e *Engine) Replay(ev *sessions.Event) *Result {
	return e.decide(&contexts.Subject{Event: ev}, recording, explained, new(Room))
}

// Advance is Replay with nothing explained, for callers that keep only outcomes. Its decisions lack their traces, the
// sentence of a skip, and the text of prompts and windows.
func (e *Engine) Advance(ev *sessions.Event) *Result {
	return e.decide(&contexts.Subject{Event: ev}, recording, outcomesOnly, new(Room))
}

// A Room holds one event's result, and what it was decided with. A caller that is done with one result before it asks
// for the next can use the same room again, which spares the garbage collector.
type Room struct {
	result Result
	scope  Scope
}

// Skim is [Engine.Advance] for a caller that wants no Stdout and no prompt's size either. Of a prompt's layered blocks,
// only the prefix is there.
func Skim(e *Engine, ev *sessions.Event, room *Room) *Result {
	return e.decide(&contexts.Subject{Event: ev}, recording, skimmed, room)
}

// PassOver is [Engine.Advance] for a caller that wants no result, and is on its way to a later event. It leaves out
// the hooks that surely leave no fire here, and so builds few prompts.
func PassOver(e *Engine, ev *sessions.Event, room *Room) {
	e.decide(&contexts.Subject{Event: ev}, recording, firesOnly, room)
}

// Explain decides an event again, with the state as it stood then, and records nothing.
// That event, and every one before it, must have been replayed or advanced.
func (e *Engine) Explain(ev *sessions.Event) *Result {
	return e.decide(&contexts.Subject{Event: ev}, repeating, explained, new(Room))
}

// Preview builds the prompt that a hook would have sent at an event had no step skipped it. The decision has blocks and
// a prompt but no outcome, and nothing is recorded. It is nil for a hook that asks no model, or is decided elsewhere.
func (e *Engine) Preview(ev *sessions.Event, h *Hook) *Decision {
	if !h.AsksModel() || h.Decider != nil {
		return nil
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	s, d := e.scope(&contexts.Subject{Event: ev}, previewing), &Decision{Hook: h}
	s.begin(d)
	err := guarded(func() error {
		defer s.explain()
		_, err := h.Handler.Handle(s)
		return err
	})
	if err != nil && !d.Asked() {
		d.Detail = err.Error()
	}
	d.Verdict = nil
	return d
}

// Suppose is [Engine.Explain] with the chosen verdicts and the toggles of o in place of the engine's own. Earlier
// events count as they were decided. The result is nil once the engine is closed.
func Suppose(e *Engine, ev *sessions.Event, o Options) *Result {
	other := &Engine{e.options, e.state}
	other.options.Verdicts.Chosen, other.options.Toggles = o.Verdicts.Chosen, o.Toggles
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return nil
	}
	return other.decideLocked(&contexts.Subject{Event: ev}, repeating, explained, new(Room))
}

// Twin is a new engine with the same hooks and options. It is nil where a second replay would cost more than time: a
// hook has code of its own, or a model may be asked.
func Twin(e *Engine) *Engine {
	if slices.ContainsFunc(e.hooks, (*Hook).hasCode) || e.options.Verdicts.Judge != nil {
		return nil
	}
	return New(e.hooks, e.options)
}

// Inspect calls look with the [Memo] value under key, or nil, while no event is being decided.
func Inspect(e *Engine, key any, look func(value any)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	look(e.memo[key])
}

func (e *Engine) scope(subject *contexts.Subject, p pass) *Scope {
	return e.scopeIn(new(Scope), subject, p)
}

func (e *Engine) scopeIn(s *Scope, subject *contexts.Subject, p pass) *Scope {
	*s = Scope{Subject: subject, whole: subject, engine: e, pass: p, later: s.later, drafts: s.drafts}
	subject.Around = s
	return s
}

// depth is how much of each decision a caller wants.
type depth uint8

const (
	explained    depth = iota // everything, with traces and the text of prompts
	outcomesOnly              // outcomes, the reply and the sizes of prompts
	surveyed                  // outcomes, and the sizes of prompts
	skimmed                   // outcomes, and the prefixes of prompts
	firesOnly                 // only what later events can depend on
)

// decide is the one path by which hooks are decided. The depth cannot change an outcome, since no hook can see it.
func (e *Engine) decide(subject *contexts.Subject, p pass, want depth, room *Room) *Result {
	if p == recording {
		e.delegate(subject.Event)
	}
	if commands := e.options.Machine.Commands; commands != nil {
		commands.Prepare(subject.Event, e.listeners[subject.Event.Name])
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.decideLocked(subject, p, want, room)
}

func (e *Engine) decideLocked(subject *contexts.Subject, p pass, want depth, room *Room) *Result {
	ev, result := subject.Event, &room.result
	if p == recording && ev.Name == sessions.PreToolUse && len(e.listeners) > 0 {
		e.calls[ev.ToolUseID] = ev
	}
	clear(result.Decisions)
	*result = Result{Event: ev, Decisions: result.Decisions[:0]}
	listeners := e.listeners[ev.Name]
	if len(listeners) == 0 {
		return result
	}
	s := e.scopeIn(&room.scope, subject, p)
	s.steps, s.depth = e.steps, want
	result.Decisions = slices.Grow(result.Decisions, len(listeners))[:len(listeners)]
	for i, h := range listeners {
		d := &result.Decisions[i]
		d.Hook = h
		s.begin(d)
		if h.Decider != nil {
			s.recall()
			continue
		}
		if want == firesOnly && s.leavesNothing() {
			continue
		}
		s.run()
		if want == explained {
			s.explainGuarded()
		}
	}
	e.steps = s.steps
	if want < surveyed {
		result.Stdout = s.stdout()
	}
	if p == recording {
		e.ledger.add(s.fires...)
	}
	return result
}
