package timeline

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// signCells is the room that the signs have at least, so that the words before them stand in a column.
const signCells = 3

// hookSigns has a cell for each hook that matched, in order. When they need more than room, the most notable ones stand
// for all. Where none matched, one dot does.
func hookSigns(marks []playback.Mark, room int) styled.Line {
	var line, more styled.Line
	matched := slices.DeleteFunc(slices.Clone(marks), func(m playback.Mark) bool { return m.Unmatched })
	if len(matched) == 0 && len(marks) > 0 {
		return signs.Sign(outcome.Skipped)
	}
	if len(matched) > room {
		slices.SortStableFunc(matched, func(a, b playback.Mark) int { return b.Weight() - a.Weight() })
		matched, more = matched[:room-1], styled.Of(themes.Faint, "+")
	}
	for _, mark := range matched {
		line = append(line, signs.Mark(mark)...)
	}
	return styled.Join(line, more)
}

// deedWord names the weightiest thing that a hook did at an event, as in "blocked", and is empty if none did anything.
func deedWord(marks []playback.Mark, signWidth int) styled.Line {
	deed, cut := playback.NoDeed, false
	for _, mark := range marks {
		deed, cut = max(deed, mark.Deed), cut || mark.Clipped
	}
	line := signs.Deed(deed)
	if cut && deed <= playback.AddedContext {
		line = styled.Of(themes.Clipped, signs.Cut+" cut")
	}
	if len(line) == 0 {
		return nil
	}
	return styled.Join(line, styled.Space(1+max(signCells-signWidth, 0)))
}

// pastLegend explains the signs that rest on the transcript, and the dot, as far as they stand in the rows from
// first up to end. The dot gives way if they do not fit in width.
func (p *Pane) pastLegend(first, end, width int) styled.Line {
	var replied, passed, silent, dot styled.Line
	entry := func(sign styled.Line, words string) styled.Line {
		return styled.Join(sign, styled.Of(themes.Muted, " "+words))
	}
	for i := first; i < end && p.run != nil; i++ {
		if p.row(i).kind != eventRow {
			continue
		}
		marks := p.run.Marks(p.list.events[p.row(i).item])
		for _, mark := range marks {
			switch {
			case mark.Disagrees:
			case mark.Basis == outcome.Past && mark.Kind == outcome.Fired:
				replied = entry(signs.Mark(mark), "replied")
			case mark.Basis == outcome.Past && mark.Kind == outcome.Passed:
				passed = entry(signs.Mark(mark), "passed")
			case mark.Basis == outcome.Silent:
				silent = entry(signs.Mark(mark), "no record")
			}
		}
		skipped := signs.Sign(outcome.Skipped)
		if strings.Contains(hookSigns(marks, len(marks)).String(), skipped.String()) {
			dot = entry(skipped, "skipped")
		}
	}
	var past styled.Line
	for _, part := range []styled.Line{replied, passed, silent} {
		if len(part) > 0 {
			past = styled.Join(past, styled.Space(1), part)
		}
	}
	if len(past) == 0 {
		return dot
	}
	past = styled.Join(styled.Of(themes.Muted, "then"), past)
	if both := styled.Join(dot, styled.Of(themes.Muted, "; "), past); len(dot) > 0 && both.Width() <= width {
		return both // the dot comes first, or it would read as a separator
	}
	return past
}
