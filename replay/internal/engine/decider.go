package engine

import (
	"context"
	"slices"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/sessions"
)

// Decider decides and explains hooks somewhere else, such as in the process of the framework that they were written
// for. The engine takes such hooks through none of its own steps.
type Decider interface {
	// Open starts on a session, at the first event that concerns the decider's hooks. When ctx ends, so must any wait.
	Open(ctx context.Context, o Options) DeciderSession
}

// DeciderSession is a [Decider] at work on one session. It may be slow and keep state: the engine gives it each event
// once and in order, holds no lock meanwhile, and keeps its decisions for [Engine.Explain].
type DeciderSession interface {
	// Decide returns a decision for each of the referral's hooks, in their order, and what they print together.
	Decide(r *Referral) (decisions []Decision, stdout string, err error)
	Close() error
}

// Described is the handler of a hook that has a [Decider]. It only says what the hook's declaration shows.
type Described struct {
	// Action is Block or Warn, or "" where the hook's own code chooses.
	Action string
	// Asks means that it may put a prompt to a model, and Tags are those of its own contexts.
	Asks bool
	Tags []string
}

// Handle implements [Handler].
func (Described) Handle(*Scope) (*Reply, error) {
	return nil, &contexts.UnknownError{Reason: contexts.Unsupported, Why: "it is decided elsewhere"}
}

// AsksModel is as for [Hook.AsksModel].
func (d Described) AsksModel() bool { return d.Asks }

func (d Described) action() string { return d.Action }

// ruling is what deciders said of one event.
type ruling struct {
	decisions []Decision
	stdout    string
}

// Interrupt ends what deciders are doing, and leaves their hooks unknown from there on. It does not wait.
func (e *Engine) Interrupt() { e.interrupt() }

// delegate has the deciders of the event's hooks decide it, and keeps what they say.
func (e *Engine) delegate(ev *sessions.Event) {
	groups := e.delegated[ev.Name]
	if len(groups) == 0 {
		return
	}
	var all ruling
	for _, group := range groups {
		r := &Referral{Event: ev, Hooks: group, engine: e, asked: map[*Hook]*Decision{}}
		decisions, stdout, err := e.sessionOf(group[0].Decider).Decide(r)
		if e.ctx.Err() != nil {
			err = &contexts.UnknownError{Reason: contexts.NotRun, Why: "the replay was cancelled before this event"}
		}
		for i, h := range group {
			d := FailedDecision(err)
			if err == nil {
				d = decisions[i]
			}
			d.Hook = h
			r.complete(&d)
			all.decisions = append(all.decisions, d)
		}
		if len(groups) == 1 {
			all.stdout = stdout
		}
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.rulings[ev.Position] = all
}

func (e *Engine) sessionOf(decider Decider) DeciderSession {
	e.mu.Lock()
	defer e.mu.Unlock()
	session, _ := e.memo[decider].(DeciderSession)
	if session == nil {
		session = decider.Open(e.ctx, e.options)
		e.memo[decider] = session // so that it is closed with the engine
	}
	return session
}

// FailedDecision is the decision of a hook that err has kept from deciding.
func FailedDecision(err error) (d Decision) {
	if err != nil {
		d.fail(err)
	}
	return d
}

// recall takes the running hook's decision from what its decider said.
func (s *Scope) recall() {
	d, kept := s.decision, s.engine.rulings[s.Event.Position].decisions
	hook, upstream := d.Hook, d.Upstream
	*d = Decision{Hook: hook, Outcome: Unknown, Reason: ReasonNotRun, Detail: "the replay has not come to this event"}
	if at := slices.IndexFunc(kept, func(k Decision) bool { return k.Hook == hook }); at >= 0 {
		*d = kept[at]
	}
	d.Upstream = upstream
	s.answer(&Reply{Action: d.Action, Message: d.Message, Extras: d.Extras})
}

// delegatedStdout is the deciders' own reply, which stands where no other hook has anything to add.
func (s *Scope) delegatedStdout() (string, bool) {
	stdout := s.engine.rulings[s.Event.Position].stdout
	ours := slices.ContainsFunc(s.replies, func(r hookReply) bool { return r.hook.Decider == nil })
	return stdout, stdout != "" && !ours && len(s.failed) == 0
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

// DescribedTags lists the tags that the prompts of a hook with a decider are known to have. It is nil for any other.
func (h *Hook) DescribedTags() []string {
	described, _ := h.Handler.(Described)
	if !described.Asks {
		return nil
	}
	return slices.Concat(described.Tags, []string{"before_edit", "after_edit", "pending_tool_call", "quick_verdict"})
}
