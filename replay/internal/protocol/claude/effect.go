package claude

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/hookreply"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// reading is one run of a command at an event.
type reading struct {
	event string
	protocol.Output
}

// Read implements [protocol.Client].
func (Client) Read(event string, run protocol.Output) protocol.Effect {
	stdout, wentAsync := hookreply.GoesAsync(run.Stdout)
	run.Stdout, run.Stderr = strings.TrimSpace(stdout), strings.TrimSpace(run.Stderr)
	run.Async = run.Async || wentAsync
	e := reading{event, run}.effect()
	e.Async, e.TimedOut = run.Async, run.TimedOutAt > 0
	return e
}

func effect(outcome, words, message string) protocol.Effect {
	return protocol.Effect{HookRun: sessions.HookRun{Outcome: outcome, Message: message}, Words: words}
}

func (r reading) effect() protocol.Effect {
	if r.TimedOutAt > 0 {
		return r.failure(r.Failure())
	}
	reply, err := hookreply.Parse(r.event, r.Stdout)
	run := sessions.HookRun{Async: r.Async}.Replied(reply)
	switch {
	case r.ExitCode == 2 && !run.Blocks():
		return r.exit2(cmp.Or(r.Stderr, "No stderr output"))
	case err == nil:
		return r.replied(run, reply)
	case !errors.Is(err, hookreply.ErrPlain):
		return r.failure(err.Error())
	case r.ExitCode != 0:
		return r.failure(r.Failure())
	case r.Stdout == "":
		return r.replied(run, reply)
	case hookreply.PlainIsContext(r.event) && !r.Async:
		reply.Context = r.Stdout
		return r.replied(run.Replied(reply), reply)
	}
	const unseen = "no objection: its output is not one JSON object, so the model never sees it"
	return effect(sessions.RunSuccess, unseen, "")
}

func (r reading) exit2(reason string) protocol.Effect {
	switch {
	case r.Rewakes:
		return effect(sessions.RunBlocked, "woke the agent later, with its reason", reason)
	case r.Async:
		return effect(sessions.RunError, "exited with 2 in the background, where that blocks nothing", reason)
	case r.event == sessions.PermissionRequest:
		return effect(sessions.RunError, "failed, and the person would have been asked: only JSON decides here", reason)
	}
	return r.block(reason)
}

func (r reading) failure(why string) protocol.Effect {
	failsOpen := sessions.IsStop(r.event) || r.event == sessions.TaskCompleted || r.event == "TeammateIdle" || r.Async
	if r.FailsClosed && !failsOpen {
		return r.block(why)
	}
	words := protocol.FailedWords(r.event)
	if r.ExitCode != 0 && r.TimedOutAt == 0 && !r.Async && r.exit2("").Blocks() {
		words += protocol.OnlyExit2
	}
	return effect(sessions.RunError, words, why)
}

func (r reading) block(reason string) protocol.Effect {
	switch {
	case r.event == sessions.PostToolUse || r.event == sessions.PostToolUseFailure:
		return effect(sessions.RunBlocked, "blocked after the call had run: the model is given the reason", reason)
	case r.event == sessions.PostToolBatch:
		return effect(sessions.RunStopped, "ended the turn after the calls had run", reason)
	case Client{}.CanBlock(r.event) || slices.Contains(alsoBlockable, r.event):
		return effect(sessions.RunBlocked, "blocked", reason)
	}
	return effect(sessions.RunError, protocol.FailedWords(r.event)+", since nothing blocks a "+r.event, reason)
}

// alsoBlockable are the events that a command can block, beside those of [Client.CanBlock].
var alsoBlockable = []string{
	sessions.PreSkillShellCommand, "TeammateIdle", "ConfigChange", "Elicitation", "ElicitationResult", "WorktreeCreate",
}

// replied puts into words a run that has been read from its reply.
func (r reading) replied(run sessions.HookRun, reply hookreply.Reply) protocol.Effect {
	e := protocol.Effect{HookRun: run, Words: protocol.UsualWords(run)}
	switch {
	case r.Async:
	case run.Outcome == sessions.RunBlocked:
		block := r.block(run.Message)
		e.Outcome, e.Words = block.Outcome, block.Words
	case run.Outcome == sessions.RunStopped && r.event == sessions.PreToolUse:
		e.Words = "stopped the agent, but only after the call has run"
	case run.Context != "" && sessions.IsStop(r.event):
		e.Words = "context added, which keeps the agent going"
	case reply.Misplaced:
		e.Words += ": permissionDecision and additionalContext count only inside hookSpecificOutput"
	case reply.Decision == hookreply.Defer:
		e.Words += ": defer does nothing at a terminal"
	}
	if run.UpdatedInput != "" {
		e.Words += protocol.InputReplaced
	}
	if run.UpdatedOutput != "" {
		e.Words += "; the call's result is replaced"
	}
	if run.Context != reply.Context {
		e.Words += fmt.Sprintf("; the model gets only %s of its %s characters",
			display.Thousands(py.Len(hookreply.Kept(run.Context))), display.Thousands(py.Len(reply.Context)))
	}
	return e
}
