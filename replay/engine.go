package replay

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/sessions"
)

// Options says what a replay takes for granted.
type Options struct {
	// Verdicts is what the model is taken to answer: VerdictsRecorded (the default), VerdictsPass, VerdictsFire or
	// VerdictsAsk.
	Verdicts string
	// Judge is called where a verdict is asked for, by Replay and Advance alone. With none, a prompt that has no answer is unknown.
	Judge Judge
	// AskOnly, if set, asks for that hook, that event or both, and nowhere else. Verdicts settles the rest, where
	// VerdictsAsk then counts as VerdictsRecorded.
	AskOnly Choice
	// Answers are what a judge has said already. They win over Verdicts. See [Engine.Answers].
	Answers map[Choice][]Answer
	// Chosen sets single verdicts, and wins over Verdicts and Answers.
	Chosen map[Choice]bool
	// Stub overrides fields of an assumed verdict.
	Stub map[string]any
	// Blocks is the command-line layer of every LLM hook, and Toggles the live one: false for off, true for on.
	Blocks  []blocks.Entry
	Toggles map[Toggle]bool
	// Facts stand in for what expressions would read from the session. See [Decision.Facts].
	Facts map[string]json.RawMessage
	// Project is the folder whose files may be read. With none, the trace says what went unchecked.
	Project *Project
	// Host describes the machine that the client ran on, where that is known.
	Host *Host
	// Fires are those from before the engine's first event. BlockedBy names a hook that is not among the engine's, and
	// has blocked that event already.
	Fires     []Fire
	BlockedBy string
	// Upstream names a release of captain-hook whose rules all hooks follow: Upstream1251 or Upstream1252. With
	// UpstreamAuto, the default, each hook follows its own.
	Upstream string
	// Focus stands in for what focus hooks would measure, where the transcript is not whole.
	Focus *KeptFocus
}

// Host is what hooks read from the live machine.
type Host struct {
	SkipPermissions, Headless bool
	// Scratch lists the folders for temporary files.
	Scratch []string
	// FiresLost says why fires are not kept from one event to the next, or is nil. A hook with MaxFires is then unknown.
	FiresLost error
}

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
	maps.Copy(e.answers, o.Answers)
	for _, f := range o.Fires {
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
	other.options.Chosen, other.options.Toggles = o.Chosen, o.Toggles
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
	s.ReadScript = func(path string) sessions.Input { return e.options.Project.Script(ev, path) }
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
