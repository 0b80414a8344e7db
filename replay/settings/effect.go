package settings

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/settings/internal/jsontree"
	"github.com/hooktui/hooktui/sessions"
)

// effect is what the client makes of a run.
type effect struct {
	// outcome is as a transcript would record it, and words says it for people.
	outcome, words string
	// message is the reason, the context, or what went wrong.
	message string
	allows  bool
}

// class is the outcome, with the two that stop something as one.
func (e effect) class() string {
	if e.outcome == stopped {
		return blocked
	}
	return e.outcome
}

func (e effect) reply() (*engine.Reply, error) {
	switch {
	case e.class() == blocked:
		return &engine.Reply{Action: replay.Block, Message: e.message}, nil
	case e.outcome == failed:
		return nil, errors.New(e.words + ": " + e.message)
	case e.allows:
		return &engine.Reply{Action: replay.Allow, Message: e.message}, nil
	case e.outcome == added:
		return &engine.Reply{Action: replay.Warn, Message: e.message}, nil
	}
	return nil, nil
}

// effectOf reads a run as the client does.
func (h *handler) effectOf(run *replay.Run) effect {
	stdout, stderr := strings.TrimSpace(run.Stdout), strings.TrimSpace(run.Stderr)
	switch {
	case h.async:
		return effect{outcome: succeeded, words: "ran in the background, where it decides nothing"}
	case run.TimedOut:
		return h.failure(fmt.Sprintf("it was ended at its timeout of %s", h.timeout))
	}
	e, isReply := h.readReply(stdout)
	switch {
	case run.ExitCode == 2 && e.class() != blocked:
		return h.block(cmp.Or(stderr, "No stderr output"))
	case isReply:
		return e
	case run.ExitCode != 0:
		return h.failure(strings.TrimSuffix(fmt.Sprintf("exit status %d: %s", run.ExitCode, display.Brief(stderr, 300)), ": "))
	case stdout == "":
		return effect{outcome: succeeded, words: "no objection"}
	case h.event == sessions.UserPromptSubmit || h.event == sessions.SessionStart:
		return effect{outcome: added, words: "context added", message: stdout}
	}
	return effect{outcome: succeeded, words: "no objection: its output is not one JSON object, so the model never sees it"}
}

func (h *handler) failure(why string) effect {
	if h.failClosed {
		return h.block(why)
	}
	subject := "the session would have gone on"
	switch {
	case h.event == sessions.PreToolUse || h.event == sessions.PermissionRequest:
		subject = "the call would have gone ahead"
	case h.event == sessions.UserPromptSubmit:
		subject = "the prompt would have gone ahead"
	case isStop(h.event):
		subject = "the agent would have stopped"
	}
	return effect{outcome: failed, words: "failed, and " + subject, message: why}
}

func (h *handler) block(reason string) effect {
	switch h.event {
	case sessions.PreToolUse, sessions.UserPromptSubmit, sessions.Stop, sessions.SubagentStop, sessions.PreCompact, sessions.PermissionRequest:
		return effect{outcome: blocked, words: "blocked", message: reason}
	case sessions.PostToolUse, sessions.PostToolUseFailure:
		return effect{outcome: blocked, words: "blocked after the call had run: the model is given the reason", message: reason}
	}
	return effect{outcome: failed, words: "failed, and the session would have gone on, since nothing blocks a " + h.event, message: reason}
}

// readReply reads output that is a JSON object. It is false for any other, which counts as plain text.
func (h *handler) readReply(stdout string) (effect, bool) {
	if !strings.HasPrefix(stdout, "{") || !strings.HasSuffix(stdout, "}") {
		return effect{}, false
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
		decision, reason = own.Get("permissionDecision").Str(), cmp.Or(own.Get("permissionDecisionReason").Str(), reason)
	} else if h.event == sessions.PermissionRequest {
		decision, reason = own.Get("decision").Get("behavior").Str(), own.Get("decision").Get("message").Str()
	}
	e := effect{outcome: succeeded, words: "no objection"}
	if text := own.Get("additionalContext").Str(); text != "" {
		e = effect{outcome: added, words: "context added", message: text}
	}
	switch goOn := reply.Get("continue"); {
	case goOn != nil && !goOn.True():
		return effect{outcome: stopped, words: "stopped the agent", message: reply.Get("stopReason").Str()}, true
	case decision == "deny":
		return h.block(cmp.Or(reason, "Blocked by hook")), true
	case decision == "allow" && isToolEvent(h.event):
		e.words, e.allows = "allowed, with no question to the user", true
	case decision == "ask":
		e.words = "the user would have been asked"
	case reply.Get("permissionDecision") != nil || reply.Get("additionalContext") != nil:
		e.words += ": permissionDecision and additionalContext count only inside hookSpecificOutput"
	}
	if own.Get("updatedInput") != nil {
		e.words += "; the call's input is replaced"
	}
	return e, true
}

// invalid says why the client rejects a reply, or is "".
func (h *handler) invalid(reply *jsontree.Node) string {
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
