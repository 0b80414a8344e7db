package engine

import (
	"errors"
	"fmt"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/sessions"
)

// Scope is what a condition or handler sees while one hook runs on one event.
type Scope struct {
	*contexts.Subject

	engine  *Engine
	mode    mode
	replies []hookReply // of the hooks before this one
	failed  []*Decision // those of them that could not decide, where the person is to be told
	fires   []fire      // at this event; the ledger has the earlier ones
	shared  map[any]any

	decision *Decision
	rules    Rules
	doubt    *contexts.UnknownError // the first step that could not be known
	task     task                   // of the latest prompt
	fire     fire                   // what this hook leaves in the ledger
}

// Hook is the hook that is running.
func (s *Scope) Hook() *Hook { return s.decision.Hook }

// Host is the live machine, or nil in a replay.
func (s *Scope) Host() *Host { return s.engine.options.Machine.Host }

// Project is the folder whose files may be read, or nil.
func (s *Scope) Project() *Project { return s.engine.options.Machine.Project }

// Decision is the running hook's decision so far, for a handler that has more to show than a reply.
func (s *Scope) Decision() *Decision { return s.decision }

// FirstPass reports whether the event is being decided in its turn. Otherwise it is being explained again, and a
// handler that runs code must answer from what it kept.
func (s *Scope) FirstPass() bool { return s.mode.record }

// Doubtful reports whether an earlier step could not be known, so that the live hook may not have come this far.
func (s *Scope) Doubtful() bool { return s.doubt != nil }

// ScopeOf is the scope in which a context is being computed, or nil outside an engine.
func ScopeOf(subject *contexts.Subject) *Scope {
	s, _ := subject.Owner.(*Scope)
	return s
}

// Detailf formats a sentence for the trace. It costs nothing when the caller wants no trace.
func (s *Scope) Detailf(format string, args ...any) string {
	if s.Brief {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// Earlier is the PreToolUse event of an earlier call, or nil.
func (s *Scope) Earlier(toolUseID string) *sessions.Event { return s.engine.calls[toolUseID] }

// Memo returns the value that the session keeps under key, a new T at first. Conditions use it to look at each line
// of a transcript once. It outlives the event, and events may come in any order. A value that is an [io.Closer] is
// closed with the engine.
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

// Require adds a step to the trace, and returns an error when the hook must stop there: the finding does not hold,
// or err is a fault. A handler returns that error as it is. An unknown step lets the hook go on, since a later one
// may still skip it for certain.
func (s *Scope) Require(reason Reason, subject string, f Finding, err error) error {
	return s.step(string(reason), subject, f, err)
}

// Attempt is [Scope.Require] for a step that skips no hook, and that failed with err: a fault, or something unknown.
func (s *Scope) Attempt(step, subject string, err error) error {
	return s.step(step, subject, Finding{Holds: true}, err)
}

func (s *Scope) step(step, subject string, f Finding, err error) error {
	line := Step{Step: step, Subject: subject, Detail: f.Detail, Cause: f.Cause}
	var stop error
	switch unknown := contexts.AsUnknown(err); {
	case unknown != nil:
		line.OK, line.Detail = Maybe, unknown.Why
		if s.doubt == nil {
			s.doubt = unknown
		}
	case err != nil:
		line.Detail, stop = err.Error(), err
	case f.Holds:
		line.OK = Yes
	case !s.mode.preview:
		stop = &skip{line}
	}
	s.trace(line)
	return stop
}

// Note adds a step to the trace that stops nothing.
func (s *Scope) Note(step, detail string) { s.NoteOn(step, "", detail) }

// NoteOn is [Scope.Note] for a step that has a subject.
func (s *Scope) NoteOn(step, subject, detail string) {
	s.trace(Step{Step: step, Subject: subject, OK: Yes, Detail: detail})
}

func (s *Scope) trace(line Step) {
	if !s.Brief {
		s.decision.Trace = append(s.decision.Trace, line)
	}
}

// skip is the error of a step that stops a hook.
type skip struct{ Step }

func (e *skip) Error() string { return e.Detail }

func (s *Scope) begin(d *Decision) {
	s.decision, s.doubt, s.rules = d, nil, d.Hook.RulesUnder(s.engine.options.Upstream)
	s.SkipsLongScripts = s.rules.SilentFailures
	s.fire = fire{Fire{Event: s.Event.Number, Hook: d.Hook.Name, Agent: s.Event.AgentID}, max(s.Event.Number, 1)}
}

// run decides one hook, and keeps what it leaves for the hooks after it.
func (s *Scope) run(d *Decision) {
	s.begin(d)
	s.Brief = s.mode.brief && !s.judged()
	reply, err := guarded(s, dispatch)
	if unknown := contexts.AsUnknown(err); s.doubt == nil {
		s.doubt = unknown
	}
	skipped, isSkip := errors.AsType[*skip](err)
	switch {
	case isSkip:
		d.Outcome, d.Reason, d.Detail = Skipped, Reason(skipped.Step.Step), skipped.Detail
		if s.mode.survey {
			d.Trace = []Step{skipped.Step}
		}
		return
	case s.doubt != nil:
		d.Outcome, d.Reason, d.Detail = Unknown, Reason(s.doubt.Reason), s.doubt.Why
		if s.Host() != nil || d.Reason == ReasonUnsupported { // what only a replay lacks is no failure of the live hook
			s.fail(d)
		}
		return
	case err != nil:
		d.Outcome, d.Reason, d.Detail = Error, ReasonException, err.Error()
		if _, failed := errors.AsType[judgeError](err); failed {
			d.Reason = ReasonJudge
		}
		s.fail(d)
	case reply == nil:
		d.Outcome = Passed
	default:
		d.Outcome, d.Action, d.Message = Fired, reply.Action, reply.Message
		s.fire.Counts = true
		if !d.Hook.Async && !d.Hook.Standalone {
			s.replies = append(s.replies, hookReply{d.Hook, s.rules, reply})
		}
	}
	if s.fire.Counts || s.fire.MarksTurn {
		s.fires = append(s.fires, s.fire)
	}
}
