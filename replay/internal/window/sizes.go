package window

import "github.com/hooktui/hooktui/sessions"

// Sizes measures windows on one file, always with the same [Style]. It renders a line once, however many windows
// hold it. The zero value is ready.
type Sizes struct {
	lines []lineSize
	// sum is the size of the lines from first up to end, the latest window.
	first, end, sum int
}

type lineSize struct {
	// chars is what the line adds to a text, with the breaks that come first: two before a turn, and one within it.
	chars  int32
	breaks uint8
	known  bool
}

// Chars is the size of the text that [Window.Render] gives.
func (s *Sizes) Chars(win Window) int {
	t, n, messagesOnly := win.Transcript, win.Lines, win.MessagesOnly
	if missing := t.Len() - len(s.lines); missing > 0 {
		s.lines = append(s.lines, make([]lineSize, missing)...)
	}
	size := func(i int) lineSize {
		if !s.lines[i].known {
			s.lines[i] = measure(t, i, win.Style)
		}
		return s.lines[i]
	}
	first := 0
	if n < t.Len() {
		first, _ = start(t, n, messagesOnly)
	}
	if first < s.first || first >= s.end || t.Len() < s.end {
		s.first, s.end, s.sum = first, first, 0
	}
	for ; s.end < t.Len(); s.end++ {
		s.sum += int(size(s.end).chars)
	}
	for ; s.first < first; s.first++ {
		s.sum -= int(size(s.first).chars)
	}
	return s.sum - leadingBreaks(s.lines[s.first:s.end])
}

func measure(t sessions.Transcript, line int, style Style) lineSize {
	w := writer{Style: style}
	w.line(t, line)
	size := lineSize{known: true}
	if opensTurn(t, line) {
		size.breaks = 2
	} else if w.inTurn {
		size.breaks = 1
	}
	size.chars = int32(w.chars) + int32(size.breaks)
	return size
}

// leadingBreaks counts the line breaks that the sizes include but a window does not start with: those before its first
// part. If that part is empty and alone in its turn, the breaks before the next turn count too.
func leadingBreaks(lines []lineSize) (n int) {
	for _, line := range lines {
		switch {
		case line.breaks == 0:
		case n > 0 && line.breaks == 1:
			return n
		case n > 0 || line.chars > int32(line.breaks):
			return n + int(line.breaks)
		default:
			n = 1
		}
	}
	return n
}
