package pager

import (
	"fmt"
	"testing"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// pairs is a million items of two rows each, and counts how many were drawn.
type pairs struct{ drawn int }

func (*pairs) Len() int         { return 1_000_000 }
func (*pairs) Landmarks() []int { return []int{10, 500} }
func (p *pairs) Rows(item, _ int) []styled.Line {
	p.drawn++
	return []styled.Line{styled.Of(themes.Plain, fmt.Sprint(item, "a")), styled.Of(themes.Plain, fmt.Sprint(item, "b"))}
}

func TestScrollingDrawsOnlyWhatShows(t *testing.T) {
	var doc Doc
	var p Pager
	section := new(pairs)
	doc.Add(section)
	p.Show(doc, false)
	p.Resize(20, 3)
	for _, step := range [][2]string{
		{"k", "[0a 0b 1a]"}, {"j", "[0b 1a 1b]"}, {"pgdown", "[1b 2a 2b]"}, {"]", "[10a 10b 11a]"},
		{"]", "[500a 500b 501a]"},
		{"k", "[499b 500a 500b]"}, {"[", "[10a 10b 11a]"}, {"G", "[999998b 999999a 999999b]"},
		{"j", "[999998b 999999a 999999b]"},
		{"g", "[0a 0b 1a]"},
	} {
		b, _ := keymap.Find(append(p.Bindings(), p.HopBindings("part")...), step[0])
		b.Do()
		if got := fmt.Sprint(p.View().Lines); got != step[1] {
			t.Errorf("after %s: got %s, want %s", step[0], got, step[1])
		}
	}
	if section.drawn > 12 {
		t.Errorf("%d items were drawn", section.drawn)
	}
}

func TestAShorterDocumentPullsThePlaceBack(t *testing.T) {
	var long, short Doc
	var p Pager
	long.Add(new(pairs))
	short.Paragraph(styled.Of(themes.Plain, "only"))
	p.Resize(20, 3)
	p.Show(long, false)
	p.Scroll(101)
	p.Show(short, true)
	if got := fmt.Sprint(p.View().Lines); got != "[ only]" {
		t.Errorf("got %s", got)
	}
}
