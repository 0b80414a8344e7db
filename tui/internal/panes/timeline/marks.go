package timeline

import (
	"slices"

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

// pastLegend explains the signs that rest on the transcript, if any of the rows from first up to end has one.
func (p *Pane) pastLegend(first, end int) styled.Line {
	var past, silent styled.Line
	for i := first; i < end && p.run != nil; i++ {
		if p.row(i).kind != eventRow {
			continue
		}
		for _, mark := range p.run.Marks(p.list.events[p.row(i).item]) {
			switch mark.Basis {
			case outcome.Past:
				past = styled.Join(signs.Mark(playback.Mark{Kind: outcome.Fired, Basis: outcome.Past}),
					signs.Mark(playback.Mark{Kind: outcome.Passed, Basis: outcome.Past}),
					styled.Of(themes.Muted, " as recorded"))
			case outcome.Silent:
				silent = styled.Join(signs.Mark(mark), styled.Of(themes.Muted, " left no record"))
			}
		}
	}
	return styled.List(past, silent)
}
