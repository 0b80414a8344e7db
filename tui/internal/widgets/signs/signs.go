// Package signs has the symbols, words and colours by which the screen shows how a hook ended.
package signs

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Changed marks an event that the last flip, switch or reload changed.
const Changed = "Δ"

// Disagrees is the sign of a decision that differs from what the transcript recorded.
const Disagrees = "≠"

// Cut marks text that never reached the model.
const Cut = "✂"

// Unseen marks an event where the client ignored what a hook printed.
const Unseen = Cut + " unseen"

var looks = [...]struct {
	role          themes.Role
	sign, meaning string
}{
	outcome.Skipped: {themes.Skipped, "·", "a step of its trace stopped it"},
	outcome.Passed:  {themes.Passed, "✓", "it ran to its end and let the event through"},
	outcome.Unknown: {themes.Unknown, "?", "the transcript lacks what it takes to tell"},
	outcome.Asked:   {themes.Asked, "○", "it sent the model a prompt, and passed"},
	outcome.Failed:  {themes.Failed, "!", "it failed, so the client heard nothing"},
	outcome.Fired:   {themes.Fired, "●", "it replied: it blocked, asked, allowed, rewrote or added context"},
}

// Sign is the symbol of an outcome, one cell wide.
func Sign(k outcome.Kind) styled.Line { return styled.Of(looks[k].role, looks[k].sign) }

// Mark is the sign of a hook at an event, one cell wide. What rests on the transcript has signs of its own.
func Mark(m playback.Mark) styled.Line {
	switch {
	case m.Disagrees:
		return styled.Of(themes.Warning, Disagrees)
	case m.Basis == outcome.Silent:
		return styled.Of(themes.Muted, "◦")
	case m.Basis == outcome.Past && m.Kind == outcome.Fired:
		return styled.Of(themes.Fired, "◉")
	case m.Basis == outcome.Past && m.Kind == outcome.Passed:
		return styled.Of(themes.Muted, "✔")
	}
	return Sign(m.Kind)
}

// Deed is the word for what a hook did, in a colour that says how much it weighs.
func Deed(d playback.Deed) styled.Line {
	role := themes.Muted
	switch d {
	case playback.Blocked:
		role = themes.Fired
	case playback.Failed, playback.TimedOut:
		role = themes.Failed
	case playback.AskedPerson, playback.Rewrote:
		role = themes.Warning
	}
	return styled.Of(role, d.String())
}

// Word is the name of an outcome, in its colour.
func Word(k outcome.Kind) styled.Line { return styled.Of(looks[k].role, k.String()) }

// Meaning explains an outcome, for the help.
func Meaning(k outcome.Kind) string { return looks[k].meaning }

// Status draws the status of a block or a prompt context, such as "rendered", in its colour.
func Status(status string) styled.Line {
	role := themes.Muted
	switch status {
	case blocks.Rendered:
		role = themes.Plain
	case blocks.Error:
		role = themes.Failed
	case blocks.Evicted:
		role = themes.Clipped
	case contexts.BlockUnknown:
		role = themes.Unknown
	}
	return styled.Of(role, status)
}

// ProblemRole is the colour for what a problem makes of its hook.
func ProblemRole(p replay.Problem) themes.Role {
	if p.Dead {
		return themes.Failed
	}
	return themes.Warning
}

// An Entry of a legend explains one sign.
type Entry struct {
	Symbol  styled.Line
	Meaning string
}

// OfRecord explains the signs that [Mark] gives to what rests on the transcript.
var OfRecord = []struct {
	Mark           playback.Mark
	Words, Meaning string
}{
	{playback.Mark{Kind: outcome.Fired, Basis: outcome.Past}, "replied then", "the transcript recorded its reply"},
	{playback.Mark{Kind: outcome.Passed, Basis: outcome.Past}, "passed then", "the transcript recorded no objection"},
	{playback.Mark{Basis: outcome.Silent}, "no record", "it " + outcome.SilentWords},
}

// Ranked lists names with their counts, the greatest first. The format takes a name and a count, as "<%s> ×%s" does.
func Ranked(counts map[string]int, format string) string {
	var parts []string
	byCount := func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(counts), byCount) {
		parts = append(parts, fmt.Sprintf(format, name, display.Thousands(counts[name])))
	}
	return strings.Join(parts, ", ")
}
