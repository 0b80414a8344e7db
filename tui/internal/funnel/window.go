package funnel

import (
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Targets lists the rows that have events.
func Targets(rows []Row) (targets []int) {
	for i, row := range rows {
		if len(row.Places) > 0 {
			targets = append(targets, i)
		}
	}
	return targets
}

// Window draws the rows that are in view, with a cursor on the selected one, if any. A table that has been scrolled
// keeps its heading on the first line.
func Window(rows []Row, selected, width int) (lines []styled.Line) {
	for i, row := range rows {
		line := row.Line
		if i == 0 && i != selected && row.Heading != nil {
			line = row.Heading
		}
		if i == selected {
			lines = append(lines, styled.Join(styled.Of(themes.Accent, "▸"), line).Fit(width).On(themes.Selected))
		} else {
			lines = append(lines, styled.Join(styled.Space(1), line).Truncate(width))
		}
	}
	return lines
}
