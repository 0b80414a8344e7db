package window

import (
	"github.com/hooktui/hooktui/internal/pytext"
	"github.com/hooktui/hooktui/sessions"
)

// Sizes measures windows on one file, always with the same messagesOnly. It renders a line once, however many windows
// hold it. The zero value is ready.
type Sizes struct {
	lines []lineSize
	// sum is the size of the lines from first up to end, the latest window.
	first, end, sum int
}

type lineSize struct {
	// chars is what the line adds to a text. Its first breaks are left out at the start of one.
	chars  int32
	breaks uint16
	known  bool
}

// Chars is the size of the text that [Render] gives.
func (s *Sizes) Chars(t sessions.Transcript, n int, messagesOnly bool) int {
	if missing := t.Len() - len(s.lines); missing > 0 {
		s.lines = append(s.lines, make([]lineSize, missing)...)
	}
	size := func(i int) lineSize {
		if !s.lines[i].known {
			var w writer
			w.line(t, i, messagesOnly)
			s.lines[i] = lineSize{int32(pytext.Len(w.text.String()) + w.spared), uint16(w.spared), true}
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
	chars := s.sum
	for _, line := range s.lines[s.first:s.end] {
		if chars -= int(line.breaks); line.chars > int32(line.breaks) {
			break
		}
	}
	return chars
}
