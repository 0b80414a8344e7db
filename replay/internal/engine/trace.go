package engine

import (
	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/sessions"
)

// Truth is yes, no, or cannot be known.
type Truth uint8

// The values of [Truth].
const (
	No Truth = iota
	Yes
	Maybe
)

// Step is one line of a trace.
type Step struct {
	// Step names the check, such as "only_if". A step that skips the hook gives the decision its reason.
	Step string
	// Subject is what was checked, such as "Tool(Edit)", or "".
	Subject string
	// OK is Yes when the step let the hook go on.
	OK     Truth
	Detail string
	// Cause is the number of the earlier event that settled the step, or 0.
	Cause sessions.EventID
}

// pendingStep is a step whose sentence has not been put together.
type pendingStep struct {
	name, subject string
	ok            Truth
	detail        lazy.Text
	cause         sessions.EventID
}

// skip is the error of a step that stops a hook. It is the step's place in the trace.
type skip int

func (skip) Error() string { return "the hook was skipped" }

// Require adds a step to the trace, and returns an error when the hook must stop there: the finding does not hold,
// or err is a fault. A handler returns that error as it is. An unknown step lets the hook go on, since a later one
// may still skip it for certain.
func (s *Scope) Require(reason Reason, subject string, f Finding, err error) error {
	return s.step(string(reason), subject, f, err)
}

// Attempt is [Scope.Require] for a step that skips no hook, and that failed with err: a fault, or something unknown.
func (s *Scope) Attempt(name, subject string, err error) error {
	return s.step(name, subject, Finding{Holds: true}, err)
}

func (s *Scope) step(name, subject string, f Finding, err error) (stop error) {
	step := pendingStep{name: name, subject: subject, detail: f.Detail, cause: f.Cause}
	unknown := contexts.AsUnknown(err)
	switch {
	case unknown != nil:
		step.ok, step.detail = Maybe, lazy.Plain(unknown.Why)
		if s.unknown == nil {
			s.unknown = unknown
		}
	case err != nil:
		step.detail, stop = lazy.Plain(err.Error()), err
	case f.Holds:
		step.ok = Yes
	case s.pass != previewing:
		stop = skip(len(s.steps))
	}
	s.steps = append(s.steps, step)
	return stop
}

// Note adds a step to the trace that stops nothing.
func (s *Scope) Note(name, detail string) { s.NoteOn(name, "", lazy.Plain(detail)) }

// NoteOn is [Scope.Note] for a step that has a subject, or whose sentence takes work.
func (s *Scope) NoteOn(name, subject string, detail lazy.Text) {
	s.steps = append(s.steps, pendingStep{name: name, subject: subject, ok: Yes, detail: detail})
}

// Explains reports whether the trace will be read. If not, a [Finding] needs no Detail and no Cause.
func (s *Scope) Explains() bool { return s.depth == explained }

// WhenExplained puts off work that only shows the running hook's decision, and cannot change it. The work is done
// after the hook has ended, and only for a caller that wants more than the outcome.
func (s *Scope) WhenExplained(work func()) { s.later = append(s.later, work) }

// explain fills in all of the running hook's decision that was put off: sentences, the prompt's text and the rest.
func (s *Scope) explain() {
	d := s.decision
	for _, step := range s.steps {
		d.Trace = append(d.Trace, Step{step.name, step.subject, step.ok, step.detail.String(), step.cause})
	}
	if d.Outcome == Skipped {
		d.Detail = d.Trace[s.skippedAt].Detail
	}
	for _, work := range s.later {
		work()
	}
	for i := range d.Blocks {
		d.Blocks[i].Explain()
	}
	s.explainPrompts()
}

// explainGuarded keeps a fault in showing one decision from ending the replay of all.
func (s *Scope) explainGuarded() {
	err := guarded(func() error {
		s.explain()
		return nil
	})
	if err != nil {
		s.decision.Detail = err.Error()
	}
}
