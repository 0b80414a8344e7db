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

// Encode implements [protocol.Client]. Captain-hook's wording serves wherever the client obeys it.
func (c Client) Encode(event string, r protocol.Reply) string {
	members := protocol.CaptainHookMembers(event, r)
	switch {
	case r.AsCaptainHook:
	case r.Blocks && !protocol.CanDeny(event):
		members = protocol.BlockDecision(r.Message)
	case r.Warns && !c.CanWarn(event) && event != sessions.PermissionRequest:
		// The agent cannot be reached, but the person can.
		members, r.ForPerson = nil, protocol.Paragraphs(r.Message, r.ForPerson)
	}
	if !canTell(event) {
		r.ForPerson = ""
	}
	return protocol.ReplyObject(members, r.ForPerson)
}
