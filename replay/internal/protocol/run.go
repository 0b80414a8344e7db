package protocol

import (
	"fmt"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/sessions"
)

// Output is how a hook's command ended, with the settings of the hook that bear on what that means.
type Output struct {
	Stdout, Stderr string
	ExitCode       int
	// TimedOutAt is the timeout at which the command was ended, or 0.
	TimedOutAt time.Duration
	Manner
}

// Failure says how a command failed that timed out, or ended with a status other than 0.
func (o Output) Failure() string {
	if o.TimedOutAt > 0 {
		return fmt.Sprintf("it was ended at its timeout of %s", o.TimedOutAt)
	}
	why := fmt.Sprintf("exit status %d: %s", o.ExitCode, display.Brief(strings.TrimSpace(o.Stderr), 300))
	return strings.TrimSuffix(why, ": ")
}

// Manner is the settings of a hook that bear on what its output means.
type Manner struct {
	// Async means that the hook runs in the background, and FailsClosed that a failure of it blocks.
	Async, FailsClosed bool
	// Rewakes means that the hook runs in the background, and wakes the agent if it exits with 2.
	Rewakes bool
	// ContextLimit is the hook's own cap on context, in the client's unit, or 0.
	ContextLimit int
}

// Effect is what the client makes of an [Output].
type Effect struct {
	// HookRun is the run as a transcript would record it, and Words says that for people.
	sessions.HookRun
	Words string
}

// UsualWords says what a run that did not fail comes to, where the client and the event make no difference.
func UsualWords(run sessions.HookRun) string {
	switch {
	case run.Async && run.Outcome == sessions.RunSuccess:
		return "ran in the background, where it decides nothing"
	case run.Async:
		return "ran in the background: the model gets its text later"
	}
	return usualWords[run.Outcome]
}

var usualWords = map[string]string{
	sessions.RunSuccess: "no objection",
	sessions.RunBlocked: "blocked",
	sessions.RunNotice:  "a message for the person, which the model does not get",
	sessions.RunContext: "context added",
	sessions.RunRewrote: "no objection",
	sessions.RunAllowed: "allowed, with no question to the user",
	sessions.RunAsked:   "the user would have been asked",
	sessions.RunStopped: "stopped the agent",
}

// InputReplaced follows [UsualWords] for a run that has rewritten a call.
const InputReplaced = "; the call's input is replaced"

// FailedWords says what follows when a hook fails at an event.
func FailedWords(event string) string {
	subject := "the session would have gone on"
	switch {
	case event == sessions.PreToolUse:
		subject = "the call would have gone ahead"
	case event == sessions.PermissionRequest:
		subject = "the person would have been asked"
	case event == sessions.UserPromptSubmit:
		subject = "the prompt would have gone ahead"
	case sessions.IsStop(event):
		subject = "the agent would have stopped"
	}
	return "failed, and " + subject
}

// OnlyExit2 follows [FailedWords] for a command that ended with another status where 2 would have blocked.
const OnlyExit2 = ", since only exit 2 blocks"
