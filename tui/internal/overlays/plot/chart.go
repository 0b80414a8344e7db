package plot

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const (
	leftMargin  = 13 // a value and the axis
	rightMargin = 10 // a threshold's name
)

// An axis shares out the width among bars. With more prompts than cells, a bar stands for several.
type axis struct{ prompts, bars, cells int }

func newAxis(prompts, width int) axis {
	width = max(width, 1)
	return axis{prompts, min(prompts, width), width}
}

func (x axis) bar(prompt int) int { return prompt * x.bars / x.prompts }

// span is a bar's first cell and its width, and the gap that sets a wide one off from the next.
func (x axis) span(bar int) (from, width, gap int) {
	from, gap = bar*x.cells/x.bars, x.cells/x.bars/3
	return from, (bar+1)*x.cells/x.bars - from - gap, gap
}

// peaks is the greatest value under each bar.
func (x axis) peaks(sizes []playback.Size, value func(playback.Size) int64) []int64 {
	peaks := make([]int64, x.bars)
	for i, s := range sizes {
		peaks[x.bar(i)] = max(peaks[x.bar(i)], value(s))
	}
	return peaks
}

// draw gives the axis with the crossings on it, the cursor below that, and the range.
func (x axis) draw(sizes []playback.Size, cursor int) []styled.Line {
	middle := func(prompt int) int {
		from, width, _ := x.span(x.bar(prompt))
		return leftMargin + from + (width-1)/2
	}
	rule := styled.Join(styled.Space(leftMargin-1), styled.Of(themes.Border, "└"+strings.Repeat("─", x.cells)))
	crossed := map[int]outcome.Class{}
	for i, s := range sizes {
		if s.Crossed {
			crossed[middle(i)] = max(crossed[middle(i)], outcome.ClassOf(s.Class))
		}
	}
	for cell, class := range crossed {
		rule = rule.Overlay(cell, signs.ClassSign(class))
	}
	var shared styled.Line
	if x.prompts > x.bars {
		shared = styled.Of(themes.Faint, fmt.Sprintf("a bar is the peak of up to %d", (x.prompts+x.bars-1)/x.bars))
	}
	ends := styled.Spread(styled.List(styled.Of(themes.Faint, "prompt 1"), shared),
		styled.Of(themes.Faint, count(int64(x.prompts))), x.cells)
	return []styled.Line{rule, styled.Join(styled.Space(middle(cursor)), styled.Of(themes.Key, "↑")),
		styled.Join(styled.Space(leftMargin), ends)}
}

// A chart is one measure as bars. A threshold of 0 is none.
type chart struct {
	x              axis
	peaks          []int64
	warn, critical int64
	format         func(int64) string
	cursor         int
	fitted         bool
}

// eighths is how high a value stands, in eighths of a row. Only 0 has no height.
func eighths(value, top int64, rows int) int {
	return int(math.Ceil(float64(value) / float64(top) * float64(8*rows)))
}

func (c chart) draw(rows int) []styled.Line {
	top := max(slices.Max(c.peaks), 1)
	if !c.fitted {
		top = max(top, c.warn, c.critical)
	}
	rowOf := func(threshold int64) int {
		if threshold <= 0 || threshold > top {
			return -1
		}
		return (eighths(threshold, top, rows) - 1) / 8
	}
	warnRow, criticalRow := rowOf(c.warn), rowOf(c.critical)
	var lines []styled.Line
	for row := rows - 1; row >= 0; row-- {
		var label, tick = "", "│"
		var name styled.Line
		role, blank := themes.Faint, " "
		switch row {
		case criticalRow:
			label, blank = c.format(c.critical), "═"
			role, name = signs.ClassRole(outcome.Critical), signs.ClassWord(outcome.Critical)
			if row == warnRow {
				name = styled.Of(role, "both")
			}
		case warnRow:
			label, blank = c.format(c.warn), "╌"
			role, name = signs.ClassRole(outcome.Warn), signs.ClassWord(outcome.Warn)
		case rows - 1:
			label = c.format(top)
		}
		if label != "" {
			tick = "┤"
		}
		line := styled.Join(styled.Of(role, fmt.Sprintf("%*s ", leftMargin-2, label)).TruncateLeft(leftMargin-1),
			styled.Of(themes.Border, tick))
		for bar, peak := range c.peaks {
			_, width, gap := c.x.span(bar)
			cell, cellRole := blank, role
			if fill := min(eighths(peak, top, rows)-8*row, 8); fill > 0 {
				cell, cellRole = c.cell(bar, fill)
			}
			line = append(line, styled.Of(cellRole, strings.Repeat(cell, width))...)
			line = append(line, styled.Of(role, strings.Repeat(blank, gap))...)
		}
		lines = append(lines, styled.Join(line, styled.Space(1), name))
	}
	return lines
}

// cell is a part of a bar. The cursor's is shaded, so that it shows without colour.
func (c chart) cell(bar, fill int) (string, themes.Role) {
	glyph, role := string('▁'+rune(fill-1)), themes.Faint
	switch peak := c.peaks[bar]; {
	case bar == c.x.bar(c.cursor):
		role = themes.Key
		if fill == 8 {
			glyph = "▒"
		}
	case c.critical > 0 && peak >= c.critical:
		role = signs.ClassRole(outcome.Critical)
	case c.warn > 0 && peak >= c.warn:
		role = signs.ClassRole(outcome.Warn)
	}
	return glyph, role
}
