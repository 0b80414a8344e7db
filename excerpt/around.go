package excerpt

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/internal/py"
)

// Span is a half-open range of code points in a text.
type Span struct{ Start, End int }

// Options sets how much [Around] quotes, in code points. Zero means zero:
// start from [Defaults].
type Options struct {
	Before      int // kept before a span on a long line
	After       int // kept after it
	WholeLineAt int // a line up to this long is quoted whole
	Budget      int // for all excerpts, with one separator between each two
}

// Defaults returns the options that the built-in prompt contexts use.
func Defaults() Options {
	return Options{Before: 160, After: 60, WholeLineAt: 200, Budget: 2000}
}

// Excerpts is the result of [Around].
type Excerpts struct {
	Excerpts []string // in the order of the text
	Quoted   int      // the number of spans that the excerpts cover
	Dropped  int      // the number of spans that did not fit the budget
}

// Capped reports whether the budget left some span out.
func (e Excerpts) Capped() bool { return e.Dropped > 0 }

// Block is [Excerpts.BlockWith] with an indent of two spaces, and "(none)".
func (e Excerpts) Block(noun string) string { return e.BlockWith(noun, "  ", "(none)") }

// BlockWith returns an indented line for each excerpt. If the budget left spans out, a last line counts them, using the
// plural noun, such as "matches". With no excerpts and none left out, the only line is the text of empty.
func (e Excerpts) BlockWith(noun, indent, empty string) string {
	lines := slices.Clip(e.Excerpts)
	if e.Capped() {
		lines = append(lines, "… [+"+strconv.Itoa(e.Dropped)+" more "+noun+" not excerpted]")
	}
	if len(lines) == 0 {
		return indent + empty
	}
	return indent + strings.Join(lines, "\n"+indent)
}

// Around quotes the parts of text that hold the spans, which should be in the
// order of the text.
//
// Only "\n" ends a line. A span belongs to the line on which it starts, and is
// ignored if it starts outside the text. A short line is quoted whole, once.
// On a long line each span gets a window, with "…" where the line goes on;
// windows that touch are merged, and end where the later one does.
//
// The first excerpt is always kept. The first later one that would exceed the
// budget is dropped, with all that follow it.
func Around(text string, spans []Span, o Options) Excerpts {
	var out Excerpts
	used := -1 // the first excerpt needs no separator
	for line := range linesWith(text, spans) {
		for _, w := range line.windows(o) {
			used += 1 + line.width(w)
			if len(out.Excerpts) > 0 && used > o.Budget {
				out.Dropped += w.spans
				continue
			}
			out.Excerpts = append(out.Excerpts, line.quote(w))
			out.Quoted += w.spans
		}
	}
	return out
}

// A line is a line of the text, with the spans that start on it.
type line struct {
	text          string
	start, length int
	spans         []Span
	pos, offset   int // where the last window began, in code points and in bytes
}

// A window is a range of a line, and the number of spans that it stands for.
type window struct{ lo, hi, spans int }

// linesWith yields the lines that hold a span.
func linesWith(text string, spans []Span) iter.Seq[*line] {
	return func(yield func(*line) bool) {
		order := make([]int, 0, len(spans))
		for i, s := range spans {
			if s.Start >= 0 {
				order = append(order, i)
			}
		}
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(spans[a].Start, spans[b].Start) })
		start := 0
		for s := range strings.SplitSeq(text, "\n") {
			if len(order) == 0 {
				return
			}
			length, n := py.Len(s), 0
			for n < len(order) && spans[order[n]].Start <= start+length {
				n++
			}
			if n > 0 {
				l := &line{text: s, start: start, length: length, spans: make([]Span, n)}
				slices.Sort(order[:n]) // within a line, the caller's order stands
				for i := range n {
					l.spans[i] = spans[order[i]]
				}
				if !yield(l) {
					return
				}
			}
			order, start = order[n:], start+length+1
		}
	}
}

func (l *line) windows(o Options) []window {
	if l.length <= o.WholeLineAt {
		return []window{{0, l.length, len(l.spans)}}
	}
	var windows []window
	for _, s := range l.spans {
		lo := l.clamp(float64(s.Start) - float64(o.Before))
		hi := l.clamp(float64(s.End) + float64(o.After))
		if last := len(windows) - 1; last >= 0 && lo <= windows[last].hi {
			windows[last].hi = hi
			windows[last].spans++
		} else {
			windows = append(windows, window{lo, hi, 1})
		}
	}
	return windows
}

// clamp turns an offset in the text into one within the line. It takes a float
// so that a margin of math.MaxInt cannot overflow.
func (l *line) clamp(offset float64) int {
	return int(min(max(offset-float64(l.start), 0), float64(l.length)))
}

// width is the length of quote(w).
func (l *line) width(w window) int {
	n := max(w.hi-w.lo, 0)
	if w.lo > 0 {
		n++
	}
	if w.hi < l.length {
		n++
	}
	return n
}

func (l *line) quote(w window) string {
	if w.lo >= l.pos {
		l.offset += len(py.Head(l.text[l.offset:], w.lo-l.pos))
	} else {
		l.offset -= len(py.Tail(l.text[:l.offset], l.pos-w.lo))
	}
	l.pos = w.lo
	s := py.Head(l.text[l.offset:], w.hi-w.lo)
	if w.lo > 0 {
		s = "…" + s
	}
	if w.hi < l.length {
		s += "…"
	}
	return s
}
