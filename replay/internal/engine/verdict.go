package engine

import (
	"cmp"
	"maps"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/lazy"
)

// What the model is taken to answer. See [Options].
const (
	// VerdictsRecorded fires where the transcript shows the hook's message at that event, and passes elsewhere.
	VerdictsRecorded = "recorded"
	VerdictsPass     = "pass"
	VerdictsFire     = "fire"
	// VerdictsAsk takes the verdicts of [Verdicts.Judge].
	VerdictsAsk = "ask"
)

// The origins of a [Verdict].
const (
	OriginAssumed  = "assumed"
	OriginRecorded = "recorded"
	OriginChosen   = "chosen"
	OriginModel    = "model"
)

// Choice names the verdict of one hook at one event.
type Choice struct {
	Hook  string
	Event int // its Position, which is its Number in a session without extra events
}

// Verdict is the model's answer, or what stands in for it.
type Verdict struct {
	Fires  bool
	Origin string
	// Fields is the answer as the model would give it.
	Fields map[string]any

	message string // as recorded
	reply   string // the model's own
}

// noteVerdict puts the verdict into the running hook's decision and trace.
func (s *Scope) noteVerdict(v *Verdict) {
	s.decision.Verdict = v
	s.NoteOn("verdict", v.Origin, v.describe())
}

func (v *Verdict) describe() lazy.Text {
	switch {
	case v.Origin == OriginModel:
		return lazy.Plain("it replied: " + v.reply)
	case v.Origin == OriginRecorded && v.message == "":
		return lazy.Sprintf("the live hook's model answered %t: %v", v.Fires, v.Fields["reasoning"])
	case v.Origin == OriginRecorded:
		return lazy.Plain("the transcript shows this hook's message here")
	case v.Fires:
		return lazy.Plain("the model is taken to fire")
	}
	return lazy.Plain("the model is taken to let it through")
}

// takeVerdict is the verdict that the options ask for. recorded gives the hook's message in the transcript, or "".
func (s *Scope) takeVerdict(f form, model string, recorded func() string) (*Verdict, error) {
	o := s.engine.options.Verdicts
	if fires, ok := o.Chosen[s.choice()]; ok {
		return &Verdict{Fires: fires, Origin: OriginChosen}, nil
	}
	answer, err := s.answered(f, cmp.Or(model, "small"))
	if answer != nil || err != nil {
		return answer, err
	}
	if o.Default == VerdictsPass || o.Default == VerdictsFire {
		return &Verdict{Fires: o.Default == VerdictsFire, Origin: OriginAssumed}, nil
	}
	captured := s.Event.Verdict(s.Hook().Name)
	if captured != nil && (f == gateForm || f == nudgeForm) {
		fires := captured["block"] == true || captured["fire"] == true
		return &Verdict{Fires: fires, Origin: OriginRecorded, Fields: maps.Clone(captured)}, nil
	}
	if message := recorded(); message != "" {
		return &Verdict{Fires: true, Origin: OriginRecorded, message: message}, nil
	}
	return &Verdict{Origin: OriginAssumed}, nil
}

// leavesNothing reports whether the running hook surely leaves nothing that a later decision reads, whatever its steps
// find. That is so for a script, whose fires no hook counts. It is also so for an LLM hook whose verdict here can only
// be an assumed pass, unless it has signals to use up.
func (s *Scope) leavesNothing() bool {
	h, o := s.Hook(), &s.engine.options.Verdicts
	switch llm := h.LLM(); {
	case h.hasCode():
		return false
	case llm == nil:
		return h.Standalone && h.MaxFires == nil && h.Focus == nil && !h.AsksModel()
	case llm.Signals != nil:
		return false
	}
	_, chosen := o.Chosen[s.choice()]
	given := chosen || s.judged() || o.Default == VerdictsFire || len(o.Stub) > 0
	return !given && s.Event.Verdict(h.Name) == nil && len(s.messages()) == 0
}

const stubReasoning = "inline test stub"

// fields is the verdict of this hook's own schema.
func (h *LLM) fields(fires bool, reasoning string) map[string]any {
	return map[string]any{h.form().field: fires, "reasoning": reasoning}
}

func (h *LLM) form() form {
	if h.Blocks {
		return gateForm
	}
	return nudgeForm
}

func (h *LLM) verdict(s *Scope, f form) (*Verdict, error) {
	o := s.engine.options
	_, chosen := o.Verdicts.Chosen[s.choice()]
	if h.OwnAnswer && s.asks() && !chosen {
		return nil, &contexts.UnknownError{
			Reason: contexts.Unsupported,
			Why: "it wants free text or a verdict of its own from the model, " +
				"and a judge gives only the usual verdicts",
		}
	}
	v, err := s.takeVerdict(f, h.Model, func() string { return h.recordedMessage(s) })
	if err != nil {
		return nil, err
	}
	if v.Fields != nil {
		reasoning, _ := v.Fields[f.reason].(string)
		maps.Copy(v.Fields, h.fields(v.Fires, reasoning))
		return v, nil
	}
	v.Fields = h.fields(v.Fires, stubReasoning)
	if len(o.Verdicts.Stub) > 0 {
		maps.Copy(v.Fields, o.Verdicts.Stub)
		v.Fires = v.Fields[h.form().field] == true
	}
	return v, nil
}
