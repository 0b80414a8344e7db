package codex

import (
	"strings"

	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// Encode implements [protocol.Client]. A reply at PreToolUse never approves: the client fails an `allow` that has no
// new input, and drops its context.
func (c Client) Encode(event string, r protocol.Reply) string {
	reason := r.Message
	if strings.TrimSpace(reason) == "" { // the client fails a block that has none
		reason = "Blocked by hook"
	}
	var members []string
	switch {
	case r.AsCaptainHook:
		members = protocol.CaptainHookMembers(event, r)
	case r.Blocks && event == sessions.PreToolUse:
		members = protocol.Denial(event, reason)
	case r.Blocks && event == sessions.PermissionRequest:
		members = protocol.Behavior(event, "deny", r.Message)
	case r.Approves && event == sessions.PermissionRequest:
		members = protocol.Behavior(event, "allow", "")
	case r.Blocks && c.CanBlock(event), r.Warns && sessions.IsStop(event):
		members = protocol.BlockDecision(reason)
	case r.Message != "" && !r.Blocks && takesContext(event):
		members = protocol.Specific(event, protocol.Member("additionalContext", r.Message))
	case r.Blocks || r.Warns: // the agent cannot be reached, but the person can
		r.ForPerson = protocol.Paragraphs(r.Message, r.ForPerson)
	}
	if event == sessions.SessionEnd { // the client reads no reply there
		r.ForPerson = ""
	}
	return protocol.ReplyObject(members, r.ForPerson)
}
