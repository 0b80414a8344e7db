package code

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hooktui/hooktui/themes"
)

func TestAHugeLineIsCutIntoSmallWholePieces(t *testing.T) {
	line := strings.Repeat("世界é", 600_000)
	l := NewListing("x = 1\n"+line+"\r\n# end", "a.py")
	var joined strings.Builder
	for _, p := range l.pieces[1 : l.Len()-1] {
		piece := l.text.text[p.Start:p.End]
		if len(piece) > pieceBytes || !utf8.ValidString(piece) {
			t.Fatalf("piece %+v is too long or splits a character", p)
		}
		joined.WriteString(piece)
	}
	if joined.String() != line {
		t.Error("the pieces do not add up to the line")
	}
	if got := l.Rows(l.Len()-1, 40)[0].In(themes.Comment); got != "# end" {
		t.Errorf("the comment after it is %q", got)
	}
}

func TestOnlyThePageInViewIsHighlightedAndStringsSpanLines(t *testing.T) {
	const function = "def f():\n    \"\"\"One.\n\n    if inside\n    \"\"\"\n    if outside: pass\n\n"
	l := NewListing(strings.Repeat(function, 5000), "a.py")
	for line := 7 * 3000; line < 7*3040; line += 7 {
		if inside, outside := l.Rows(line+3, 40)[0], l.Rows(line+5, 40)[0]; inside.In(themes.Keyword) != "" ||
			outside.In(themes.Keyword) != "ifpass" {
			t.Fatalf("line %d: keywords %q and %q", line, inside.In(themes.Keyword), outside.In(themes.Keyword))
		}
	}
	if len(l.text.pages) > 6 {
		t.Errorf("%d pages were highlighted for 280 lines", len(l.text.pages))
	}
}
