package protocol

import (
	"strings"

	"github.com/hooktui/hooktui/internal/pyjson"
)

// Replies are spaced and escaped as Python's json.dumps does it.

// object is a JSON object of members that are already written.
func object(members ...string) string { return "{" + strings.Join(members, ", ") + "}" }

// Member is a member whose value is a string.
func Member(key, value string) string { return pyjson.Quote(key) + ": " + pyjson.Quote(value) }

// Optional is that member, or none if the value is "".
func Optional(key, value string) []string {
	if value == "" {
		return nil
	}
	return []string{Member(key, value)}
}

// Specific is the member hookSpecificOutput, alone in a list.
func Specific(event string, members ...string) []string {
	return []string{`"hookSpecificOutput": ` + object(append([]string{Member("hookEventName", event)}, members...)...)}
}

// Behavior is the reply to a PermissionRequest: allow, or deny with a message.
func Behavior(event, behavior, message string) []string {
	members := append([]string{Member("behavior", behavior)}, Optional("message", message)...)
	return Specific(event, `"decision": `+object(members...))
}

// Denial denies a call at PreToolUse.
func Denial(event, reason string) []string {
	return Specific(event, Member("permissionDecision", "deny"), Member("permissionDecisionReason", reason))
}

// BlockDecision is a block at the top of a reply, as a Stop takes it.
func BlockDecision(reason string) []string {
	return []string{Member("decision", "block"), Member("reason", reason)}
}

// ReplyObject is a whole reply: the members, and a message for the person. It is "" if there is neither.
func ReplyObject(members []string, forPerson string) string {
	members = append(members, Optional("systemMessage", forPerson)...)
	if len(members) == 0 {
		return ""
	}
	return object(members...)
}
