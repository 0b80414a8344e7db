package engine

import (
	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/replay/internal/lane"
)

// missingLane says why the event's transcript cannot be known, or is nil.
func (s *Scope) missingLane() error { return lane.Missing(s.Event, s.Host() != nil) }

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
	why := s.missingLane()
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
