package claude

import (
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// CanBlock reports whether the client obeys a block at events of that name.
func (Client) CanBlock(event string) bool {
	switch event {
	case sessions.UserPromptSubmit, sessions.PreCompact, sessions.PreModelSwitch,
		sessions.PostToolBatch, sessions.UserPromptExpansion, sessions.TaskCreated, sessions.TaskCompleted:
		return true
	}
	return sessions.IsToolEvent(event) || sessions.IsStop(event)
}

// CanDeny reports whether the client obeys a block as captain-hook words it at events of that name.
func CanDeny(event string) bool {
	return event == sessions.PreToolUse || event == sessions.PermissionRequest || sessions.IsStop(event)
}

// CanWarn reports whether a warning reaches the agent at events of that name.
func (Client) CanWarn(event string) bool {
	switch event {
	case sessions.PreToolUse, sessions.PostToolUse, sessions.PostToolUseFailure, sessions.UserPromptSubmit,
		sessions.SessionStart, sessions.SubagentStart, sessions.Stop, sessions.SubagentStop,
		sessions.PostToolBatch, sessions.UserPromptExpansion, sessions.PostModelSwitch:
		return true
	}
	return false
}

// canTell reports whether the reply to events of that name can carry a message for the person.
func canTell(event string) bool {
	return event != sessions.Notification && event != sessions.SessionEnd &&
		event != sessions.StopFailure && event != sessions.InstructionsLoaded &&
		event != sessions.TaskCreated && event != sessions.TaskCompleted
}

// Encode words the reply in the form that the client obeys at that event. It is "" when there is nothing to say.
// For example, a block at UserPromptSubmit is {"decision": "block", "reason": "…"}.
func (c Client) Encode(event string, r protocol.Reply) string {
	var members []string
	switch {
	case r.Blocks && !CanDeny(event):
		members = blockDecision(r)
	case r.Warns && !c.CanWarn(event) && event != sessions.PermissionRequest:
		r.ForPerson = protocol.Paragraphs(r.Message, r.ForPerson) // the agent cannot be reached, but the person can
	default:
		members = captainHookMembers(event, r)
	}
	return withNote(event, members, r.ForPerson)
}

// EncodeAsCaptainHook words the reply as captain-hook does, which sends most blocks as a denial of permission.
func EncodeAsCaptainHook(event string, r protocol.Reply) string {
	return withNote(event, captainHookMembers(event, r), r.ForPerson)
}

func captainHookMembers(event string, r protocol.Reply) []string {
	specific := func(members ...string) []string { return protocol.Specific(event, members...) }
	text := protocol.Member
	switch permission := event == sessions.PermissionRequest; {
	case sessions.IsStop(event) && (r.Blocks || r.Warns):
		return blockDecision(r)
	case sessions.IsStop(event):
		return nil
	case permission && r.Blocks:
		return protocol.Behavior(event, "deny", r.Message)
	case permission && r.Approves:
		return protocol.Behavior(event, "allow", "")
	case permission:
		return nil
	case r.Blocks:
		return specific(text("permissionDecision", "deny"), text("permissionDecisionReason", r.Message))
	case r.Warns && r.Approves:
		return specific(text("additionalContext", r.Message), text("permissionDecision", "allow"))
	case r.Warns:
		return specific(text("additionalContext", r.Message))
	case r.Approves:
		return specific(append([]string{text("permissionDecision", "allow")},
			protocol.Optional("additionalContext", r.Message)...)...)
	}
	return nil
}

func blockDecision(r protocol.Reply) []string {
	return []string{protocol.Member("decision", "block"), protocol.Member("reason", r.Message)}
}

func withNote(event string, members []string, forPerson string) string {
	if canTell(event) {
		members = append(members, protocol.Optional("systemMessage", forPerson)...)
	}
	if len(members) == 0 {
		return ""
	}
	return protocol.Object(members...)
}
