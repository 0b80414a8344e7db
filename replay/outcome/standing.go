package outcome

import (
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// Basis is what a [Standing] rests on.
type Basis uint8

// The bases.
const (
	Now    Basis = iota // the hook was decided by this replay, or nothing is known of it
	Past                // it was not, and the transcript recorded what it did
	Silent              // it was not, and it matched but left no record
)

// SilentWords explains a standing whose basis is [Silent].
const SilentWords = "matched, and left no record; a hook that succeeds in silence leaves none"

// Standing is what a decision comes to for marks, filters and totals.
type Standing struct {
	// Kind is Unknown only where nothing is known. It is Passed where the basis is Silent.
	Kind  Kind
	Basis Basis
	// Action is such as replay.Block, if the kind is Fired.
	Action   string
	TimedOut bool
	// Words says what a hook that was not decided now did, such as "blocked". It is "" where the basis is Now.
	Words string
}

// StandingOf is what the hook does now if it was decided now, and otherwise what the transcript says that it did.
func StandingOf(d *replay.Decision) Standing {
	now := Standing{Kind: Of(d), Action: d.Action, TimedOut: d.Run != nil && d.Run.TimedOut}
	if d.Outcome != replay.Unknown || d.Run != nil {
		return now
	}
	if past := OfRuns(d.Recorded...); past.Kind != Unknown {
		return past
	}
	if d.Silent {
		return Standing{Kind: Passed, Basis: Silent, Words: SilentWords}
	}
	return now
}

// OfRuns is the standing of the recorded run that is most worth looking at, such as among [replay.Result.Unclaimed].
// Its kind is Unknown if none of them has a known end.
func OfRuns(runs ...sessions.HookRun) Standing {
	best := Standing{Kind: Unknown}
	for _, run := range runs {
		s := Standing{Kind: Passed, Basis: Past, TimedOut: run.TimedOut, Words: run.Words()}
		if reply := engine.ReplyOf(run); reply != nil {
			s.Kind, s.Action = Fired, reply.Action
		} else if run.Outcome == sessions.RunError {
			s.Kind = Failed
		}
		if run.Outcome != sessions.RunStarted && (best.Basis != Past || s.Kind > best.Kind || run.Blocks()) {
			best = s
		}
	}
	return best
}
