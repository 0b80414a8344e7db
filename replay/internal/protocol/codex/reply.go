package codex

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/internal/hookreply"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/sessions"
)

// parse reads the output of a command that exited with 0. Any error but [hookreply.ErrPlain] says why the client fails
// the hook.
func parse(event, stdout string) (r hookreply.Reply, err error) {
	if !strings.HasPrefix(stdout, "{") && !strings.HasPrefix(stdout, "[") {
		return r, hookreply.ErrPlain
	}
	top, err := jsontree.Parse(stdout)
	if err != nil || !top.Is(jsontree.Object) {
		return r, errors.New("its output starts like JSON, but is not one JSON object")
	}
	if err := replyShape(event).check(top); err != nil {
		return r, err
	}
	own := top.Get(specific)
	r = hookreply.Reply{
		Halts: top.Get("continue") != nil && !top.Get("continue").True(), StopReason: top.Get("stopReason").Str(),
		ForPerson: top.Get("systemMessage").Str(), Context: own.Get("additionalContext").Str(),
	}
	if key := unsupported(event, top); key != "" {
		return r, fmt.Errorf("the client does not support %s at %s", key, event)
	}
	switch {
	case event == sessions.PermissionRequest:
		r.Decision = own.Get("decision").Get("behavior").Str()
		r.Reason = strings.TrimSpace(own.Get("decision").Get("message").Str())
		if r.Decision == hookreply.Deny {
			r.Reason = cmp.Or(r.Reason, "PermissionRequest hook denied approval")
		}
	case given(own.Get("permissionDecision")) || given(own.Get("permissionDecisionReason")) ||
		given(own.Get("updatedInput")):
		err = readPermission(&r, own, stdout)
	case !r.Halts:
		err = readDecision(&r, event, top)
	}
	return r, err
}

// unsupported names a part of a reply that the client knows, and fails the hook for at this event. It is "" for none.
func unsupported(event string, top *jsontree.Node) string {
	own := top.Get(specific)
	before := event == sessions.PreToolUse || event == sessions.PermissionRequest
	for _, part := range []struct {
		name    string
		present bool
	}{
		{"`continue: false`", before && top.Get("continue") != nil && !top.Get("continue").True()},
		{"`stopReason`", before && given(top.Get("stopReason"))},
		{"`suppressOutput`", (before || event == sessions.PostToolUse) && top.Get("suppressOutput").True()},
		{"`updatedMCPToolOutput`", given(own.Get("updatedMCPToolOutput"))},
		{"`updatedInput`", given(own.Get("decision").Get("updatedInput"))},
		{"`updatedPermissions`", given(own.Get("decision").Get("updatedPermissions"))},
		{"`interrupt`", own.Get("decision").Get("interrupt").True()},
		{"`ask`", own.Get("permissionDecision").Str() == hookreply.Ask},
	} {
		if part.present {
			return part.name
		}
	}
	return ""
}

// readPermission reads the decision inside hookSpecificOutput at PreToolUse. An `allow` only replaces the input: the
// person is asked as before.
func readPermission(r *hookreply.Reply, own *jsontree.Node, stdout string) error {
	decision, input := own.Get("permissionDecision").Str(), own.Get("updatedInput")
	reason := strings.TrimSpace(own.Get("permissionDecisionReason").Str())
	switch {
	case decision == hookreply.Allow && given(input):
		r.UpdatedInput = string(rawjson.Value(stdout[input.Start:input.End]).AppendCompact(nil))
	case decision == hookreply.Allow:
		return errors.New("`allow` counts only with an `updatedInput`; to let a call pass, leave the decision out")
	case given(input):
		return errors.New("`updatedInput` counts only with the permissionDecision `allow`")
	case decision == "":
		return errors.New("it has a `permissionDecisionReason` and no `permissionDecision`")
	case reason == "":
		return errors.New("`deny` counts only with a `permissionDecisionReason`")
	default:
		r.Decision, r.Reason = hookreply.Deny, reason
	}
	return nil
}

// readDecision reads the `decision` at the top of a reply.
func readDecision(r *hookreply.Reply, event string, top *jsontree.Node) error {
	reason := strings.TrimSpace(top.Get("reason").Str())
	switch decision := top.Get("decision").Str(); {
	case decision == "approve":
		return errors.New("the client does not support the decision `approve`")
	case decision == "block" && reason == "":
		return errors.New("`block` counts only with a `reason`")
	case decision == "block":
		r.Decision, r.Reason = hookreply.Deny, reason
	case given(top.Get("reason")) && sessions.IsToolEvent(event):
		return errors.New("it has a `reason` and no `decision`")
	}
	return nil
}
