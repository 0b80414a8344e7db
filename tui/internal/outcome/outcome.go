// Package outcome has the signs by which the screen shows how a hook ended.
package outcome

import (
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Disagrees is the sign of a decision that differs from what the transcript recorded.
const Disagrees = "≠"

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

var looks = [...]struct {
	role                themes.Role
	sign, word, meaning string
}{
	Skipped: {themes.Skipped, "·", "skipped", "a step of its trace stopped it"},
	Passed:  {themes.Passed, "✓", "passed", "it ran to its end and let the event through"},
	Unknown: {themes.Unknown, "?", "unknown", "the transcript lacks what it takes to tell"},
	Asked:   {themes.Asked, "○", "asked", "it sent the model a prompt, and passed"},
	Failed:  {themes.Failed, "!", "error", "it failed, so the client heard nothing"},
	Fired:   {themes.Fired, "●", "fired", "it blocked, warned or allowed"},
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

// Sign is the kind's symbol, one cell wide.
func (k Kind) Sign() styled.Line { return styled.Of(looks[k].role, looks[k].sign) }

// Word is the kind's name.
func (k Kind) Word() styled.Line { return styled.Of(looks[k].role, looks[k].word) }

// Meaning explains the kind, for the help.
func (k Kind) Meaning() string { return looks[k].meaning }
