package code

import "github.com/hooktui/hooktui/tui/internal/widgets/styled"

// Flow says what becomes of a line that is too long. The zero value and nil wrap it.
type Flow struct {
	Sideways bool // cut it, and scroll sideways
	Shift    int  // how many cells are off the left edge
	Cut      bool // set by Rows when a line goes on past the right edge
}

// Rows fits a line to a width.
func (f *Flow) Rows(l styled.Line, width int) []styled.Line {
	if f == nil || !f.Sideways {
		return l.Wrap(width)
	}
	if f.Shift > 0 {
		l = l.TruncateLeft(l.Width() - f.Shift)
	}
	f.Cut = f.Cut || l.Width() > width
	return []styled.Line{l.Truncate(width)}
}
