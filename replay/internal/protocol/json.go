package protocol

import (
	"strings"

	"github.com/hooktui/hooktui/internal/pyjson"
)

// Replies are spaced and escaped as Python's json.dumps does it.

// Object is a JSON object of members that are already written.
func Object(members ...string) string { return "{" + strings.Join(members, ", ") + "}" }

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
	return []string{`"hookSpecificOutput": ` + Object(append([]string{Member("hookEventName", event)}, members...)...)}
}

// Behavior is the reply to a PermissionRequest: allow, or deny with a message.
func Behavior(event, behavior, message string) []string {
	members := append([]string{Member("behavior", behavior)}, Optional("message", message)...)
	return Specific(event, `"decision": `+Object(members...))
}
