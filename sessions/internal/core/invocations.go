package core

import (
	"encoding/json"
	"slices"
	"strings"
)

// Since lists the events from the latest invocation of a skill or custom command up to this one, which is the last.
// names are those that the skill goes by. The list is empty if it has not been invoked since the client last started,
// as it does again at a resume. known is false for an event that stands alone, such as a payload that was given.
func (e *Event) Since(names []string) (events []*Event, known bool) {
	if e.session == nil {
		return nil, false
	}
	for _, in := range slices.Backward(e.session.invocations()) {
		switch {
		case in.event > e.Position:
		case in.name == "":
			return nil, true
		case slices.Contains(names, in.name):
			return e.session.Events()[in.event-1 : e.Position], true
		}
	}
	return nil, true
}

// invocation is a Skill call that succeeded, or a prompt such as `/report October`. One with no name is a start of the
// client, which forgets the earlier ones.
type invocation struct {
	event int
	name  string
}

func (s *Session) findInvocations() (found []invocation) {
	for _, e := range s.contents.Events {
		name := ""
		switch {
		case e.Name == SessionStart && e.Field("source") == "resume":
			found = append(found, invocation{event: e.Position})
		case e.Name == PostToolUse && e.Tool == "Skill":
			name = skillOf(e)
		case e.Name == UserPromptSubmit && strings.HasPrefix(e.Label(), "/"):
			name = e.Field("prompt")
		}
		if words := strings.Fields(strings.TrimPrefix(name, "/")); len(words) > 0 {
			found = append(found, invocation{e.Position, words[0]})
		}
	}
	return found
}

func skillOf(e *Event) string {
	var input struct{ Skill string }
	_ = json.Unmarshal(e.Member("tool_input"), &input) // an input of another shape names no skill
	return input.Skill
}
