package engine

import (
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/sessions"
)

// Decider decides and explains hooks somewhere else, such as in the process of the framework that they were written
// for. The engine takes such hooks through none of its own steps, and only adds their replies to the event's.
type Decider interface {
	// Open starts on one session. The engine calls it at the first event that concerns the decider's hooks.
	Open(o Options) (DeciderSession, error)
}

// DeciderSession is a [Decider] at work on one session. It may be slow and keep state: the engine gives it each event
// once and in order, holds no lock meanwhile, and keeps its decisions for [Engine.Explain].
type DeciderSession interface {
	// Decide returns a whole decision for each of the hooks, in their order. Where a hook asks a model, verdict gives
	// the answer that the replay's options call for.
	Decide(ev *sessions.Event, hooks []*Hook,
		verdict func(h *Hook, prompt string) (*Verdict, error)) ([]Decision, error)
	Close() error
}

// delegate has the deciders of the event's hooks decide it, and keeps what they say.
func (e *Engine) delegate(ev *sessions.Event) {
	for _, group := range e.delegated[ev.Name] {
		decisions, err := e.askDecider(ev, group)
		if err == nil && len(decisions) != len(group) {
			err = fmt.Errorf("internal error: %d decisions for %d hooks", len(decisions), len(group))
		}
		e.mu.Lock()
		for i, h := range group {
			d := failedDecision(err)
			if err == nil {
				d = decisions[i]
			}
			d.Hook = h
			e.decided[hookEvent{h, ev.Position}] = d
		}
		e.mu.Unlock()
	}
}

type hookEvent struct {
	hook  *Hook
	event int
}

func (e *Engine) askDecider(ev *sessions.Event, hooks []*Hook) ([]Decision, error) {
	decider := hooks[0].Decider
	e.mu.Lock()
	session, _ := e.memo[decider].(DeciderSession)
	e.mu.Unlock()
	if session == nil {
		var err error
		if session, err = decider.Open(e.options); err != nil {
			return nil, err
		}
		e.mu.Lock()
		e.memo[decider] = session // so that it is closed with the engine
		e.mu.Unlock()
	}
	return session.Decide(ev, hooks, func(h *Hook, prompt string) (*Verdict, error) {
		e.mu.Lock()
		defer e.mu.Unlock()
		s := e.scope(&contexts.Subject{Event: ev}, recording)
		s.begin(&Decision{Hook: h})
		s.send(contexts.Prompt{}, 0).verbatim = func() string { return prompt }
		return s.settle(&LLM{Blocks: true, Message: worded("")}, gateForm)
	})
}

// failedDecision is the decision of a hook whose decider returned err.
func failedDecision(err error) Decision {
	if unknown := contexts.AsUnknown(err); unknown != nil {
		return Decision{Outcome: Unknown, Reason: Reason(unknown.Reason), Detail: unknown.Why}
	}
	return Decision{Outcome: Error, Reason: ReasonException, Detail: fmt.Sprint(err)}
}

// recall takes the running hook's decision from what its decider said.
func (s *Scope) recall() {
	d := s.decision
	kept, ok := s.engine.decided[hookEvent{d.Hook, s.Event.Position}]
	if !ok {
		kept = Decision{
			Hook: d.Hook, Outcome: Unknown, Reason: ReasonNotRun, Detail: "the replay has not come to this event",
		}
	}
	*d = kept
	s.answer(&Reply{Action: d.Action, Message: d.Message})
}

// byDecider groups the hooks that have a decider, keeping their order.
func byDecider(hooks []*Hook) (groups [][]*Hook) {
	for _, h := range hooks {
		if h.Decider == nil {
			continue
		}
		at := slices.IndexFunc(groups, func(group []*Hook) bool { return group[0].Decider == h.Decider })
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], h)
	}
	return groups
}
