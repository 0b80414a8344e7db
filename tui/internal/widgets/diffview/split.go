package diffview

import (
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// alignedLines is how many replaced lines of a file are put beside their likes. The rest stand side by side in order.
const alignedLines = 400

// Split is a diff with the old text on the left and the new on the right.
type Split struct {
	diff  *Diff
	rows  []pair
	rowOf []int // of each of the diff's items
}

// A pair is two of the diff's items, each of which may be none.
type pair struct{ left, right int }

const none = -1

// Split lays the diff out side by side. It is nil for a file that has only one side.
func (d *Diff) Split() *Split {
	if d.old.Lines() == 0 || d.new.Lines() == 0 {
		return nil
	}
	s := &Split{diff: d, rowOf: make([]int, len(d.items))}
	budget := alignedLines
	for i := 0; i < len(d.items); {
		c := d.items[i].change
		if c == nil {
			s.add(i, i)
			i++
			continue
		}
		var left, right [][]int // the items of each line
		for ; i < len(d.items) && d.items[i].change == c; i++ {
			if d.items[i].old > 0 {
				left = appendAt(left, d.items[i].old-1-c.old.first, i)
			} else {
				right = appendAt(right, d.items[i].new-1-c.new.first, i)
			}
		}
		var likes [][2]int
		if len(left) > 0 && len(right) > 0 && budget > 0 {
			likes, budget = c.likes(), budget-len(left)-len(right)
		}
		l, r := 0, 0
		for _, like := range likes {
			s.zip(left[l:like[0]], right[r:like[1]])
			l, r = like[0], like[1]
		}
		s.zip(left[l:], right[r:])
	}
	return s
}

func appendAt(lines [][]int, line, item int) [][]int {
	if line == len(lines) {
		lines = append(lines, nil)
	}
	lines[line] = append(lines[line], item)
	return lines
}

// zip puts lines beside each other in order.
func (s *Split) zip(left, right [][]int) {
	at := func(lines [][]int, line, n int) int {
		if line < len(lines) && n < len(lines[line]) {
			return lines[line][n]
		}
		return none
	}
	for line := range max(len(left), len(right)) {
		for n := 0; at(left, line, n) != none || at(right, line, n) != none; n++ {
			s.add(at(left, line, n), at(right, line, n))
		}
	}
}

func (s *Split) add(left, right int) {
	for _, item := range []int{left, right} {
		if item != none {
			s.rowOf[item] = len(s.rows)
		}
	}
	s.rows = append(s.rows, pair{left, right})
}

// Len is the number of items.
func (s *Split) Len() int { return len(s.rows) }

// FromUnified is the item that shows one of the unified diff's.
func (s *Split) FromUnified(item int) int { return s.rowOf[item] }

// ToUnified is the first of the unified diff's items that an item shows.
func (s *Split) ToUnified(item int) int {
	if p := s.rows[item]; p.left != none {
		return p.left
	}
	return s.rows[item].right
}

// Landmarks are the hunks after the first.
func (s *Split) Landmarks() (items []int) {
	for _, item := range s.diff.landmarks {
		items = append(items, s.rowOf[item])
	}
	return items
}

// Rows draws an item's two halves.
func (s *Split) Rows(i, width int) []styled.Line {
	d, p := s.diff, s.rows[i]
	if p.left != none && d.items[p.left].op == '@' {
		return d.Rows(p.left, width)
	}
	half := (width - 1) / 2
	var left, right []styled.Line
	if p.left != none {
		it := d.items[p.left]
		left = d.draw(it, d.gutter(it, it.old), half, false)
	}
	if p.right != none {
		it := d.items[p.right]
		right = d.draw(it, d.gutter(it, it.new), width-1-half, true)
	}
	rows := make([]styled.Line, max(len(left), len(right)))
	left = append(left, make([]styled.Line, len(rows)-len(left))...)
	right = append(right, make([]styled.Line, len(rows)-len(right))...)
	for n := range rows {
		rows[n] = styled.Join(left[n].Fit(half), styled.Of(themes.Border, "│"), right[n]).Truncate(width)
	}
	return rows
}
