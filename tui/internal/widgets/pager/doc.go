// Package pager scrolls through a document of any size, and draws only the items in view.
//
// A document is a list of items, each of which becomes a few rows at a given width. A position is an item and a row
// within it, so nothing ever needs the total height.
package pager

import (
	"sort"

	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Section is a run of items. An item's cost is bounded: a section cuts a huge line into many.
type Section interface {
	Len() int
	Rows(item, width int) []styled.Line
}

// Landmarked is a section with items that the user can hop between, such as hunks.
type Landmarked interface {
	Landmarks() []int
}

// Item is a section of one item.
type Item func(width int) []styled.Line

// Len is 1.
func (Item) Len() int { return 1 }

// Rows calls the function.
func (f Item) Rows(_, width int) []styled.Line { return f(width) }

// Hanging is a text that wraps to the right of a lead, such as a value beside its name.
func Hanging(lead, body styled.Line) Item {
	return func(width int) []styled.Line { return styled.Hang(lead, body, width-1) }
}

// Heading is a [frame.Heading].
func Heading(left, right styled.Line) Item {
	return func(width int) []styled.Line { return frame.Heading(left, right, width) }
}

// Doc is sections end to end. The zero value is empty. One goroutine may build it and then hand it to another.
type Doc struct {
	sections  []Section
	ends      []int
	landmarks []int
}

// Add appends sections.
func (d *Doc) Add(sections ...Section) {
	for _, s := range sections {
		start := d.Len()
		if marked, ok := s.(Landmarked); ok {
			for _, item := range marked.Landmarks() {
				d.landmarks = append(d.landmarks, start+item)
			}
		}
		d.sections, d.ends = append(d.sections, s), append(d.ends, start+s.Len())
	}
}

// Paragraph appends a line that wraps, within a margin.
func (d *Doc) Paragraph(l styled.Line) { d.Add(Hanging(styled.Space(1), l)) }

// Gap appends a blank row, except at the start.
func (d *Doc) Gap() {
	if d.Len() > 0 {
		d.Paragraph(nil)
	}
}

// Landmark makes the next item one to hop to.
func (d *Doc) Landmark() { d.landmarks = append(d.landmarks, d.Len()) }

// Len is the number of items.
func (d *Doc) Len() int {
	if len(d.ends) == 0 {
		return 0
	}
	return d.ends[len(d.ends)-1]
}

// Rows draws one item, as at least one row.
func (d *Doc) Rows(item, width int) []styled.Line {
	i := sort.SearchInts(d.ends, item+1)
	rows := d.sections[i].Rows(item-d.ends[i]+d.sections[i].Len(), width)
	if len(rows) == 0 {
		return []styled.Line{nil}
	}
	return rows
}

// Warm draws the first screenful and throws it away. Called off the UI goroutine, it leaves the highlighting done.
func (d *Doc) Warm() {
	const width, height = 64, 48
	for item, rows := 0, 0; item < d.Len() && rows < height; item++ {
		rows += len(d.Rows(item, width))
	}
}
