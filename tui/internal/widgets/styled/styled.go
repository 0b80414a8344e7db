// Package styled is the text that views are made of: lines of spans, each with its roles.
//
// Text gets into a line only through [Of] and [Paint], which make control characters visible, so nothing that a view
// draws can be obeyed by the terminal. Lines hold no colours: a [Painter] applies the theme last. All widths are in
// cells, and no method changes its receiver.
package styled

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/themes"
)

// roles are laid over each other in order: the line's background, then the layers of [Paint].
type roles [4]themes.Role

type span struct {
	text  string
	roles roles
	width int
}

// measured is a span of text that is already safe.
func measured(text string, r roles) span {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return span{text, r, ansi.StringWidth(text)}
		}
	}
	return span{text, r, len(text)}
}

// Line is one row of styled text.
type Line []span

func newSpan(text string, r roles) span {
	return measured(display.Line(strings.ReplaceAll(text, "\t", "    ")), r)
}

// Of is text in one role. Its cost grows with the text, so cut a long one first, as [Brief] does.
func Of(role themes.Role, text string) Line {
	if text == "" {
		return nil
	}
	return Line{newSpan(text, roles{1: role})}
}

// Brief is the start of a text of any size, on one line.
func Brief(role themes.Role, text string) Line { return Of(role, display.Brief(text, 300)) }

// Space is n blank cells.
func Space(n int) Line {
	if n <= 0 {
		return nil
	}
	return Line{{text: strings.Repeat(" ", n), width: n}}
}

// Join puts lines end to end.
func Join(parts ...Line) Line { return slices.Concat(parts...) }

// List joins the parts that are not empty with a dot between them.
func List(parts ...Line) Line {
	var l Line
	for _, part := range parts {
		if len(part) > 0 && len(l) > 0 {
			l = append(l, Of(themes.Faint, " · ")...)
		}
		l = append(l, part...)
	}
	return l
}

// Range gives the bytes from Start up to End a role.
type Range = themes.Token

// Paint styles text[start:end] with up to three layers of ranges, whose offsets are within the whole text.
func Paint(text string, start, end int, layers ...[]Range) Line {
	each := make([]roles, end-start)
	for depth, layer := range layers {
		for _, r := range layer {
			for i := max(r.Start, start); i < min(r.End, end); i++ {
				each[i-start][depth+1] = r.Role
			}
		}
	}
	var l Line
	text, from := text[start:end], 0
	for i := range text { // by character, so that no range can split one
		if each[i] != each[from] {
			l, from = append(l, newSpan(text[from:i], each[from])), i
		}
	}
	if from < len(text) {
		l = append(l, newSpan(text[from:], each[from]))
	}
	return l
}

// String is the text alone.
func (l Line) String() string {
	var b strings.Builder
	for _, s := range l {
		b.WriteString(s.text)
	}
	return b.String()
}

// In is the text that has a role.
func (l Line) In(role themes.Role) string {
	return slices.DeleteFunc(slices.Clone(l), func(s span) bool { return !slices.Contains(s.roles[:], role) }).String()
}

// Width is how many cells the line takes.
func (l Line) Width() int {
	width := 0
	for _, s := range l {
		width += s.width
	}
	return width
}

// On puts a background behind the whole line.
func (l Line) On(background themes.Role) Line {
	l = slices.Clone(l)
	for i := range l {
		l[i].roles[0] = background
	}
	return l
}

// Truncate cuts a line that is wider than width, and ends it with an ellipsis.
func (l Line) Truncate(width int) Line {
	if l.Width() <= width {
		return l
	}
	if width <= 0 {
		return nil
	}
	head, rest := l.split(fitting(l, width-1))
	return append(head, measured("…", rest[0].roles))
}

// TruncateLeft is [Line.Truncate] for a path, whose end says more than its start.
func (l Line) TruncateLeft(width int) Line {
	over := l.Width() - width
	if over <= 0 || width <= 0 {
		return l.Truncate(width)
	}
	head, rest := l.split(fitting(l, over+1))
	if rest.Width() >= width { // the cut fell within a wide character
		head, rest = l.split(fitting(l, over+2))
	}
	return Join(Line{measured("…", head[len(head)-1].roles)}, rest)
}

// Fit truncates or pads the line to exactly width.
func (l Line) Fit(width int) Line {
	l = l.Truncate(width)
	return Join(l, Space(width-l.Width()))
}

// Spread puts left and right at the two ends of width cells. Left gives way when there is no room for both.
func Spread(left, right Line, width int) Line {
	if len(right) == 0 {
		return left.Fit(width)
	}
	right = right.Truncate(width)
	room := width - right.Width()
	return Join(left.Truncate(room-1).Fit(room), right)
}

// Wrap breaks the line into rows of at most width cells, after a space where there is one near the end.
// It drops nothing, except a character that is wider than a whole row.
func (l Line) Wrap(width int) []Line {
	width = max(width, 1)
	var rows []Line
	for {
		n := fitting(l, width)
		head, rest := l.split(n)
		if len(rest) == 0 {
			return append(rows, head)
		}
		if n == 0 {
			cluster, _ := ansi.FirstGraphemeCluster(l[0].text, ansi.GraphemeWidth)
			head = Line{measured("…", l[0].roles)}
			_, rest = l.split(len(cluster))
		} else if space := strings.LastIndexByte(head.String(), ' '); space >= n/2 {
			head, rest = l.split(space + 1)
		}
		rows, l = append(rows, head), rest
		if len(l) == 0 {
			return rows
		}
	}
}

// Hang wraps body to the right of lead, which appears on the first row only.
func Hang(lead, body Line, width int) []Line {
	indent := lead.Width()
	rows := body.Wrap(width - indent)
	for i := range rows {
		rows[i], lead = Join(lead, rows[i]), Space(indent)
	}
	return rows
}

// fitting is how many bytes from the start of l fit in width cells.
func fitting(l Line, width int) int {
	n := 0
	for _, s := range l {
		if s.width <= width {
			n, width = n+len(s.text), width-s.width
			continue
		}
		for text := s.text; text != ""; {
			size, cells := 1, 1
			if text[0] >= 0x80 || len(text) > 1 && text[1] >= 0x80 {
				cluster, w := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
				size, cells = len(cluster), w
			}
			width -= cells
			if width < 0 {
				return n
			}
			n, text = n+size, text[size:]
		}
	}
	return n
}

// split cuts l after n bytes. The caller may append to head.
func (l Line) split(n int) (head, rest Line) {
	for i, s := range l {
		switch {
		case n == 0:
			return l[:i:i], l[i:]
		case n < len(s.text):
			return append(l[:i:i], measured(s.text[:n], s.roles)), Join(Line{measured(s.text[n:], s.roles)}, l[i+1:])
		}
		n -= len(s.text)
	}
	return slices.Clip(l), nil
}

// Overlay draws over on top of l from column x. A wide character that is half covered becomes a space.
func (l Line) Overlay(x int, over Line) Line {
	width := l.Width()
	left, _ := l.split(fitting(l, x))
	end := x + over.Width()
	covered, right := l.split(fitting(l, end))
	if covered.Width() < end {
		_, right = l.split(fitting(l, end+1))
	}
	return Join(left.Fit(x), over, Space(width-end-right.Width()), right)
}
