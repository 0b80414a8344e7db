package protocol

import "github.com/hooktui/hooktui/sessions"

// CanDeny reports whether a client obeys a block as captain-hook words it at events of that name.
func CanDeny(event string) bool {
	return event == sessions.PreToolUse || event == sessions.PermissionRequest || sessions.IsStop(event)
}

// CaptainHookMembers words a reply as captain-hook does for any client. It sends most blocks as a denial of permission.
func CaptainHookMembers(event string, r Reply) []string {
	switch permission := event == sessions.PermissionRequest; {
	case sessions.IsStop(event) && (r.Blocks || r.Warns):
		return BlockDecision(r.Message)
	case sessions.IsStop(event):
		return nil
	case permission && r.Blocks:
		return Behavior(event, "deny", r.Message)
	case permission && r.Approves:
		return Behavior(event, "allow", "")
	case permission:
		return nil
	case r.Blocks:
		return Denial(event, r.Message)
	case r.Warns && r.Approves:
		return Specific(event, Member("additionalContext", r.Message), Member("permissionDecision", "allow"))
	case r.Warns:
		return Specific(event, Member("additionalContext", r.Message))
	case r.Approves:
		return Specific(event,
			append([]string{Member("permissionDecision", "allow")}, Optional("additionalContext", r.Message)...)...)
	}
	return nil
}
