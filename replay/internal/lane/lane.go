// Package lane tells a subagent's transcript that was not kept from one that was empty.
package lane

import (
	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/sessions"
)

// Missing returns a [contexts.UnknownError] where the hook read a subagent's transcript that the replay lacks. For a
// live hook, and in an inline test, no transcript is simply an empty one.
func Missing(ev *sessions.Event, live bool) error {
	own := ev.AgentID != "" && (ev.Tool != "" || ev.Name == sessions.SubagentStop)
	if live || !own || ev.Transcript().Len() > 0 || ev.Line == 0 && ev.Field("transcript_path") == "" {
		return nil
	}
	return &contexts.UnknownError{Reason: contexts.MissingInput, Why: "the hook read the subagent's own transcript, which is not with this session"}
}
