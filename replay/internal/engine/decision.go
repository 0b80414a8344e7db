package engine

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/contexts/focus"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay/checkout"
	"github.com/hooktui/hooktui/sessions"
)

// Result is what the hooks did at one event.
type Result struct {
	Event *sessions.Event
	// Decisions has one entry for each hook that listens to the event, in the hooks' order.
	Decisions []Decision
	// Stdout is the reply that the client would get, without its final newline.
	Stdout string
}

// Outcome is how a hook ended.
type Outcome string

// The outcomes of a [Decision].
const (
	Fired   Outcome = "fired"   // it replied
	Passed  Outcome = "passed"  // it ran to its end, the model included, and let the event through
	Skipped Outcome = "skipped" // a step stopped it
	Unknown Outcome = "unknown" // a replay cannot tell
	Error   Outcome = "error"   // it failed, so the client heard nothing
)

// Decision is what one hook did at one event, and why.
type Decision struct {
	Hook    *Hook
	Outcome Outcome
	// Reason is a code and Detail a sentence with the values, when the outcome is Skipped, Unknown or Error.
	Reason Reason
	Detail string
	// SkippedBy is the subject of the step that skipped the hook, such as "Tool(Edit)" or "<diff>".
	SkippedBy string
	Trace     []Step
	// Action and Message are the reply, when the outcome is Fired.
	Action, Message string
	Extras
	// Upstream is who decided a Python hook, and nil for any other.
	Upstream *Upstream

	Consultation
	Command
	// Focus is what a focus hook weighed and composed.
	Focus *focus.Report
}

// Consultation is what a hook put to a model, and what came back. It is empty for a hook that asks none.
type Consultation struct {
	// System and Prompt are exactly what the model would get.
	System, Prompt string
	// EarlierPrompts are those that a handler sent before Prompt, at the same event.
	EarlierPrompts []string
	// Requests are what the real captain-hook sent, in order. Prompt is then the text of the last, and EarlierPrompts
	// those of the others.
	Requests []Request
	// Partial means that the live prompt may have had a block that cannot be known here.
	Partial bool

	// Blocks are the blocks of the prompt in order, absent ones included. The transcript window comes first.
	Blocks     []contexts.Block
	Constructs []contexts.Construct
	// Layered has the context blocks: every key that a layer mentions, and then the well-known ones that none does.
	Layered []blocks.Block
	// Stack is the layers that they came from, which may also switch prompt contexts.
	Stack blocks.Stack
	// Facts are what their expressions read from the session as a whole, as JSON by name.
	Facts map[string]json.RawMessage
	// Diff is the diff that the hook asked for, before truncation, and DiffSource how it asked, such as "staged".
	Diff       *sessions.Diff
	DiffSource string

	Verdict *Verdict
	// Answers has what the judge said, for each prompt that was put to it.
	Answers []Answer

	draft *draft
}

// Command is what is known of a hook that the client runs by itself, such as a script in settings.json.
type Command struct {
	// Stdin is what a command, http or mcp_tool hook gets, once its matcher and `if` have let it run.
	Stdin string
	// Run is what its command did, if that was run.
	Run *Run
	// Recorded is the part of the event's recorded runs that is this hook's. A run that names no command is there if
	// no other loaded hook can have left it.
	Recorded []sessions.HookRun
	// Silent means that the hook matched and the transcript has no record that could be its own, which is all that a
	// silent success leaves.
	Silent bool
	// Disagreement says how this decision differs from what the transcript recorded, or is "".
	Disagreement string
}

// Run is one run of a hook's command.
type Run struct {
	Stdout, Stderr string
	// ExitCode is -1 when a signal ended it.
	ExitCode int
	Duration time.Duration
	// TimedOut means that it was ended at its timeout, and Truncated that it printed more than is kept.
	TimedOut, Truncated bool
	// Effect says what the client would make of it, such as "failed, and the call would have gone ahead".
	Effect string
	// Changes are what it wrote in its copy of the project, and Uncertain the files that this copy may have wrong.
	Changes   []checkout.Change
	Uncertain []string
	// Prefix is the project's folder in those paths, such as "packages/app/". It is usually "".
	Prefix string
	// Outdated are the project's files that the hook's code names, and that it got with another text than today's.
	Outdated []string
	// Clean means that it ran without what hooks wrote outside the project at earlier events.
	Clean bool
}

// Changed lists the paths of the run's changes.
func (r *Run) Changed() []string {
	paths := []string{}
	for _, change := range r.Changes {
		paths = append(paths, change.Path)
	}
	return paths
}

// Unclaimed is the event's recorded runs that belong to none of its decisions: those of dispatchers, of hooks that are
// not loaded or no longer configured, and those for which the client named no hook.
func (r *Result) Unclaimed() []sessions.HookRun {
	return slices.DeleteFunc(slices.Clone(r.Event.Recorded()), func(run sessions.HookRun) bool {
		return slices.ContainsFunc(r.Decisions, func(d Decision) bool {
			return slices.ContainsFunc(d.Recorded, func(own sessions.HookRun) bool {
				return own.Command == run.Command && own.Outcome == run.Outcome && own.Message == run.Message
			})
		})
	})
}

// fail ends the decision as unknown, or else as an error.
func (d *Decision) fail(err error) {
	if unknown := contexts.AsUnknown(err); unknown != nil {
		d.Outcome, d.Reason, d.Detail = Unknown, Reason(unknown.Reason), unknown.Why
		return
	}
	d.Outcome, d.Reason, d.Detail = Error, ReasonException, err.Error()
	if _, byJudge := errors.AsType[judgeError](err); byJudge {
		d.Reason = ReasonJudge
	}
}

// Asked reports whether the hook got as far as a prompt for the model.
func (d *Decision) Asked() bool { return d.draft != nil || d.Prompt != "" }

// PromptLen is the number of characters in System and Prompt, also for a decision that was not explained.
func (d *Decision) PromptLen() int {
	if d.Prompt == "" && d.draft != nil {
		return py.Len(d.System) + d.draft.Len()
	}
	return py.Len(d.System) + py.Len(d.Prompt)
}

// Clipped reports whether a block of the prompt lost text. The transcript window, which always clips, does not count.
func (d *Decision) Clipped() bool {
	return d.Asked() && slices.ContainsFunc(d.Blocks, func(b contexts.Block) bool {
		return len(b.Clips) > 0 && b.Tag != WindowTag
	})
}

// WindowTag is the tag of the block that holds the transcript window.
const WindowTag = "transcript"

// Upstream is a release of captain-hook. Real means the package itself, and otherwise it is our imitation.
type Upstream struct {
	Release string `json:"release"`
	Real    bool   `json:"real"`
}

// String is "captain-hook 12.105.6", or "modelled on captain-hook 12.51".
func (u Upstream) String() string {
	if u.Real {
		return "captain-hook " + u.Release
	}
	return "modelled on captain-hook " + u.Release
}

// Classified reports whether the text of that number went to a classifier. EarlierPrompts count from 0, then Prompt.
func (c *Consultation) Classified(number int) bool {
	return number < len(c.Requests) && c.Requests[number].To == ToClassifier
}
