// Package code shows text of any size line by line, and highlights only the pages that are looked at.
package code

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const (
	pieceBytes = 2048 // a longer line is drawn in pieces
	pageLines  = 64   // about how many lines are highlighted at once
	pageBytes  = 8192 // the most that is highlighted at once; lexers read only some hundred kB a second
	lineBytes  = 1000 // a longer line is left plain
)

// Text is a text with an index of its lines, which count from 0. It is not safe for concurrent use.
type Text struct {
	text     string
	filename string
	starts   []int // of each line, and then the end of the text
	pages    map[int][]*stretch
}

// A stretch is a run of ordinary lines within a page. It is lexed only as far as it has been looked at.
type stretch struct {
	start, end int
	scanner    *themes.Scanner
	tokens     []styled.Range // with offsets in the whole text
}

// New indexes a text. The file's name chooses the language; with none, nothing is highlighted.
func New(text, filename string) *Text {
	t := &Text{text: text, filename: filename, pages: map[int][]*stretch{}}
	t.starts = make([]int, 1, strings.Count(text, "\n")+2)
	for line := range strings.Lines(text) {
		t.starts = append(t.starts, t.starts[len(t.starts)-1]+len(line))
	}
	return t
}

// Lines is the number of lines.
func (t *Text) Lines() int { return len(t.starts) - 1 }

// Start is the offset of a line.
func (t *Text) Start(line int) int { return t.starts[line] }

// Line is a line's text, without its LF or CRLF.
func (t *Text) Line(line int) string {
	text, ended := strings.CutSuffix(t.text[t.starts[line]:t.starts[line+1]], "\n")
	if ended {
		text = strings.TrimSuffix(text, "\r")
	}
	return text
}

// Piece is a line, or a part of a long one: the bytes of the text from Start up to End.
type Piece struct{ Line, Start, End int }

// AppendPieces appends the pieces of a line, at least one.
func (t *Text) AppendPieces(pieces []Piece, line int) []Piece {
	start := t.starts[line]
	end := start + len(t.Line(line))
	for end-start > pieceBytes {
		cut := start + pieceBytes
		if space := strings.LastIndexByte(t.text[cut-64:cut], ' '); space >= 0 {
			cut += space - 63
		}
		for back := 0; back < utf8.UTFMax && !utf8.RuneStart(t.text[cut]); back++ {
			cut--
		}
		pieces, start = append(pieces, Piece{line, start, cut}), cut
	}
	return append(pieces, Piece{line, start, end})
}

// Draw highlights a piece, and lays up to two more layers of ranges over it.
func (t *Text) Draw(p Piece, layers ...[]styled.Range) styled.Line {
	return styled.Paint(t.text, p.Start, p.End, append([][]styled.Range{Within(t.syntax(p.Line), p)}, layers...)...)
}

// Within narrows ranges, which are in order and apart, to those that touch a piece.
func Within(ranges []styled.Range, p Piece) []styled.Range {
	ranges = ranges[sort.Search(len(ranges), func(i int) bool { return ranges[i].End > p.Start }):]
	return ranges[:sort.Search(len(ranges), func(i int) bool { return ranges[i].Start >= p.End })]
}

// syntax is the tokens of a line, and of some before it.
func (t *Text) syntax(line int) []styled.Range {
	if t.filename == "" || len(t.Line(line)) > lineBytes {
		return nil
	}
	page := line / pageLines
	if line >= t.pageStart(page+1) {
		page++
	}
	if _, ok := t.pages[page]; !ok {
		t.pages[page] = t.stretches(t.pageStart(page), t.pageStart(page+1))
	}
	for _, s := range t.pages[page] {
		if s.start <= t.starts[line] && t.starts[line] < s.end {
			for _, token := range s.scanner.Scan(nil, t.starts[line+1]-s.start) {
				s.tokens = append(s.tokens,
					styled.Range{Start: s.start + token.Start, End: s.start + token.End, Role: token.Role})
			}
			return s.tokens
		}
	}
	return nil
}

// pageStart is a line where a lexer can begin afresh. The least indented line that follows a blank one is seldom
// within a string or a comment.
func (t *Text) pageStart(page int) int {
	last := page * pageLines
	if page == 0 || last >= t.Lines() {
		return min(last, t.Lines())
	}
	best, least := last, lineBytes
	for line := last; line > last-pageLines+1; line-- {
		if text := t.Line(line); text != "" && len(text) <= lineBytes && t.Line(line-1) == "" {
			if indent := len(text) - len(strings.TrimLeft(text, " \t")); indent < least {
				best, least = line, indent
			}
		}
	}
	return best
}

// stretches are those of the lines from first up to end.
func (t *Text) stretches(first, end int) (all []*stretch) {
	budget := pageBytes
	for line := first; line < end; line++ {
		from := t.starts[line]
		for line < end && len(t.Line(line)) <= lineBytes && t.starts[line+1]-from <= budget {
			line++
		}
		if source := t.text[from:t.starts[line]]; source != "" {
			budget -= len(source)
			all = append(all,
				&stretch{start: from, end: t.starts[line], scanner: themes.NewScanner(t.filename, source)})
		}
	}
	return all
}
