package linediff

import (
	"math"
	"math/bits"
)

// Several edit scripts are often equally short, and git does not always take a shortest one. A general diff library
// therefore marks other lines than git does. This is Myers' linear-space search with git's choices: which lines are
// set aside beforehand, how ties break, and when a costly search settles for a good split.
const (
	maxCost       = 256  // edits tried from each end before the search settles
	alwaysCommon  = 1024 // a line with this many matches is common in a text of any length
	neighbourhood = 100  // lines looked at on each side of a common line
)

// markChanges fills in the changed flags of both sides.
func markChanges(a, b *side) {
	head, tail, short := 0, 0, min(len(a.lines), len(b.lines))
	for head < short && a.lines[head] == b.lines[head] {
		head++
	}
	for tail < short-head && a.lines[len(a.lines)-1-tail] == b.lines[len(b.lines)-1-tail] {
		tail++
	}

	// Equal lines get one number. The shared head and tail only add to the counts of lines that have one.
	numbers := map[string]int{}
	var inA, inB []int
	number := func(lines []string, counts *[]int) []int {
		out := make([]int, len(lines))
		for i, line := range lines {
			n, ok := numbers[line]
			if !ok {
				n = len(numbers)
				numbers[line] = n
				inA, inB = append(inA, 0), append(inB, 0)
			}
			out[i] = n
			(*counts)[n]++
		}
		return out
	}
	x := number(a.lines[head:len(a.lines)-tail], &inA)
	y := number(b.lines[head:len(b.lines)-tail], &inB)
	for _, shared := range [][]string{a.lines[:head], a.lines[len(a.lines)-tail:]} {
		for _, line := range shared {
			if n, ok := numbers[line]; ok {
				inA[n]++
				inB[n]++
			}
		}
	}

	s := search{a: candidates(a, head, x, inB), b: candidates(b, head, y, inA)}
	size := len(s.a.values) + len(s.b.values) + 3
	s.forward, s.backward = make([]int, size), make([]int, size)
	s.compare(change{0, len(s.a.values), 0, len(s.b.values)})
}

// A sequence is the lines of a side that take part in the search.
type sequence struct {
	side   *side
	values []int
	lines  []int // where each value stands in the side
}

func (s sequence) mark(from, to int) {
	for _, line := range s.lines[from:to] {
		s.side.changed[line] = true
	}
}

// candidates marks as changed the lines that the other side lacks, and the common lines (a blank, a brace) that stand
// among many of those. It returns the rest. values[0] is line offset; matches counts each value on the other side.
func candidates(s *side, offset int, values, matches []int) sequence {
	common := min(1<<((bits.Len(uint(len(s.lines)))+1)/2), alwaysCommon)
	around := func(i, step int) (lacking, commons int) {
		for n, j := 0, i+step; n < neighbourhood && j >= 0 && j < len(values); n, j = n+1, j+step {
			if m := matches[values[j]]; m == 0 {
				lacking++
			} else if m >= common {
				commons++
			} else {
				break
			}
		}
		return lacking, commons + 1
	}
	stranded := func(i int) bool {
		above, commonAbove := around(i, -1)
		if above == 0 {
			return false
		}
		below, commonBelow := around(i, +1)
		return below > 0 && above+below > 3*(commonAbove+commonBelow)
	}
	seq := sequence{side: s}
	for i, v := range values {
		if matches[v] == 0 || matches[v] >= common && stranded(i) {
			s.changed[offset+i] = true
		} else {
			seq.values, seq.lines = append(seq.values, v), append(seq.lines, offset+i)
		}
	}
	return seq
}

type search struct {
	a, b              sequence
	forward, backward []int // for each diagonal, the furthest position in a reached from that end
}

func (s *search) compare(box change) {
	a, b := s.a.values, s.b.values
	for {
		for box.a0 < box.a1 && box.b0 < box.b1 && a[box.a0] == b[box.b0] {
			box.a0, box.b0 = box.a0+1, box.b0+1
		}
		for box.a0 < box.a1 && box.b0 < box.b1 && a[box.a1-1] == b[box.b1-1] {
			box.a1, box.b1 = box.a1-1, box.b1-1
		}
		if box.a0 == box.a1 || box.b0 == box.b1 {
			s.a.mark(box.a0, box.a1)
			s.b.mark(box.b0, box.b1)
			return
		}
		i, j := s.split(box)
		s.compare(change{box.a0, i, box.b0, j})
		box.a0, box.b0 = i, j
	}
}

// A front is the range of diagonals, every second one, that a search from one end has reached.
type front struct{ low, high int }

// widen moves the front on by one edit, within the diagonals first to last, and fences it with the value never.
func (f *front) widen(reach []int, first, last, never int) {
	if f.low > first {
		f.low--
		reach[f.low-1] = never
	} else {
		f.low++
	}
	if f.high < last {
		f.high++
		reach[f.high+1] = never
	} else {
		f.high--
	}
}

func (f front) holds(k int) bool { return f.low <= k && k <= f.high }

// split finds a point in the middle of a short path through the box. Point (i, j) lies on diagonal i - j + shift.
func (s *search) split(box change) (int, int) {
	a, b, fwd, bwd := s.a.values, s.b.values, s.forward, s.backward
	shift := len(b) + 1
	first, last := box.a0-box.b1+shift, box.a1-box.b0+shift
	start, end := box.a0-box.b0+shift, box.a1-box.b1+shift
	odd := (start-end)&1 != 0
	down, up := front{start, start}, front{end, end}
	fwd[start], bwd[end] = box.a0, box.a1
	for range maxCost {
		down.widen(fwd, first, last, -1)
		for k := down.high; k >= down.low; k -= 2 {
			i := max(fwd[k-1]+1, fwd[k+1])
			j := i - k + shift
			for i < box.a1 && j < box.b1 && a[i] == b[j] {
				i, j = i+1, j+1
			}
			fwd[k] = i
			if odd && up.holds(k) && bwd[k] <= i {
				return i, j
			}
		}
		up.widen(bwd, first, last, math.MaxInt)
		for k := up.high; k >= up.low; k -= 2 {
			i := min(bwd[k-1], bwd[k+1]-1)
			j := i - k + shift
			for i > box.a0 && j > box.b0 && a[i-1] == b[j-1] {
				i, j = i-1, j-1
			}
			bwd[k] = i
			if !odd && down.holds(k) && i <= fwd[k] {
				return i, j
			}
		}
	}

	// The fronts did not meet: take the point that got furthest from its end.
	fi, fj, bi, bj := box.a0, box.b0, box.a1, box.b1
	for k := down.high; k >= down.low; k -= 2 {
		i := min(fwd[k], box.a1, box.b1+k-shift)
		if j := i - k + shift; i+j > fi+fj {
			fi, fj = i, j
		}
	}
	for k := up.high; k >= up.low; k -= 2 {
		i := max(bwd[k], box.a0, box.b0+k-shift)
		if j := i - k + shift; i+j < bi+bj {
			bi, bj = i, j
		}
	}
	if fi+fj-box.a0-box.b0 > box.a1+box.b1-bi-bj {
		return fi, fj
	}
	return bi, bj
}
