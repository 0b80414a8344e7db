package settings

import (
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/protocol"
)

func dead(fix, cause string, args ...any) []replay.Problem {
	return []replay.Problem{{Dead: true, Cause: fmt.Sprintf(cause, args...), Fix: fix}}
}

func doubtful(fix, cause string, args ...any) []replay.Problem {
	return []replay.Problem{{Cause: fmt.Sprintf(cause, args...), Fix: fix}}
}

// soften turns dead problems into doubtful ones, for a hook that can still run. For example, the matcher `Edit|write`
// never matches Write, but does match Edit.
func soften(problems []replay.Problem) []replay.Problem {
	for i := range problems {
		problems[i].Dead = false
	}
	return problems
}

// problems are all of the handler's, each with its line.
func (h *handler) problems() []replay.Problem {
	at := func(line int, problems []replay.Problem) []replay.Problem {
		for i := range problems {
			problems[i].Source = replay.Source{File: h.Source.File, Line: line}
		}
		return problems
	}
	return slices.Concat(at(h.MatcherLine, h.matcherProblems()), h.Problems, at(h.Source.Line, h.ownProblems()),
		at(h.IfLine, h.ruleProblems()))
}

// ownProblems are those of the timeout and the command.
func (h *handler) ownProblems() (problems []replay.Problem) {
	if seconds := h.Timeout.Seconds(); seconds >= 3000 {
		problems = append(problems, doubtful(fmt.Sprintf("Write %g if milliseconds were meant.", seconds/1000),
			"`timeout` is in seconds, so this one is %s.", h.Timeout)...)
	}
	if h.Kind == protocol.KindCommand {
		problems = slices.Concat(problems, h.commandProblems(), h.loopProblems())
	}
	return problems
}
