package code

import (
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Listing is a whole text as a pager's section, wrapped to the width.
type Listing struct {
	Gutter styled.Line    // starts every row
	Role   themes.Role    // of text that has no other
	Marks  []styled.Range // in order and apart, drawn over the syntax
	Flow   *Flow

	text   *Text
	pieces []Piece
}

// NewListing lists a text in the language of a file name, which may be empty.
func NewListing(text, filename string) *Listing {
	l := &Listing{Gutter: styled.Space(1), text: New(text, filename)}
	l.pieces = make([]Piece, 0, l.text.Lines())
	for line := range l.text.Lines() {
		l.pieces = l.text.AppendPieces(l.pieces, line)
	}
	return l
}

// Prose lists a text that is not code, in one role.
func Prose(role themes.Role, text string) *Listing {
	l := NewListing(text, "")
	l.Role = role
	return l
}

// Len is the number of pieces.
func (l *Listing) Len() int { return len(l.pieces) }

// Rows draws a piece.
func (l *Listing) Rows(item, width int) []styled.Line {
	p := l.pieces[item]
	rows := l.Flow.Rows(l.text.Draw(p, Within(l.Marks, p)).On(l.Role), width-l.Gutter.Width()-1)
	for i := range rows {
		rows[i] = styled.Join(l.Gutter, rows[i])
	}
	return rows
}
