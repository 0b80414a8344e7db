package replay

import (
	"strings"

	"github.com/hooktui/hooktui/internal/pyjson"
	"github.com/hooktui/hooktui/sessions"
)

type hookReply struct {
	hook *Hook
	*Reply
}

// combine folds the replies of one event into one, or nil. A block wins over an allow, and that over warnings.
func combine(replies []hookReply) *Reply {
	var blocks, warnings, advisories []string
	var blocked, approves bool
	var allow *Reply
	for _, r := range replies {
		switch r.Action {
		case Block:
			blocked, blocks = true, append(blocks, r.Message)
		case Warn:
			approves = approves || !r.NoApproval
			if warnings = append(warnings, r.Message); r.hook.AdvisoryOnDeny {
				advisories = append(advisories, r.Message)
			}
		case Allow:
			if allow == nil {
				allow = r.Reply
			}
		}
	}
	switch {
	case blocked && len(advisories) > 0:
		blocks = append(blocks, "Additional advisories (not the reason for the deny):")
		return &Reply{Action: Block, Message: paragraphs(append(blocks, advisories...))}
	case blocked:
		return &Reply{Action: Block, Message: paragraphs(blocks)}
	case allow != nil && len(warnings) == 0:
		return allow
	case allow != nil:
		return &Reply{Action: Allow, Message: paragraphs(warnings)}
	case len(warnings) > 0:
		return &Reply{Action: Warn, Message: paragraphs(warnings), NoApproval: !approves}
	}
	return nil
}

func paragraphs(messages []string) string {
	var kept []string
	for _, m := range messages {
		if m != "" {
			kept = append(kept, m)
		}
	}
	return strings.Join(kept, "\n\n")
}

// stdout is the reply in the client's protocol, spaced and escaped as Python's json.dumps does.
func stdout(event string, r *Reply) string {
	if r == nil {
		return ""
	}
	message := pyjson.Quote(r.Message)
	specific := func(members string) string {
		return `{"hookSpecificOutput": {"hookEventName": ` + pyjson.Quote(event) + ", " + members + "}}"
	}
	optional := func(key string) string {
		if r.Message == "" {
			return ""
		}
		return `, "` + key + `": ` + message
	}
	switch event {
	case sessions.Stop, sessions.SubagentStop:
		if r.Action == Allow {
			return ""
		}
		return `{"decision": "block", "reason": ` + message + "}"
	case sessions.PermissionRequest:
		switch r.Action {
		case Block:
			return specific(`"decision": {"behavior": "deny"` + optional("message") + "}")
		case Allow:
			return specific(`"decision": {"behavior": "allow"}`)
		}
		return ""
	}
	switch {
	case r.Action == Block:
		return specific(`"permissionDecision": "deny", "permissionDecisionReason": ` + message)
	case r.Action == Allow:
		return specific(`"permissionDecision": "allow"` + optional("additionalContext"))
	case event == sessions.PreToolUse && !r.NoApproval:
		return specific(`"additionalContext": ` + message + `, "permissionDecision": "allow"`)
	}
	return specific(`"additionalContext": ` + message)
}
