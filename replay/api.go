package replay

import "github.com/hooktui/hooktui/replay/internal/engine"

// An engine decides the events of one session.
type (
	// Engine replays one session, with the methods Replay, Advance, Survey and Explain. It is safe for concurrent use.
	Engine = engine.Engine
	// Options says what a replay takes for granted. The zero value replays a session as it was recorded.
	Options = engine.Options
	// Verdicts says what the model is taken to answer.
	Verdicts = engine.Verdicts
	// Machine is what hooks may read apart from the session.
	Machine = engine.Machine
	// Prior is what happened before an engine's first event.
	Prior = engine.Prior
	// Host is what hooks read from the live machine.
	Host = engine.Host
	// Project is the one folder of today's disk that a replay may read.
	Project = engine.Project
	// Rules are the ways in which a release of captain-hook decides otherwise than hooktui.
	Rules = engine.Rules
)

// Hooks come from a loader.
type (
	// Hook is one rule: its Name, Kind, Source and Summary, and the Events that it listens to.
	Hook = engine.Hook
	// Source is the file and line at which something is declared.
	Source = engine.Source
	// Problem is something wrong with a hook, with its Cause and its Fix.
	Problem = engine.Problem
	// FileTest is a test at the top of a gate file, for hooks that may be declared anywhere.
	FileTest = engine.FileTest
	// Condition is a test on an event.
	Condition = engine.Condition
)

// What an engine gives for each event.
type (
	// Result has the Decisions of the hooks at one event, and the Stdout that the client would get.
	Result = engine.Result
	// Decision is what one hook did at one event, and why: its Outcome, Reason, Detail, Trace, Blocks and Prompt.
	Decision = engine.Decision
	// Extras are what a reply can carry beside its action and message.
	Extras = engine.Extras
	// Effect is what the client makes of all the replies at one event.
	Effect = engine.Effect
	// Outcome is how a hook ended.
	Outcome = engine.Outcome
	// Reason is the code for why a hook was skipped, is unknown, or failed.
	Reason = engine.Reason
	// Step is one line of a decision's trace.
	Step = engine.Step
	// Truth is yes, no, or cannot be known.
	Truth = engine.Truth
	// Run is one run of a hook's command.
	Run = engine.Run
	// Verdict is the model's answer, or what stands in for it.
	Verdict = engine.Verdict
	// Fire is what one run of a hook leaves behind for later events.
	Fire = engine.Fire
)

// Verdicts are set, or asked of a model.
type (
	// Choice names the verdict of one hook at one event.
	Choice = engine.Choice
	// Toggle names a block of one hook.
	Toggle = engine.Toggle
	// Judge puts prompts to a real model.
	Judge = engine.Judge
	// Inquiry is what a [Judge] is asked.
	Inquiry = engine.Inquiry
	// Answer is what came of putting one prompt to a [Judge].
	Answer = engine.Answer
)

// The outcomes of a [Decision].
const (
	Fired   = engine.Fired
	Passed  = engine.Passed
	Skipped = engine.Skipped
	Unknown = engine.Unknown
	Error   = engine.Error
)

// The actions of a [Decision] that fired.
const (
	Block   = engine.Block
	Warn    = engine.Warn
	Allow   = engine.Allow
	Ask     = engine.Ask
	Rewrite = engine.Rewrite
	Notify  = engine.Notify
)

// The values of an [Effect].
const (
	EffectNone    = engine.EffectNone
	EffectNotify  = engine.EffectNotify
	EffectContext = engine.EffectContext
	EffectRewrite = engine.EffectRewrite
	EffectAllow   = engine.EffectAllow
	EffectAsk     = engine.EffectAsk
	EffectBlock   = engine.EffectBlock
	EffectDeny    = engine.EffectDeny
	EffectStop    = engine.EffectStop
)

// The reasons of a [Decision] that was skipped, is unknown or failed. [Reasons] has their order.
const (
	ReasonPlanningAgent   = engine.ReasonPlanningAgent
	ReasonGitignored      = engine.ReasonGitignored
	ReasonDisabled        = engine.ReasonDisabled
	ReasonActivation      = engine.ReasonActivation
	ReasonMatcher         = engine.ReasonMatcher
	ReasonIf              = engine.ReasonIf
	ReasonDuplicate       = engine.ReasonDuplicate
	ReasonOnlyIf          = engine.ReasonOnlyIf
	ReasonSkipIf          = engine.ReasonSkipIf
	ReasonEarlierBlock    = engine.ReasonEarlierBlock
	ReasonMaxFires        = engine.ReasonMaxFires
	ReasonFiredThisTurn   = engine.ReasonFiredThisTurn
	ReasonWhen            = engine.ReasonWhen
	ReasonSignals         = engine.ReasonSignals
	ReasonRequiredContext = engine.ReasonRequiredContext
	ReasonEmptyDiff       = engine.ReasonEmptyDiff
	ReasonMissingInput    = engine.ReasonMissingInput
	ReasonNotRun          = engine.ReasonNotRun
	ReasonSideEffect      = engine.ReasonSideEffect
	ReasonUnsupported     = engine.ReasonUnsupported
	ReasonException       = engine.ReasonException
	ReasonJudge           = engine.ReasonJudge
)

// Whether a [Step] let its hook go on.
const (
	No    = engine.No
	Yes   = engine.Yes
	Maybe = engine.Maybe
)

// The values of Default in [Verdicts].
const (
	VerdictsRecorded = engine.VerdictsRecorded
	VerdictsPass     = engine.VerdictsPass
	VerdictsFire     = engine.VerdictsFire
	VerdictsAsk      = engine.VerdictsAsk
)

// The origins of a [Verdict].
const (
	OriginAssumed  = engine.OriginAssumed
	OriginRecorded = engine.OriginRecorded
	OriginChosen   = engine.OriginChosen
	OriginModel    = engine.OriginModel
)

// The values of Upstream in [Options].
const (
	UpstreamAuto = engine.UpstreamAuto
	Upstream1251 = engine.Upstream1251
	Upstream1252 = engine.Upstream1252
)

// WindowTag is the tag of the block that holds the transcript window.
const WindowTag = engine.WindowTag

// New makes an engine for one session.
func New(hooks []*Hook, o Options) *Engine { return engine.New(hooks, o) }

// OpenProject takes a folder as the project. It fails unless the folder's .gitignore, if any, can be read.
func OpenProject(dir string) (*Project, error) { return engine.OpenProject(dir) }

// FindHook returns the hook that ref names: by its name, by file:line, or by a part of one name alone.
func FindHook(hooks []*Hook, ref string) (*Hook, error) { return engine.FindHook(hooks, ref) }

// Pair says which hook of a later version each earlier hook became. A hook that was removed has no entry.
func Pair(earlier, later []*Hook) map[*Hook]*Hook { return engine.Pair(earlier, later) }

// Reasons lists every reason: those for a skip in the order in which a hook takes its steps, and then the others.
func Reasons() []Reason { return engine.Reasons() }

// RulesOf returns the rules of a release of captain-hook. For any other name they are hooktui's own.
func RulesOf(release string) Rules { return engine.RulesOf(release) }

// Release names the release of captain-hook whose rules any of the hooks follow under that value of Upstream, or is "".
func Release(hooks []*Hook, upstream string) string { return engine.Release(hooks, upstream) }

// ExtraEvents is the sessions.Options.Extra for a replay of these hooks: the kinds of extra event that they listen to,
// or all kinds.
func ExtraEvents(hooks []*Hook, all bool) func(name string) bool {
	return engine.ExtraEvents(hooks, all)
}

// HooksOf are the hooks that serve a client, such as [sessions.Codex]: its own, and those that serve any.
func HooksOf(client string, hooks []*Hook) []*Hook { return engine.HooksOf(client, hooks) }

// Upstream is the release of captain-hook that decided a Python hook, and Request something that the real one sent out.
type (
	Upstream = engine.Upstream
	Request  = engine.Request
)
