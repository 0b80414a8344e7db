package engine

import (
	"errors"

	"github.com/hooktui/hooktui/contexts"
)

// Question is a prompt that a handler built itself.
type Question struct {
	Prompt contexts.Prompt
	// Lead is text that stands before the window and the prompt.
	Lead string
	// Window and Diff are as for an [LLM] hook, but an empty diff only omits its block.
	Window int
	Diff   string
	// Message is the reply that the handler makes of a firing verdict, with a NUL for the reasoning, or "" if that is
	// not known. It lets a recorded verdict be recognised.
	Message string
	// Model is small (the default), medium or large.
	Model string
	// Graded asks a judge, with no retry, for an "action" of ok, warning or block, and a "reason".
	Graded bool
	// FreeText wants prose or fields of its own, which no judge is asked for.
	FreeText bool
}

// Pose shows a handler's own prompt in the decision, and returns the verdict. Its Fields have "block" and "reasoning",
// and "recorded" where the transcript holds the whole message.
func (s *Scope) Pose(q Question) (*Verdict, error) {
	s.nextPrompt()
	s.decision.Blocks = q.Prompt.Blocks()
	if q.Diff != "" {
		var err error
		q.Prompt, err = appendDiff(s, q.Prompt, q.Diff)
		if s.forgive(err) != nil {
			return nil, err
		}
	}
	s.send(q.Prompt, q.Window).lead = q.Lead
	f := gateForm
	if q.Graded {
		f = gradedForm
	}
	return s.settle(&LLM{Blocks: true, Message: worded(q.Message), Model: q.Model, OwnAnswer: q.FreeText}, f)
}

// Evaluate takes an LLM hook's steps on behalf of a handler, up to the verdict. That is nil when a step skips it.
func (s *Scope) Evaluate(h LLM) (*Verdict, error) {
	s.nextPrompt()
	h.Message = worded("")
	err := firedThisTurn(s)
	if err == nil {
		_, err = h.ask(s)
	}
	if _, skipped := errors.AsType[skip](err); skipped {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return s.settle(&h, h.form())
}

// Ask shows a prompt that the client builds itself, and returns the verdict. recorded is the message with which the
// transcript shows the hook to have fired here, or "". A judge's verdict has the fields "ok" and, if given, "reason".
func (s *Scope) Ask(prompt func() string, model, recorded string) (*Verdict, error) {
	s.send(contexts.Prompt{}, 0).verbatim = prompt
	v, err := s.takeVerdict(clientForm, model, func() string { return recorded })
	if err != nil {
		return nil, err
	}
	s.noteVerdict(v)
	return v, nil
}

// FiredThisTurn reports whether any hook has marked the current turn.
func (s *Scope) FiredThisTurn() bool { return firedThisTurn(s) != nil }

// worded makes an [LLM.Message] that always gives that message. For "" it fails, since the wording is not known.
func worded(message string) func(*Scope, map[string]any) (string, error) {
	return func(*Scope, map[string]any) (string, error) {
		if message == "" {
			return "", errors.ErrUnsupported
		}
		return message, nil
	}
}

// settle takes the verdict on the prompt that was just built, and adds it to the trace. It fails if an earlier step
// could not be known.
func (s *Scope) settle(h *LLM, f form) (*Verdict, error) {
	if s.unknown != nil {
		return nil, s.unknown
	}
	v, err := h.verdict(s, f)
	if err != nil {
		return nil, err
	}
	if v.message != "" {
		v.Fields["recorded"] = v.message
	}
	s.noteVerdict(v)
	return v, nil
}

// nextPrompt makes room for another prompt of the same hook.
func (s *Scope) nextPrompt() {
	d := s.decision
	if d.draft != nil {
		d.draft.replaced = true
	}
	d.Blocks = nil
}

// forgive lets the hook go on after a step that would skip it. Any other error comes back.
func (s *Scope) forgive(err error) error {
	at, skipped := errors.AsType[skip](err)
	if !skipped {
		return err
	}
	s.steps[at].ok = Yes
	return nil
}
