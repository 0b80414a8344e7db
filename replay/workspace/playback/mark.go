package playback

import (
	"slices"

	"github.com/hooktui/hooktui/internal/hookreply"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/sessions"
)

// A Mark is the few bytes of a decision that a run keeps: enough to draw its sign, filter by it and jump to it.
type Mark struct {
	// Kind is what the hook does now, or else what the transcript says that it did. Basis says which.
	Kind      outcome.Kind
	Basis     outcome.Basis
	Deed      Deed
	Reason    Reason
	Asked     bool // it asked the model, whatever the verdict
	Clipped   bool // a block of its prompt lost text, or the client cut its context
	Unseen    bool // it printed something that the client ignored
	Unmatched bool // the client would not start it here
	Guest     bool // see [IsGuest]
	Near      bool // it passed its conditions, and came as far as the blocks of a prompt
	// Disagrees means that the transcript recorded something else.
	Disagrees bool
	// Crossed is the class that the session rose to here, or OK.
	Crossed outcome.Class
}

// MarkOf sums up a decision.
func MarkOf(d *replay.Decision) Mark {
	s := outcome.StandingOf(d)
	m := Mark{
		Kind: s.Kind, Basis: s.Basis, Deed: deedOf(d, s), Reason: Reason(slices.Index(reasons, d.Reason) + 1),
		Asked: d.Asked(), Clipped: d.Clipped() || capped(d, s), Near: len(d.Blocks) > 0,
		Disagrees: d.Disagreement != "", Guest: IsGuest(d.Hook), Unseen: unseen(d, s),
	}
	m.Unmatched = d.Hook.Standalone && m.Kind == outcome.Skipped && !m.Disagrees
	if d.Focus != nil && d.Focus.Crossed {
		m.Crossed = outcome.ClassOf(d.Focus.Class)
	}
	return m
}

// capped reports whether the client cut the context that a hook added.
func capped(d *replay.Decision, s outcome.Standing) bool {
	isNote := func(context string) bool {
		_, cut := hookreply.ReadNote(context)
		return cut
	}
	return isNote(d.Context) || s.Basis == outcome.Past &&
		slices.ContainsFunc(d.Recorded, func(run sessions.HookRun) bool { return isNote(run.Context) })
}

func unseen(d *replay.Decision, s outcome.Standing) bool {
	ignored := func(run sessions.HookRun) bool { return run.Unseen }
	return s.Basis == outcome.Past && slices.ContainsFunc(d.Recorded, ignored)
}

// Weight is greater for a mark that is more worth looking at than the others of its event.
func (m Mark) Weight() int {
	var rank int
	switch {
	case m.Unmatched:
		return 0
	case m.Guest && m.Deed == NoDeed && !m.Unseen:
		return 1
	case m.Deed > ChangedFile:
		rank = int(outcome.Fired) + int(m.Deed)
	case m.Deed == ChangedFile || m.Unseen:
		rank = int(outcome.Unknown)
	default:
		rank = int(m.Kind)
	}
	weight := 3 + 3*rank // with room on either side, for those of one rank
	if m.Basis == outcome.Silent {
		weight--
	} else if m.Near || m.Clipped || m.Unseen || m.Disagrees {
		weight++
	}
	return weight
}

// Order lists the indexes of an event's marks as the screen shows them: the hooks that matched, and then the others.
func Order(marks []Mark) []int {
	var matched, others []int
	for i, mark := range marks {
		if mark.Unmatched {
			others = append(others, i)
		} else {
			matched = append(matched, i)
		}
	}
	return append(matched, others...)
}

// Reason is a decision's reason in one byte: its place in [Reasons], from 1, or 0 for none.
type Reason uint8

var reasons = replay.Reasons()

// Reasons lists the codes of the reasons.
func Reasons() []string {
	var codes []string
	for _, reason := range reasons {
		codes = append(codes, string(reason))
	}
	return codes
}

// String is the reason's code, or "".
func (r Reason) String() string {
	if r == 0 {
		return ""
	}
	return string(reasons[r-1])
}
