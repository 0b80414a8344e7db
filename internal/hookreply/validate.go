package hookreply

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
)

// A shape is what a field must be, if it is there. Null fits none.
type shape struct {
	words string
	fits  func(rawjson.Value) bool
}

var (
	text    = shape{"a string", rawjson.Value.IsString}
	object  = shape{"an object", rawjson.Value.IsObject}
	array   = shape{"an array", rawjson.Value.IsArray}
	boolean = shape{"true or false", func(v rawjson.Value) bool { return v.True() || string(v) == "false" }}
)

func oneOf(values ...string) shape {
	last := len(values) - 1
	return shape{
		strings.Join(values[:last], ", ") + " or " + values[last],
		func(v rawjson.Value) bool { return slices.Contains(values, v.Str()) },
	}
}

const specific = "hookSpecificOutput"

// schema lists the fields that the client checks. One with no event is checked at all events.
var schema = []struct {
	event string
	path  []string
	shape
}{
	{"", []string{"continue"}, boolean},
	{"", []string{"suppressOutput"}, boolean},
	{"", []string{"stopReason"}, text},
	{"", []string{"decision"}, oneOf("approve", "block")},
	{"", []string{"reason"}, text},
	{"", []string{"systemMessage"}, text},
	{"", []string{"terminalSequence"}, text},
	{"", []string{specific}, object},
	{"", []string{specific, "additionalContext"}, text},
	{"PreToolUse", []string{specific, "permissionDecision"}, oneOf(Allow, Deny, Ask, Defer)},
	{"PreToolUse", []string{specific, "permissionDecisionReason"}, text},
	{"PreToolUse", []string{specific, "updatedInput"}, object},
	{"PermissionRequest", []string{specific, "decision"}, object},
	{"PermissionRequest", []string{specific, "decision", "behavior"}, oneOf(Allow, Deny)},
	{"PermissionRequest", []string{specific, "decision", "message"}, text},
	{"PermissionRequest", []string{specific, "decision", "interrupt"}, boolean},
	{"PermissionRequest", []string{specific, "decision", "updatedInput"}, object},
	{"PermissionRequest", []string{specific, "decision", "updatedPermissions"}, array},
}

// validate says why the client rejects a reply. One field of the wrong type is enough, such as "reason": null.
func validate(event string, reply rawjson.Value) error {
	for _, field := range schema {
		value := reply.Get(field.path...)
		if value != nil && (field.event == "" || field.event == event) && !field.fits(value) {
			return fmt.Errorf("`%s` must be %s", field.path[len(field.path)-1], field.words)
		}
	}
	if own := reply.Get(specific); own != nil && own.Get("hookEventName").Str() != event {
		return fmt.Errorf("`%s` must have the hookEventName %s", specific, event)
	}
	return nil
}
