package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/lazy"
)

// Answer is what came of putting one prompt to a [Judge].
// Bundles store it as this JSON.
type Answer struct {
	// Digest is that of the [Inquiry]. An answer holds for that question alone; with no digest, it holds for any.
	Digest string `json:"digest,omitempty"`
	// Attempts are the calls, in order. Only the last can have given a verdict.
	Attempts []Attempt `json:"attempts,omitempty"`
	// Withheld says why a call that was due was not made, or is "".
	Withheld string `json:"withheld,omitempty"`
}

// Attempt is one call of a [Judge].
type Attempt struct {
	// Reply is the raw reply, and Error why the call gave no verdict, or "".
	Reply string `json:"reply"`
	Error string `json:"error,omitempty"`
}

// Answers returns the answers given in the options, and all that the judge has given since. An engine that is made with
// them shows the same verdicts, and calls no model for them.
func (e *Engine) Answers() map[Choice][]Answer {
	e.mu.Lock()
	defer e.mu.Unlock()
	return maps.Clone(e.answers)
}

// judgeError means that no attempt to call the judge gave a verdict.
type judgeError struct{ error }

func (s *Scope) choice() Choice { return Choice{s.Hook().Name, s.Event.Position} }

// asks reports whether the options want the model's own verdict here.
func (s *Scope) asks() bool {
	verdicts, here := &s.engine.options.Verdicts, s.choice()
	only := verdicts.AskOnly
	if only == (Choice{}) {
		return verdicts.Default == VerdictsAsk && (verdicts.AskWhere == nil || verdicts.AskWhere(s.Hook(), s.Event))
	}
	return (only.Hook == "" || only.Hook == here.Hook) && (only.Event == 0 || only.Event == here.Event)
}

// judged reports whether the running hook's verdict may depend on the text of its prompt.
func (s *Scope) judged() bool {
	return s.asks() && s.Hook().AsksModel() || len(s.engine.answers) > 0 && s.engine.answers[s.choice()] != nil
}

// answered is the model's verdict on the decision's prompt, or nil where there is none and none is wanted.
func (s *Scope) answered(f form, model string) (*Verdict, error) {
	if !s.judged() || s.unknown != nil || s.pass == previewing {
		return nil, nil
	}
	e, c, d := s.engine, s.choice(), s.decision
	q := Inquiry{System: d.System, Prompt: d.draft.String(), Model: model, Schema: f.schema()}
	digest, kept := q.Digest(), e.answers[c]
	i := slices.IndexFunc(kept, func(a Answer) bool { return a.Digest == digest })
	if n := len(d.Answers); i < 0 && n < len(kept) && kept[n].Digest == "" {
		i = n
	}
	var a Answer
	switch {
	case i >= 0:
		a = kept[i]
	case !s.asks():
		return nil, nil
	case s.FirstPass() && e.options.Verdicts.Judge != nil:
		a = s.inquire(q, f.attempts())
		e.answers[c] = append(slices.Clip(kept), a)
	default:
		a.Withheld = "the model has not been asked this prompt"
	}
	a.Digest = digest
	d.Answers = append(d.Answers, a)
	return s.verdictOf(a, q, f)
}

// inquire calls the judge until it gives a verdict.
func (s *Scope) inquire(q Inquiry, attempts int) Answer {
	a, first := Answer{Digest: q.Digest()}, q.Prompt
	for range attempts {
		reply, err := s.engine.options.Verdicts.Judge.Judge(q)
		if unknown := contexts.AsUnknown(err); unknown != nil {
			a.Withheld = unknown.Why
			break
		}
		if err == nil {
			_, err = q.Parse(reply)
			if err == nil {
				a.Attempts = append(a.Attempts, Attempt{Reply: reply})
				break
			}
			q.Original, q.Prompt = first, s.decision.draft.corrected(err)
		}
		a.Attempts = append(a.Attempts, Attempt{reply, err.Error()})
	}
	return a
}

// corrected is the prompt's text with one more block in its task, which says what was wrong with a reply.
func (p draft) corrected(fault error) string {
	const advice = "\nYour previous reply failed validation; answer again conforming to the schema."
	p.task = p.task.Context("validation_error", fault.Error()+advice)
	return p.String()
}

// verdictOf puts an answer's failures into the trace, and gives its verdict.
func (s *Scope) verdictOf(a Answer, q Inquiry, f form) (*Verdict, error) {
	failure := "there was no attempt"
	for i, attempt := range a.Attempts {
		reply := strings.TrimSpace(attempt.Reply)
		failure = attempt.Error
		if failure == "" {
			fields, err := q.Parse(reply)
			if err == nil {
				return &Verdict{Fires: f.fires(fields), Origin: OriginModel, Fields: fields, reply: reply}, nil
			}
			failure = err.Error()
		}
		detail := failure
		if reply != "" {
			detail += "; it replied: " + reply
		}
		s.steps = append(s.steps,
			pendingStep{name: "judge", subject: fmt.Sprintf("attempt %d", i+1), detail: lazy.Plain(detail)})
	}
	if a.Withheld != "" {
		unknown := &contexts.UnknownError{Reason: contexts.NotRun, Why: a.Withheld}
		_ = s.Attempt("judge", "", unknown) // an unknown step returns nil
		return nil, unknown
	}
	return nil, judgeError{fmt.Errorf("the judge gave no verdict: %s", failure)}
}
