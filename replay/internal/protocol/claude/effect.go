package claude

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// Short names for the outcomes of a run.
const (
	succeeded = sessions.RunSuccess
	added     = sessions.RunContext
	blocked   = sessions.RunBlocked
	stopped   = sessions.RunStopped
	failed    = sessions.RunError
)

// reading is the event at which a command's output is read, and whether its hook blocks when it fails.
type reading struct {
	event      string
	failClosed bool
}

// Read implements [protocol.Client].
func (Client) Read(event string, run protocol.Output) protocol.Effect {
	h := reading{event, run.FailsClosed}
	stdout, stderr := strings.TrimSpace(run.Stdout), strings.TrimSpace(run.Stderr)
	switch {
	case run.Async:
		return protocol.Effect{Outcome: succeeded, Words: "ran in the background, where it decides nothing"}
	case run.TimedOutAt > 0:
		return h.failure(fmt.Sprintf("it was ended at its timeout of %s", run.TimedOutAt))
	}
	e, isReply := h.readReply(stdout)
	switch {
	case run.ExitCode == 2 && e.Outcome != blocked && e.Outcome != stopped:
		return h.block(cmp.Or(stderr, "No stderr output"))
	case isReply:
		return e
	case run.ExitCode != 0:
		why := fmt.Sprintf("exit status %d: %s", run.ExitCode, display.Brief(stderr, 300))
		return h.failure(strings.TrimSuffix(why, ": "))
	case stdout == "":
		return protocol.Effect{Outcome: succeeded, Words: "no objection"}
	case h.event == sessions.UserPromptSubmit || h.event == sessions.SessionStart:
		return protocol.Effect{Outcome: added, Words: "context added", Message: stdout}
	}
	return protocol.Effect{
		Outcome: succeeded, Words: "no objection: its output is not one JSON object, so the model never sees it",
	}
}

func (h reading) failure(why string) protocol.Effect {
	if h.failClosed {
		return h.block(why)
	}
	subject := "the session would have gone on"
	switch {
	case h.event == sessions.PreToolUse || h.event == sessions.PermissionRequest:
		subject = "the call would have gone ahead"
	case h.event == sessions.UserPromptSubmit:
		subject = "the prompt would have gone ahead"
	case sessions.IsStop(h.event):
		subject = "the agent would have stopped"
	}
	return protocol.Effect{Outcome: failed, Words: "failed, and " + subject, Message: why}
}

func (h reading) block(reason string) protocol.Effect {
	switch h.event {
	case sessions.PreToolUse, sessions.UserPromptSubmit, sessions.Stop, sessions.SubagentStop,
		sessions.PreCompact, sessions.PermissionRequest:
		return protocol.Effect{Outcome: blocked, Words: "blocked", Message: reason}
	case sessions.PostToolUse, sessions.PostToolUseFailure:
		return protocol.Effect{
			Outcome: blocked, Words: "blocked after the call had run: the model is given the reason", Message: reason,
		}
	}
	return protocol.Effect{
		Outcome: failed, Words: "failed, and the session would have gone on, since nothing blocks a " + h.event,
		Message: reason,
	}
}

// readReply reads output that is a JSON object. It is false for any other, which counts as plain text.
func (h reading) readReply(stdout string) (protocol.Effect, bool) {
	if !strings.HasPrefix(stdout, "{") || !strings.HasSuffix(stdout, "}") {
		return protocol.Effect{}, false
	}
	reply, err := jsontree.Parse(stdout)
	if err != nil {
		return h.failure("its output is not valid JSON: " + err.Error()), true
	}
	if why := h.invalid(reply); why != "" {
		return h.failure(why), true
	}
	own, reason := reply.Get("hookSpecificOutput"), reply.Get("reason").Str()
	decision := map[string]string{"block": "deny", "approve": "allow"}[reply.Get("decision").Str()]
	if h.event == sessions.PreToolUse && own.Get("permissionDecision") != nil {
		decision = own.Get("permissionDecision").Str()
		reason = cmp.Or(own.Get("permissionDecisionReason").Str(), reason)
	} else if h.event == sessions.PermissionRequest {
		decision, reason = own.Get("decision").Get("behavior").Str(), own.Get("decision").Get("message").Str()
	}
	e := protocol.Effect{Outcome: succeeded, Words: "no objection"}
	if text := own.Get("additionalContext").Str(); text != "" {
		e = protocol.Effect{Outcome: added, Words: "context added", Message: text}
	}
	field, _ := Client{}.MatchedField(h.event)
	switch goOn := reply.Get("continue"); {
	case goOn != nil && !goOn.True():
		return protocol.Effect{
			Outcome: stopped, Words: "stopped the agent", Message: reply.Get("stopReason").Str(),
		}, true
	case decision == "deny":
		return h.block(cmp.Or(reason, "Blocked by hook")), true
	case decision == "allow" && field == protocol.ToolName:
		e.Words, e.Allows = "allowed, with no question to the user", true
	case decision == "ask":
		e.Words = "the user would have been asked"
	case reply.Get("permissionDecision") != nil || reply.Get("additionalContext") != nil:
		e.Words += ": permissionDecision and additionalContext count only inside hookSpecificOutput"
	}
	if own.Get("updatedInput") != nil {
		e.Words += "; the call's input is replaced"
	}
	return e, true
}

// invalid says why the client rejects a reply, or is "".
func (h reading) invalid(reply *jsontree.Node) string {
	own := reply.Get("hookSpecificOutput")
	oneOf := func(n *jsontree.Node, values ...string) bool { return n == nil || slices.Contains(values, n.Str()) }
	switch goOn := reply.Get("continue"); {
	case goOn != nil && !goOn.Is(jsontree.Bool):
		return "`continue` must be true or false"
	case !oneOf(reply.Get("decision"), "approve", "block"):
		return "`decision` must be approve or block"
	case own != nil && own.Get("hookEventName").Str() != h.event:
		return fmt.Sprintf("`hookSpecificOutput` must have the hookEventName %s", h.event)
	case h.event == sessions.PreToolUse && !oneOf(own.Get("permissionDecision"), "allow", "deny", "ask", "defer"):
		return "`permissionDecision` must be allow, deny, ask or defer"
	}
	return ""
}
