// Package hookreply reads the JSON that a hook prints, as Claude Code does. Recorded runs and new runs of a command
// both go through it, so that the two cannot be read differently.
package hookreply

import (
	"cmp"
	"errors"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
)

// The values of [Reply.Decision].
const (
	Deny  = "deny"
	Ask   = "ask"
	Allow = "allow"
	Defer = "defer"
)

// A Reply is what the client takes from a hook's JSON at one event. What it ignores there is left out.
type Reply struct {
	// Decision is "" or a value such as Deny, and Reason goes with it.
	Decision, Reason string
	// Halts means "continue": false, and StopReason goes with it.
	Halts      bool
	StopReason string
	// Context is for the model, before the cap. ForPerson is the systemMessage.
	Context, ForPerson string
	// UpdatedInput and UpdatedOutput are compact JSON, or "".
	UpdatedInput, UpdatedOutput string
	// Misplaced means that a field which counts only inside hookSpecificOutput stands outside it.
	Misplaced bool
}

// ErrPlain is the error for output that the client takes as plain text.
var ErrPlain = errors.New("its output is not one JSON object")

// Parse reads a hook's stdout. Any error but [ErrPlain] says why the client drops the whole reply.
func Parse(event, stdout string) (Reply, error) {
	stdout = strings.TrimSpace(stdout)
	if !strings.HasPrefix(stdout, "{") || !strings.HasSuffix(stdout, "}") {
		return Reply{}, ErrPlain
	}
	top, err := rawjson.Parse([]byte(stdout))
	if err != nil {
		return Reply{}, errors.New("its output is not valid JSON: " + err.Error())
	}
	if err := validate(event, top); err != nil {
		return Reply{}, err
	}
	own := top.Get("hookSpecificOutput")
	r := Reply{
		Halts:      top.Get("continue") != nil && !top.Get("continue").True() && event != "SessionStart",
		StopReason: top.Get("stopReason").Str(), ForPerson: top.Get("systemMessage").Str(),
		Context: own.Get("additionalContext").Str(), Reason: top.Get("reason").Str(),
		Misplaced: top.Get("permissionDecision") != nil || top.Get("additionalContext") != nil,
	}
	if top.Get("decision").Str() == "block" {
		r.Decision = Deny
	}
	switch event {
	case "PreToolUse":
		if top.Get("decision").Str() == "approve" {
			r.Decision = Allow
		}
		r.Decision = cmp.Or(own.Get("permissionDecision").Str(), r.Decision)
		r.Reason = cmp.Or(own.Get("permissionDecisionReason").Str(), r.Reason)
		r.UpdatedInput = compact(own.Get("updatedInput"))
	case "PermissionRequest":
		decision := own.Get("decision")
		r.Decision, r.Reason = decision.Get("behavior").Str(), decision.Get("message").Str()
		r.UpdatedInput, r.Context = compact(decision.Get("updatedInput")), ""
	case "TaskCreated", "TaskCompleted": // only a block counts
		r.Halts, r.Context, r.ForPerson = false, "", ""
	case "PostToolUse":
		r.UpdatedOutput = cmp.Or(compact(own.Get("updatedToolOutput")), compact(own.Get("updatedMCPToolOutput")))
	}
	if r.Decision == Deny {
		r.UpdatedInput = ""
	}
	return r, nil
}

func compact(v rawjson.Value) string {
	if v.IsNull() {
		return ""
	}
	return string(v.AppendCompact(nil))
}

// GoesAsync reports whether the first line of stdout is {"async":true}, which sends the hook to the background. rest
// is the output after that line, and else all of it.
func GoesAsync(stdout string) (rest string, async bool) {
	line, rest, _ := strings.Cut(strings.TrimSpace(stdout), "\n")
	first, _ := rawjson.Parse([]byte(line))
	if !first.Get("async").True() {
		return stdout, false
	}
	return rest, true
}

// PlainIsContext reports whether the model gets plain output at events of that name. At PreCompact, that is the
// model that writes the summary.
func PlainIsContext(event string) bool {
	return event == "UserPromptSubmit" || event == "SessionStart" || event == "UserPromptExpansion" ||
		event == "PreCompact"
}
