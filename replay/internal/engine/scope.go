package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/sessions"
)

// Scope is what a condition or handler sees while one hook runs on one event.
type Scope struct {
	*contexts.Subject // at a patch, that of the files which the running hook concerns
	whole             *contexts.Subject

	engine *Engine
	pass   pass
	depth  depth

	// These grow as the hooks of the event run in turn.
	replies []hookReply
	failed  []*Decision // those that could not decide, where the person is to be told
	fires   []*fire     // the ledger has those of earlier events
	shared  map[any]any

	recorded     []sessions.HookRun // see messages
	readMessages bool

	// These belong to the running hook.
	decision  *Decision
	rules     Rules
	steps     []pendingStep
	skippedAt skip
	later     []func()
	drafts    []*draft
	unknown   *contexts.UnknownError // the first step that could not be known
	fire      fire                   // what the hook leaves in the ledger
}

// pass is why an event is being decided.
type pass uint8

const (
	recording  pass = iota // in its turn, so that its fires count
	repeating              // again, with the state as it stood then
	previewing             // for the prompt of a hook that was skipped, so that no step skips it
)

// Hook is the hook that is running.
func (s *Scope) Hook() *Hook { return s.decision.Hook }

// Host is the live machine, or nil in a replay.
func (s *Scope) Host() *Host { return s.engine.options.Machine.Host }

// Commands is what runs the commands of hooks, or nil.
func (s *Scope) Commands() Commands { return s.engine.options.Machine.Commands }

// Project is the folder whose files may be read, or nil.
func (s *Scope) Project() *Project { return s.engine.options.Machine.Project }

// Decision is the running hook's decision so far, for a handler that has more to show than a reply.
func (s *Scope) Decision() *Decision { return s.decision }

// Listeners are all the hooks that listen to this event, in order. The slice is shared: do not change it.
func (s *Scope) Listeners() []*Hook { return s.engine.listeners[s.Event.Name] }

// FirstPass reports whether the event is being decided for the first time. Otherwise it is being explained again, and a
// handler that runs code must answer from the results that it kept.
func (s *Scope) FirstPass() bool { return s.pass == recording }

// Uncertain reports whether an earlier step could not be known, so that the live hook may not have come this far.
func (s *Scope) Uncertain() bool { return s.unknown != nil }

// Unread is an unknown error if the running hook's project changes that setting, such as waiting_tools, and else nil.
func (s *Scope) Unread(setting string) error {
	if !slices.Contains(s.Hook().Unread, setting) {
		return nil
	}
	why := fmt.Sprintf("conf.py sets `%s`, which hooktui does not read", setting)
	return &contexts.UnknownError{Reason: contexts.Unsupported, Why: why}
}

// Earlier is the PreToolUse event of a call, or nil if that comes after this event. The transcript can show a call
// sooner, as when one reply makes several.
func (s *Scope) Earlier(toolUseID string) *sessions.Event {
	if ev := s.engine.calls[toolUseID]; ev != nil && ev.Position <= s.Event.Position {
		return ev
	}
	return nil
}

// ReadScript implements [contexts.Surroundings].
func (s *Scope) ReadScript(path string) sessions.Input { return s.Project().Script(s.Event, path) }

// SkipsLongScripts implements [contexts.Surroundings].
func (s *Scope) SkipsLongScripts() bool { return s.rules.SilentFailures }

// ScopeOf is the scope in which a context is being computed, or nil outside an engine.
func ScopeOf(subject *contexts.Subject) *Scope {
	s, _ := subject.Around.(*Scope)
	return s
}

// Memo returns the value that the session keeps under key, a new T at first. Conditions use it to look at each line
// of a transcript once. The value outlives the event, and events may come in any order. A value that is an [io.Closer]
// is closed with the engine.
func Memo[T any](s *Scope, key any) *T { return entry[T](s.engine.memo, key) }

// Shared is like [Memo] for a value that the hooks of one event share.
func Shared[T any](s *Scope, key any) *T {
	if s.shared == nil {
		s.shared = map[any]any{}
	}
	return entry[T](s.shared, key)
}

func entry[T any](m map[any]any, key any) *T {
	value, ok := m[key].(*T)
	if !ok {
		value = new(T)
		m[key] = value
	}
	return value
}

// begin makes the hook of d the running one.
func (s *Scope) begin(d *Decision) {
	s.Subject = s.whole
	s.decision, s.rules, s.unknown = d, s.engine.options.RulesFor(d.Hook), nil
	d.Upstream = d.Hook.UpstreamUnder(s.engine.options.Upstream)
	s.steps, s.later, s.drafts = s.steps[:0], s.later[:0], s.drafts[:0]
	ev := s.Event
	s.fire = fire{
		Fire: Fire{Event: ev.Number, Sub: ev.Sub, Hook: d.Hook.Name, Agent: ev.AgentID},
		at:   max(ev.Position, 1), by: d.Hook,
	}
}

// run decides the running hook, and keeps what it leaves for the hooks after it.
func (s *Scope) run() {
	d := s.decision
	var reply *Reply
	err := guarded(func() (err error) {
		reply, err = dispatch(s)
		return err
	})
	if at, skipped := errors.AsType[skip](err); skipped {
		s.skippedAt = at
		d.Outcome, d.Reason, d.SkippedBy = Skipped, Reason(s.steps[at].name), s.steps[at].subject
		return
	}
	switch {
	case s.unknown != nil:
		d.fail(s.unknown)
	case err != nil:
		d.fail(err)
	case reply == nil:
		d.Outcome = Passed
	default:
		d.Outcome, d.Action, d.Message = Fired, reply.Action, reply.Message
		d.Extras, s.fire.Counts = reply.Extras, true
	}
	s.answer(reply)
	if d.Outcome != Unknown && (s.fire.Counts || s.fire.MarksTurn || len(s.fire.Consumed) > 0) {
		s.fires = append(s.fires, new(s.fire))
	}
}

// guarded keeps a fault in one hook from ending the replay of all.
func guarded(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error: %v", fault)
		}
	}()
	return work()
}
