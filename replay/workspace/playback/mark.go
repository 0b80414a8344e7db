package playback

import (
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
)

// A Mark is the few bytes of a decision that a run keeps: enough to draw its sign, filter by it and jump to it.
type Mark struct {
	Kind    outcome.Kind
	Reason  Reason
	Asked   bool // it asked the model, whatever the verdict
	Clipped bool
	Near    bool // it passed its conditions, and came as far as the blocks of a prompt
	// Disagrees means that the transcript recorded something else.
	Disagrees bool
	// Crossed is the class that the session rose to here, or OK.
	Crossed outcome.Class
}

func markOf(d *replay.Decision) Mark {
	m := Mark{
		Kind: outcome.Of(d), Reason: Reason(slices.Index(reasons, d.Reason) + 1),
		Asked: d.Asked(), Clipped: d.Clipped(), Near: len(d.Blocks) > 0, Disagrees: d.Disagreement != "",
	}
	if d.Focus != nil && d.Focus.Crossed {
		m.Crossed = outcome.ClassOf(d.Focus.Class)
	}
	return m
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
