// Package excerpt fits long text into a prompt's budget, and says what was
// left out.
//
// [Clip] keeps the start of a text. [Around] keeps the parts around given
// spans, such as the matches of a search. All lengths and offsets count code
// points, as Python's do, and every function takes time linear in its input.
package excerpt

import (
	"strconv"

	"github.com/hooktui/hooktui/internal/py"
)

// Clipped is a text divided at a limit.
type Clipped struct {
	Kept string // the text up to the limit
	Cut  string // the rest
	Lost int    // the number of code points in Cut
}

// Cut divides text after limit code points. A negative limit counts as zero.
func Cut(text string, limit int) Clipped {
	kept := py.Head(text, limit)
	cut := text[len(kept):]
	return Clipped{Kept: kept, Cut: cut, Lost: py.Len(cut)}
}

// Marker returns what stands for the part that was cut, such as "…(+2ch)",
// or "" if nothing was.
func (c Clipped) Marker() string {
	if c.Lost == 0 {
		return ""
	}
	return "…(+" + strconv.Itoa(c.Lost) + "ch)"
}

// String returns the kept text and the marker.
func (c Clipped) String() string { return c.Kept + c.Marker() }

// Clip returns text unchanged if it has at most limit code points. Otherwise
// it returns the first limit of them and, on top of the limit, a marker that
// counts the rest.
func Clip(text string, limit int) string { return Cut(text, limit).String() }
