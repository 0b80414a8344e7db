package engine

import (
	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/sessions"
)

// MissingTranscript returns a [contexts.UnknownError] where the hook read a transcript that the replay lacks, and
// otherwise nil. For a live hook, and in an inline test, no transcript is simply an empty one.
func (s *Scope) MissingTranscript() error {
	ev := s.Event
	if ev.NoHistory() {
		return &contexts.UnknownError{Reason: contexts.MissingInput, Why: "a payload does not hold the transcript"}
	}
	if s.Host() != nil || !ev.ReadsAgentTranscript() || ev.Transcript().Len() > 0 {
		return nil
	}
	if ev.Line == 0 && ev.Field("transcript_path") == "" { // an inline test's event
		return nil
	}
	const why = "the hook read the subagent's own transcript, which is not with this session"
	return &contexts.UnknownError{Reason: contexts.MissingInput, Why: why}
}

// missingPrompt makes every hook unknown at a prompt whose text was not recorded, as in a stream-json log.
func missingPrompt(s *Scope) error {
	ev := s.Event
	if ev.Name != sessions.UserPromptSubmit || ev.Doubts()["prompt"] == "" && !ev.NoHistory() ||
		string(ev.Member("prompt")) != "null" {
		return nil
	}
	return &contexts.UnknownError{Reason: contexts.MissingInput, Why: "the text of the prompt was not recorded"}
}

// unknowable stands in for a context that is made from a missing transcript.
type unknowable struct {
	contexts.Slot
	why error
}

func (u unknowable) Content(*contexts.Subject) (contexts.Content, error) {
	return contexts.Content{}, u.why
}

// withoutTranscript replaces the contexts that read the transcript, if it is missing. With prose, <context> is one.
func (s *Scope) withoutTranscript(list []contexts.Context, prose bool) []contexts.Context {
	why := s.MissingTranscript()
	if why == nil {
		return list
	}
	var out []contexts.Context
	if prose {
		out = append(out, unknowable{contexts.Slot{Tag: "context"}, why})
	}
	for _, c := range list {
		if messages, ok := c.(contexts.UserMessages); ok {
			c = unknowable{messages.Slot, why}
		}
		out = append(out, c)
	}
	return out
}
