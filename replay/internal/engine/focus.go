package engine

import (
	"os"
	"slices"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/contexts/focus"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/sessions"
)

// InjectFocus is the [Handler] that adds the message of its hook's Focus settings to a prompt.
type InjectFocus struct{}

// Handle implements [Handler].
func (InjectFocus) Handle(s *Scope) (*Reply, error) {
	if s.Event.NoHistory() {
		return nil, s.MissingTranscript()
	}
	r := s.focusUnder(s.Hook().Focus)
	s.decision.Focus = r
	if r == nil {
		return nil, nil
	}
	var recorded []string
	for _, run := range s.messages() {
		recorded = append(recorded, run.Message)
	}
	if doubled := focus.Doubled(recorded...); doubled != "" {
		r.Notices = append(r.Notices, doubled)
	}
	detail := lazy.Sprintf("%s rules, class %s: %s → %s", r.Rules, r.Class, r.Base, r.Level)
	s.NoteOn("focus", "", detail)
	if r.Message == "" {
		return nil, nil
	}
	return &Reply{Action: Warn, Message: r.Message}, nil
}

// ReadFocus reads the config files of a focus hook, and notes them and their faults with it. Loaders call it once.
func ReadFocus(h *Hook) {
	if h.Focus == nil {
		return
	}
	h.Files = append(h.Files, h.Focus.Read()...)
	for _, notice := range h.Focus.Notices {
		h.Problems = append(h.Problems, Problem{Source: h.Source, Cause: notice + ".", Fix: "Correct that file."})
	}
}

// KeptFocus is what focus decisions at one event rest on, for an engine that has neither the transcript nor the files.
type KeptFocus struct {
	// Config is the settings as they were read. The engine goes by its hooks' own.
	Config *focus.Config `json:"config"`
	Moment focus.Moment  `json:"moment"`
}

func (e *Engine) firstFocus() *focus.Config {
	if i := slices.IndexFunc(e.hooks, func(h *Hook) bool { return h.Focus != nil }); i >= 0 {
		return e.hooks[i].Focus
	}
	return nil
}

func (s *Scope) focusUnder(c *focus.Config) *focus.Report {
	if c == nil || s.Event.NoHistory() {
		return nil
	}
	if moment, ok := s.measure(c); ok {
		return c.Decide(moment)
	}
	return nil
}

func (s *Scope) measure(c *focus.Config) (focus.Moment, bool) {
	if kept := s.engine.options.Prior.Focus; kept != nil {
		return kept.Moment, true
	}
	type key struct{}
	meter := Memo[focus.Meter](s, key{})
	if project := s.Project(); meter.Project == nil && project != nil && project.dir != "" {
		meter.Project = os.DirFS(project.dir)
	}
	return meter.Measure(s.Event, c)
}

// KeepFocus is what another engine needs in its options to decide as this one does for the hook at the event. It is nil
// for a hook that is no focus hook.
func KeepFocus(e *Engine, ev *sessions.Event, h *Hook) *KeptFocus {
	e.mu.Lock()
	defer e.mu.Unlock()
	if h.Focus != nil {
		if moment, ok := e.scope(&contexts.Subject{Event: ev}, repeating).measure(nil); ok {
			return &KeptFocus{h.Focus, moment}
		}
	}
	return nil
}
