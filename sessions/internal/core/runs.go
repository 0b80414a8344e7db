package core

import (
	"cmp"
	"time"

	"github.com/hooktui/hooktui/internal/hookreply"
)

// A HookRun is what a transcript says that one hook did at an event.
type HookRun struct {
	Command string // "" where the client did not say which hook it was; data, never to be run
	// Outcome is the weightiest thing that it did, such as RunBlocked. A hook that allows a call can also rewrite it.
	Outcome        string
	Message        string // the text that goes with the outcome: a reason, the context, or what went wrong
	Stdout, Stderr string
	ExitCode       *int
	Duration       time.Duration
	Prompt         bool // it is a prompt hook, and Command is its prompt

	Context       string // what it added for the model, after the client's cap
	ForPerson     string // what it showed to the person
	UpdatedInput  string // the JSON that replaced the call's input
	UpdatedOutput string // the JSON that replaced the call's result
	TimedOut      bool   // the outcome is then RunError, or RunBlocked for a hook that blocks when it fails
	// Unseen means that it printed something that the client ignores, such as plain text after a tool call.
	Unseen bool
	// Async means that it ran in the background. The client does not say for which call, so the run is given to the
	// last event that fits.
	Async bool
}

// The outcomes of a [HookRun].
const (
	RunStarted = "started" // nothing is known of its end
	RunSuccess = "success" // it had no objection
	RunChanged = "changed" // it changed the file that was just edited, as a formatter does
	RunNotice  = "notice"  // it had a message for the person
	RunContext = "context"
	RunRewrote = "rewrote"
	RunAllowed = "allowed"
	RunAsked   = "asked"
	RunBlocked = "blocked"
	RunStopped = "stopped" // it ended the turn
	RunError   = "error"
)

// Blocks reports whether the run blocked the event or ended the turn.
func (r HookRun) Blocks() bool { return r.Outcome == RunBlocked || r.Outcome == RunStopped }

// Words says in the past tense what the run did, such as "allowed, and rewrote the input".
func (r HookRun) Words() string {
	words := cmp.Or(runWords[r.Outcome], r.Outcome)
	if r.TimedOut {
		words = "timed out"
	}
	also := func(did bool, what string) {
		if did && words == "" {
			words = what
		} else if did {
			words += ", and " + what
		}
	}
	if r.Outcome == RunRewrote {
		words = ""
	}
	also(r.TimedOut && r.Blocks(), "blocked")
	also(r.UpdatedInput != "", "rewrote the input")
	also(r.UpdatedOutput != "", "rewrote the output")
	also(r.Context != "" && r.Outcome != RunContext, runWords[RunContext])
	also(r.ForPerson != "" && r.Outcome != RunNotice, runWords[RunNotice])
	if r.Unseen && r.Outcome == RunSuccess {
		words += ", but the model never saw its output"
	}
	if r.Async {
		words += " (in the background)"
	}
	return words
}

var runWords = map[string]string{
	RunSuccess: "had no objection", RunChanged: "changed the file", RunNotice: "told the person",
	RunContext: "added context", RunAsked: "asked the person", RunStopped: "ended the turn", RunError: "failed",
}

// Replied is the run with what its JSON reply comes to.
func (r HookRun) Replied(reply hookreply.Reply) HookRun {
	r.Context, r.ForPerson = hookreply.Cap(reply.Context), reply.ForPerson
	if r.Async { // it is too late to decide or rewrite
		reply = hookreply.Reply{}
	}
	r.UpdatedInput, r.UpdatedOutput = reply.UpdatedInput, reply.UpdatedOutput
	switch {
	case reply.Decision == hookreply.Deny && !reply.Halts:
		r.Outcome, r.Message = RunBlocked, cmp.Or(reply.Reason, "Blocked by hook")
	case reply.Halts:
		r.Outcome, r.Message = RunStopped, reply.StopReason
	case reply.Decision == hookreply.Ask:
		r.Outcome, r.Message = RunAsked, reply.Reason
	case reply.Decision == hookreply.Allow:
		r.Outcome, r.Message = RunAllowed, cmp.Or(r.Context, reply.Reason)
	case r.UpdatedInput != "" || r.UpdatedOutput != "":
		r.Outcome, r.Message = RunRewrote, r.Context
	case r.Context != "":
		r.Outcome, r.Message = RunContext, r.Context
	case r.ForPerson != "":
		r.Outcome, r.Message = RunNotice, r.ForPerson
	default:
		r.Outcome, r.Message = RunSuccess, ""
	}
	return r
}

// A Delivery is one hook-made text that the model got.
type Delivery struct {
	Kind    string // such as DeliveredContext
	Command string // of the hook that made it, or "" if the client did not say
	// Text is what the model got, less the client's lead-in. For a text that was cut, it is the client's note, which
	// holds Preview, the part that was kept.
	Text, Preview string
	// Whole is a text that was cut, as the hook made it. It is "" if nothing was cut, or the session no longer has it.
	Whole string
	// Chars is the size before the cap, and Clipped how much of that the model did not get.
	Chars, Clipped int
	// Estimated means that Chars and Clipped rest on the rounded size in the note.
	Estimated bool
}

// The kinds of [Delivery].
const (
	DeliveredContext = "context" // added context
	DeliveredReason  = "reason"  // why a hook blocked, or ended the turn
	DeliveredOutput  = "output"  // a tool's result that a hook replaced
	DeliveredNote    = "note"    // the client's own words about a hook, such as that it changed a file
)
