// Package outcome sums up how a hook ended, and how two decisions differ, for the screen and the commands alike.
package outcome

import "github.com/hooktui/hooktui/replay"

// Kind is an outcome in one byte. A greater one is more worth looking at.
type Kind uint8

// The kinds of outcome.
const (
	Skipped Kind = iota
	Passed
	Unknown
	Asked // it passed, on the model's verdict
	Failed
	Fired
)

// String is the kind's name, as filters and reports spell it.
func (k Kind) String() string {
	return [...]string{"skipped", "passed", "unknown", "asked", "error", "fired"}[k]
}

// Of is the kind of a decision.
func Of(d *replay.Decision) Kind {
	switch d.Outcome {
	case replay.Fired:
		return Fired
	case replay.Error:
		return Failed
	case replay.Skipped:
		return Skipped
	case replay.Passed:
		if d.Asked() {
			return Asked
		}
		return Passed
	}
	return Unknown
}
