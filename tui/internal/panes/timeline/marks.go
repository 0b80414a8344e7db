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
	deed, cut, unseen := playback.NoDeed, false, false
	for _, mark := range marks {
		deed, cut, unseen = max(deed, mark.Deed), cut || mark.Clipped, unseen || mark.Unseen
	}
	line := signs.Deed(deed)
	if cut && deed <= playback.AddedContext {
		line = styled.Of(themes.Clipped, signs.Cut+" cut")
	} else if unseen && deed <= playback.AddedContext {
		line = styled.Of(themes.Clipped, signs.Unseen)
	}
	if len(line) == 0 {
		return nil
	}
	return styled.Join(line, styled.Space(1+max(signCells-signWidth, 0)))
}

// legend explains the signs of the record, and the dot, if they stand in the rows from first up to end. It has as many
// as fit in width.
func (p *Pane) legend(first, end, width int) (line styled.Line) {
	var inView string
	for i := first; i < end && p.run != nil; i++ {
		if r := p.row(i); r.kind == eventRow {
			marks := p.run.Marks(p.list.events[r.item])
			inView += hookSigns(marks, len(marks)).String()
		}
	}
	entry := func(sign styled.Line, words string) styled.Line {
		return styled.Join(sign, styled.Of(themes.Muted, " "+words))
	}
	gap := styled.Space(0)
	for _, past := range signs.OfRecord {
		sign := signs.Mark(past.Mark)
		longer := styled.Join(line, gap, entry(sign, past.Words))
		if strings.Contains(inView, sign.String()) && longer.Width() <= width {
			line, gap = longer, styled.Space(2)
		}
	}
	dot := signs.Sign(outcome.Skipped)
	longer := styled.Join(entry(dot, "skipped"), gap, line) // anywhere but first, the dot would read as a separator
	if strings.Contains(inView, dot.String()) && longer.Width() <= width {
		return longer
	}
	return line
}
