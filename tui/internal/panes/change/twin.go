package change

import (
	"github.com/hooktui/hooktui/tui/internal/widgets/diffview"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// A twin is one document in two layouts, which differ only in their diffs.
type twin struct {
	unified, split pager.Doc
	diffs          []twinDiff // those that have two sides
}

type twinDiff struct {
	view           *diffview.Split
	unified, split extent
}

type extent struct{ start, end int }

func (t *twin) Add(section pager.Section) {
	other := section
	if diff, ok := section.(*diffview.Diff); ok && diff.Len() > 0 {
		if view := diff.Split(); view != nil {
			u, s := t.unified.Len(), t.split.Len()
			t.diffs = append(t.diffs, twinDiff{view, extent{u, u + diff.Len()}, extent{s, s + view.Len()}})
			other = view
		}
	}
	t.unified.Add(section)
	t.split.Add(other)
}

func (t *twin) Paragraph(l styled.Line) { t.unified.Paragraph(l); t.split.Paragraph(l) }
func (t *twin) Gap()                    { t.unified.Gap(); t.split.Gap() }
func (t *twin) Landmark()               { t.unified.Landmark(); t.split.Landmark() }
func (t *twin) Len() int                { return t.unified.Len() }

// convert finds an item of one layout in the other.
func (t *twin) convert(item int, toSplit bool) int {
	offset := 0
	for _, d := range t.diffs {
		from, to, within := d.split, d.unified, d.view.ToUnified
		if toSplit {
			from, to, within = d.unified, d.split, d.view.FromUnified
		}
		if item < from.start {
			break
		} else if item < from.end {
			return to.start + within(item-from.start)
		}
		offset = to.end - from.end
	}
	return item + offset
}
