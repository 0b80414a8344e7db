package engine

import "github.com/hooktui/hooktui/contexts"

// Reason is the code for why a hook was skipped, is unknown, or failed. Filters and JSON output spell it as it is.
type Reason string

// The reasons for a skip. Each names the step that stopped the hook.
const (
	ReasonPlanningAgent   Reason = "planning_agent"
	ReasonGitignored      Reason = "gitignored"
	ReasonDisabled        Reason = "disabled"
	ReasonActivation      Reason = "activation"
	ReasonMatcher         Reason = "matcher"
	ReasonIf              Reason = "if"
	ReasonDuplicate       Reason = "duplicate"
	ReasonOnlyIf          Reason = "only_if"
	ReasonSkipIf          Reason = "skip_if"
	ReasonEarlierBlock    Reason = "earlier_block"
	ReasonMaxFires        Reason = "max_fires"
	ReasonFiredThisTurn   Reason = "fired_this_turn"
	ReasonWhen            Reason = "when"
	ReasonSignals         Reason = "signals"
	ReasonRequiredContext Reason = "required_context"
	ReasonEmptyDiff       Reason = "empty_diff"
)

// The reasons for an unknown outcome, and then those for an error.
const (
	ReasonMissingInput Reason = contexts.MissingInput
	ReasonNotRun       Reason = contexts.NotRun
	ReasonSideEffect   Reason = contexts.SideEffect
	ReasonUnsupported  Reason = contexts.Unsupported

	ReasonException Reason = "exception"
	ReasonJudge     Reason = "judge"
)

// Reasons lists every reason: those for a skip in the order in which a hook takes its steps, and then the others.
func Reasons() []Reason {
	return []Reason{
		ReasonPlanningAgent, ReasonGitignored, ReasonDisabled, ReasonActivation, ReasonMatcher, ReasonIf,
		ReasonDuplicate, ReasonOnlyIf, ReasonSkipIf, ReasonEarlierBlock, ReasonMaxFires, ReasonFiredThisTurn,
		ReasonWhen, ReasonSignals, ReasonRequiredContext, ReasonEmptyDiff,
		ReasonMissingInput, ReasonNotRun, ReasonSideEffect, ReasonUnsupported, ReasonException, ReasonJudge,
	}
}
