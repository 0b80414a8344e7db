package diffview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Mark points out the bytes of After from Start up to End. Where marks meet, the lowest kind shows.
type Mark struct {
	Start, End int
	Kind       Kind
}

// Kind is why code is marked.
type Kind uint8

// The kinds of mark.
const (
	Introduced Kind = iota
	Dropped
	Existing
	kinds
)

type look struct {
	status, words, sign string
	signRole, codeRole  themes.Role
}

func (k Kind) look() look {
	return [kinds]look{
		{contexts.ConstructIntroduced, "introduced", "◆", themes.Introduced, themes.IntroducedCode},
		{contexts.ConstructDropped, "dropped by keep", "⊘", themes.Clipped, themes.Clipped},
		{contexts.ConstructExisting, "already there", "◇", themes.Muted, themes.SelectedIdle},
	}[k]
}

// Sign is the kind's symbol.
func (k Kind) Sign() styled.Line { return styled.Of(k.look().signRole, k.look().sign) }

// Marks points out constructs within a call's new text, the lowest kind first, and counts them in a legend.
func Marks(constructs []contexts.Construct) (marks []Mark, legend styled.Line) {
	for k := range kinds {
		others := len(marks)
		for _, c := range constructs {
			if c.Status == k.look().status {
				marks = append(marks, Mark{c.Start, c.End, k})
			}
		}
		if n := len(marks) - others; n > 0 {
			legend = styled.List(legend,
				styled.Join(k.Sign(), styled.Of(themes.Muted, fmt.Sprintf(" %d %s", n, k.look().words))))
		}
	}
	return marks, legend
}

// ItemAt is the first item that shows After from an offset on, or Len if there is none.
func (d *Diff) ItemAt(offset int) int {
	i := slices.IndexFunc(d.items, func(it item) bool { return it.new > 0 && it.op != '-' && it.piece.End > offset })
	if i >= 0 {
		return i
	}
	return len(d.items)
}

// marks is the gutter's sign for an item, and the looks of its marked code.
func (d *Diff) marks(it item) (sign styled.Line, looks []styled.Range) {
	sign = styled.Space(1)
	line := d.new.Line(it.piece.Line)
	start := d.new.Start(it.piece.Line)
	indent := len(line) - len(strings.TrimLeft(line, " \t"))
	for _, k := range []Kind{Existing, Dropped, Introduced} {
		for _, m := range d.file.Marks {
			if m.Kind == k && m.End > start && m.Start <= start+len(line) {
				sign = k.Sign()
				looks = append(looks,
					styled.Range{Start: max(m.Start, start+indent), End: m.End, Role: k.look().codeRole})
			}
		}
	}
	return sign, looks
}
