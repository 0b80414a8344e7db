// Package frame decides where the panes go, draws their boxes, and puts them together into a screen.
package frame

import (
	"strings"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Content is what goes in a box and on its border.
type Content struct {
	Note   styled.Line // top right, if the title leaves room
	Legend styled.Line // bottom left
	Count  styled.Line // bottom right
	Lines  []styled.Line
	Scroll Scroll
}

// Scroll says that items First up to End of Total are in view, for the scroll bar. The zero value has none.
type Scroll struct{ First, End, Total int }

// thumb is the rows of a bar of the given height that stand for the view. It touches an end only when the view does.
func (s Scroll) thumb(height int) (from, to int) {
	if s.First <= 0 && s.End >= s.Total || height < 3 {
		return 0, 0
	}
	size := min(max(height*(s.End-s.First)/s.Total, 1), height-2)
	switch {
	case s.First <= 0:
	case s.End >= s.Total:
		from = height - size
	default:
		from = 1 + (height-size-1)*s.First/(s.Total-s.End+s.First)
	}
	return from, from + size
}

// Box draws content in a border, as exactly h lines of w cells.
func Box(title styled.Line, c Content, w, h int, focused bool) []styled.Line {
	lines := make([]styled.Line, max(h, 0))
	if w < 2 || h < 2 {
		for i := range lines {
			lines[i] = styled.Space(w)
		}
		return lines
	}
	role := themes.Border
	if focused {
		role = themes.BorderFocused
	}
	side, thumb := styled.Of(role, "│"), styled.Of(themes.Faint, "┃")
	if focused {
		thumb = styled.Of(role, "┃")
	}
	lines[0] = styled.Join(styled.Of(role, "╭"), edge(role, title, pad(c.Note), w-2), styled.Of(role, "╮"))
	lines[h-1] = styled.Join(styled.Of(role, "╰"), edge(role, pad(c.Legend), pad(c.Count), w-2), styled.Of(role, "╯"))
	from, to := c.Scroll.thumb(h - 2)
	for i := range h - 2 {
		var line styled.Line
		if i < len(c.Lines) {
			line = c.Lines[i]
		}
		right := side
		if from <= i && i < to {
			right = thumb
		}
		lines[i+1] = styled.Join(side, line.Fit(w-2), right)
	}
	return lines
}

func pad(l styled.Line) styled.Line {
	if len(l) == 0 {
		return nil
	}
	return styled.Join(styled.Space(1), l, styled.Space(1))
}

// edge is a horizontal border with labels. The right one is left out when there is no room for both.
func edge(role themes.Role, left, right styled.Line, width int) styled.Line {
	left = left.Truncate(width)
	gap := width - left.Width()
	if right.Width()+2 > gap {
		return styled.Join(left, Rule(role, gap))
	}
	return styled.Join(left, Rule(role, gap-right.Width()-1), right, Rule(role, 1))
}

// Rule is a horizontal line.
func Rule(role themes.Role, width int) styled.Line {
	return styled.Of(role, strings.Repeat("─", max(width, 0)))
}

// Heading is a rule with a label at each end, to open a part of a pane. A right label that does not fit gets its own
// rows.
func Heading(left, right styled.Line, width int) []styled.Line {
	if left.Width()+right.Width()+6 <= width || len(right) == 0 {
		return []styled.Line{edge(themes.Border, pad(left), pad(right), width)}
	}
	return append(Heading(left, nil, width), styled.Hang(styled.Space(1), right, width)...)
}

// Screen is a frame under construction, one line for each row.
type Screen []styled.Line

// Draw puts lines in an area, over whatever is there.
func (s Screen) Draw(r Rect, lines ...styled.Line) {
	for i, line := range lines[:min(len(lines), max(r.H, 0))] {
		s[r.Y+i] = s[r.Y+i].Overlay(r.X, line.Fit(r.W))
	}
}

// DrawUp puts lines in an area of one row, and in as many rows above it as they need.
func (s Screen) DrawUp(r Rect, lines ...styled.Line) {
	end := r.Y + r.H
	if !r.Empty() {
		r.H = min(len(lines), end)
		r.Y = end - r.H
		s.Draw(r, lines...)
	}
}

// Warning is a message for the footer, on as many rows as it needs.
func Warning(text string, width int) []styled.Line {
	return styled.Hang(styled.Space(1), styled.Brief(themes.Warning, text), width)
}
