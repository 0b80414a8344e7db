package engine

// An asker is a [Handler] other than an [LLM] that may ask a model, through [Scope.Ask].
type asker interface {
	Handler
	AsksModel() bool
}

// AsksModel reports whether the hook sends a prompt, and so takes a verdict.
func (h *Hook) AsksModel() bool {
	if a, ok := h.Handler.(asker); ok {
		return a.AsksModel()
	}
	_, ok := h.Handler.(*LLM)
	return ok
}

// Ask shows the text that a handler sends to a model, and returns the verdict. recorded is the message with which the
// transcript shows the hook to have fired here, or "". A judge's verdict has the fields "ok" and, if given, "reason".
func (s *Scope) Ask(prompt func() string, model, recorded string) (v *Verdict, err error) {
	d := s.decision
	if d.asked = true; !s.Brief || s.mode.survey {
		d.Prompt = prompt()
	}
	s.task = task{at: len(d.Prompt)}
	if d.Verdict, err = s.takeVerdict(clientForm, model, func() string { return recorded }); err != nil {
		return nil, err
	}
	s.trace(d.Verdict.step())
	return d.Verdict, nil
}

// Listeners are all the hooks that listen to this event, in order. The slice is shared: do not change it.
func (s *Scope) Listeners() []*Hook { return s.engine.listeners[s.Event.Name] }
