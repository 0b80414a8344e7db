// Package protocol describes how a coding agent, the client, talks to its hooks. Each client implements [Client] in a
// folder below this one, and package clients lists them.
package protocol

import (
	"strings"
	"time"

	"github.com/hooktui/hooktui/sessions"
)

// Client is what the engine, the loaders and the checks need to know of one coding agent.
type Client interface {
	// Events are all the events at which it runs hooks, also those that no transcript shows.
	Events() []string
	// Tools are its own tools, past and present. Newer versions may have more.
	Tools() []string
	// MatchedField is the field of the payload on which an event's matchers are tested, and all the values that the
	// field takes where those are fixed. It is "" where matchers are ignored.
	MatchedField(event string) (field string, values []string)

	// CanBlock and CanWarn report whether the client obeys a block, or gives the agent a warning, at that event.
	CanBlock(event string) bool
	CanWarn(event string) bool
	// Encode words a reply in the form that the client obeys at that event. It is "" when there is nothing to say.
	Encode(event string, r Reply) string
	// Read says what the client makes of one run of a command.
	Read(event string, run Output) Effect
}

// ToolName is the field on which the matchers of tool events are tested.
const ToolName = "tool_name"

// Reply is what all hooks together tell the client at one event.
type Reply struct {
	// Blocks stops what is about to happen, for the reason in Message.
	Blocks bool
	// Warns gives Message to the agent.
	Warns bool
	// Approves lets a call go ahead with no question to the person.
	Approves bool
	Message  string
	// ForPerson is shown to the person, and not to the agent.
	ForPerson string
}

// Output is how a hook's command ended, with the settings of the hook that bear on what that means.
type Output struct {
	Stdout, Stderr string
	ExitCode       int
	// TimedOutAt is the timeout at which the command was ended, or 0.
	TimedOutAt time.Duration
	// Async means that the hook runs in the background, and FailsClosed that a failure of it blocks.
	Async, FailsClosed bool
	// Rewakes means that the hook runs in the background, and wakes the agent if it exits with 2.
	Rewakes bool
}

// Effect is what the client makes of an [Output].
type Effect struct {
	// HookRun is the run as a transcript would record it, and Words says that for people.
	sessions.HookRun
	Words string
}

// Paragraphs joins the messages that are not empty with blank lines.
func Paragraphs(messages ...string) string {
	var kept []string
	for _, m := range messages {
		if m != "" {
			kept = append(kept, m)
		}
	}
	return strings.Join(kept, "\n\n")
}
