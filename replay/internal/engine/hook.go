package engine

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/contexts/focus"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// Hook is one rule: the events that it listens to, what must hold, and what it then does.
// Engines only read it, so several may share one.
type Hook struct {
	Name string
	// Kind is the primitive that declared it, such as llm_gate.
	Kind   string
	Source Source
	// Summary is the first line of its message, for people who cannot read a hashed name.
	Summary string
	Events  []string

	OnlyIf, SkipIf []Condition
	// MaxFires limits the fires for each session and agent. Nil is no limit.
	MaxFires *int
	// SkipPlanningAgents skips the start and stop of agents that only explore or plan.
	SkipPlanningAgents bool
	// Ignored says whether it skips events on files that the project ignores.
	Ignored IgnoredFiles
	// Approves makes its warning approve the call too, so that the person is not asked for permission.
	Approves bool
	// AdvisoryOnDeny lets it run, and add its warning, after another hook has blocked the event.
	AdvisoryOnDeny bool
	// Async means that it runs in the background and adds nothing to the reply.
	Async bool
	// Standalone means that the client runs it by itself, side by side with the others. No other hook's block skips
	// it, its own skips none, and its reply is no part of the result's Stdout.
	Standalone bool
	// RanElsewhere means that it comes from a bundle, and that a decision's Run is the one that the sender made.
	RanElsewhere bool
	// Client names the agent whose configuration declares it. It is "" for a hook that serves any.
	Client string

	// Rules are those that it follows, unless [Options.Upstream] names a release.
	Rules Rules
	// Unread names the settings of captain-hook that its project changes, and that a replay does not follow.
	Unread []string

	Handler Handler
	// Decider, if set, decides the hook in place of the conditions, limits and handler above.
	Decider Decider
	// Focus holds the settings of a hook that injects focus, and is nil for any other.
	Focus *focus.Config
	// Files are further files that it was built from, whether or not they exist.
	Files []string
	Tests []Test
	// Problems are the faults that the hook's loader found.
	Problems []Problem

	freeze Freezer
}

// IgnoredFiles says what a hook does at an event on a file that the project ignores.
type IgnoredFiles uint8

// The values of [Hook.Ignored].
const (
	SeeIgnored IgnoredFiles = iota
	SkipIgnored
	// IgnoredByRules leaves it to the hook's [Rules]. Under ours, a hook that blocks sees the file and any other skips
	// it.
	IgnoredByRules
)

// SkipsIgnored reports whether the hook skips ignored files under those rules.
func (h *Hook) SkipsIgnored(rules Rules) bool {
	return h.Ignored == SkipIgnored || h.Ignored == IgnoredByRules && (rules.GuardsSkipIgnored || !h.Blocks())
}

// Action is the reply that the hook gives whenever it fires, Block or Warn. It is "" where the hook's own code chooses.
func (h *Hook) Action() string {
	if fixed, ok := h.Handler.(interface{ action() string }); ok {
		return fixed.action()
	}
	return ""
}

// LLM is the hook's handler if it is an llm_gate or an llm_nudge, and otherwise nil.
func (h *Hook) LLM() *LLM {
	llm, _ := h.Handler.(*LLM)
	return llm
}

// AsksModel reports whether the hook sends a prompt, and so takes a verdict.
func (h *Hook) AsksModel() bool {
	if asker, ok := h.Handler.(interface{ AsksModel() bool }); ok {
		return asker.AsksModel()
	}
	return h.LLM() != nil
}

// Blocks reports whether the hook is declared to block.
func (h *Hook) Blocks() bool { return h.Action() == Block }

// Freezer gives a hook's declaration, and what its code answered at an event that the engine has decided, as JSON. With
// that, a bundle can replay the hook and run no code.
type Freezer func(e *Engine, ev *sessions.Event) json.RawMessage

// SetFreezer is for the loader of a hook that has code of its own.
func SetFreezer(h *Hook, f Freezer) { h.freeze = f }

// hasCode reports whether deciding the hook may run code of its own, which can keep state.
func (h *Hook) hasCode() bool { return h.freeze != nil || h.Decider != nil }

// Freeze calls the hook's [Freezer]. The result is nil for a hook that has none.
func Freeze(e *Engine, h *Hook, ev *sessions.Event) json.RawMessage {
	if h.freeze == nil {
		return nil
	}
	return h.freeze(e, ev)
}

// Problem is something wrong with a hook or with a file of hooks.
type Problem = protocol.Problem

// HooksOf are the hooks that serve a client: its own, and those that serve any.
func HooksOf(client string, hooks []*Hook) []*Hook {
	return slices.DeleteFunc(slices.Clone(hooks), func(h *Hook) bool { return h.Client != "" && h.Client != client })
}

// WithoutCommands leaves out the command hooks, for a replay that is only after a model's verdicts. They change nothing
// for the other hooks, and must not be run for that.
func WithoutCommands(hooks []*Hook) []*Hook {
	return slices.DeleteFunc(slices.Clone(hooks), func(h *Hook) bool { return h.Standalone && !h.AsksModel() })
}

// SharesProcess reports whether two hooks run in one process when they are live, and so see each other's blocks and
// fires. captain-hook runs all Python hooks, and `hooktui run` all those of gate files.
func (h *Hook) SharesProcess(other *Hook) bool {
	return h == other || !h.Standalone && !other.Standalone && h.inPython() == other.inPython()
}

func (h *Hook) inPython() bool { return h.Rules.Release != "" || h.Decider != nil }

// Listens reports whether the hook runs at events of that name.
func (h *Hook) Listens(event string) bool { return slices.Contains(h.Events, event) }

// Source is where something is declared.
type Source = protocol.Source

// Condition is a test on an event. String shows it as it would be written, with its arguments.
type Condition interface {
	fmt.Stringer
	// Check tests the event. A [contexts.UnknownError] means that the answer cannot be known.
	Check(s *Scope) (Finding, error)
}

// Finding is the answer of a [Condition].
type Finding struct {
	Holds bool
	// Detail is a sentence with the values that were compared.
	Detail lazy.Text
	// Cause is the number of the earlier event that settled the answer, or 0.
	Cause sessions.EventID
}

// Handler is what a hook does once its conditions hold. No reply and no error lets the event through.
// One that puts a prompt to a model says so with a method AsksModel() bool.
type Handler interface {
	Handle(s *Scope) (*Reply, error)
}

// Reply is what a hook that fires tells the client.
type Reply struct {
	Action  string
	Message string
	// NoApproval keeps a warning from approving the call, under rules by which warnings approve.
	NoApproval bool
	Extras
}

// Extras are what a reply can carry beside its action and message. A hook that allows a call can also rewrite it.
type Extras struct {
	// UpdatedInput and UpdatedOutput are the JSON that replaces the call's input or its result.
	UpdatedInput, UpdatedOutput string
	// Context is the text added for the model, after the client's cap, and ForPerson that shown to the person.
	Context, ForPerson string
	// EndsTurn means that a block stops the agent, where another would send it back to work.
	EndsTurn bool
	// Late means that the hook runs in the background, so that the event does not wait for its reply.
	Late bool
}

// The actions of a [Reply].
const (
	Block   = "block"
	Warn    = "warn"
	Allow   = "allow"
	Ask     = "ask"     // the person is asked for permission
	Rewrite = "rewrite" // the call's input or result is replaced
	Notify  = "notify"  // the person is shown a message, and nothing else happens
)

// ExtraEvents is the sessions.Options.Extra for a replay of these hooks: the kinds of extra event that they listen to,
// or all kinds.
func ExtraEvents(hooks []*Hook, all bool) func(name string) bool {
	return func(name string) bool {
		return all || slices.ContainsFunc(hooks, func(h *Hook) bool { return h.Listens(name) })
	}
}
