package linediff

import "cmp"

// A run is the changed lines [start, end) of a side between two unchanged ones. It may be empty, so the runs of the
// two sides pair up one to one.
type run struct {
	*side
	start, end int
}

func (r *run) absorb() {
	for r.isChanged(r.start - 1) {
		r.start--
	}
	for r.isChanged(r.end) {
		r.end++
	}
}

func (r *run) next()     { r.start, r.end = r.end+1, r.end+1; r.absorb() }
func (r *run) previous() { r.start, r.end = r.start-1, r.start-1; r.absorb() }

// up moves the run by one line if that leaves the text the same, and keeps its partner in step.
func (r *run) up(partner *run) bool {
	if r.start == 0 || r.lines[r.start-1] != r.lines[r.end-1] {
		return false
	}
	r.start, r.end = r.start-1, r.end-1
	r.changed[r.start], r.changed[r.end] = true, false
	r.absorb()
	partner.previous()
	return true
}

func (r *run) down(partner *run) bool {
	if r.end == len(r.lines) || r.lines[r.start] != r.lines[r.end] {
		return false
	}
	r.changed[r.start], r.changed[r.end] = false, true
	r.start, r.end = r.start+1, r.end+1
	r.absorb()
	partner.next()
	return true
}

// slide moves each run of s that could stand in several places to where git puts it: joined with its neighbours,
// opposite a change of the other side, or else where the indentation suggests that a block begins.
func slide(s, other *side) {
	r, partner := run{side: s}, run{side: other}
	r.absorb()
	partner.absorb()
	for {
		if r.end > r.start {
			r.settle(&partner)
		}
		if r.end == len(r.lines) {
			return
		}
		r.next()
		partner.next()
	}
}

func (r *run) settle(partner *run) {
	var size, highest, opposite int // the last two are values of r.end
	for size != r.end-r.start {
		size = r.end - r.start
		for r.up(partner) {
		}
		highest, opposite = r.end, 0
		for moved := true; moved; moved = r.down(partner) {
			if partner.end > partner.start {
				opposite = r.end
			}
		}
	}
	target := opposite
	if target == 0 && highest < r.end {
		var best score
		for end := max(highest, r.end-size-1, r.end-maxSlide); end <= r.end; end++ {
			above, below := scoreCut(r.lines, end-size), scoreCut(r.lines, end)
			s := score{above.indent + below.indent, above.penalty + below.penalty}
			if target == 0 || 60*cmp.Compare(s.indent, best.indent)+s.penalty <= best.penalty {
				target, best = end, s
			}
		}
	}
	for target > 0 && r.end > target && r.up(partner) {
	}
}

// The limits, and the weights in scoreCut, are those of git's indent heuristic.
const (
	maxSlide  = 100
	maxBlanks = 20
	maxIndent = 200
	blank     = -1 // the indent of a blank line, and of what lies beyond the text
)

// A score rates a place for the edge of a run. Lower is better.
type score struct{ indent, penalty int }

// scoreCut rates the gap above line i.
func scoreCut(lines []string, i int) score {
	blanksAbove, above := nearestIndent(lines, i-1, -1)
	blanksAfter, after := nearestIndent(lines, i+1, +1)
	indent, blanksBelow, penalty := blank, 0, 0
	if i == 0 {
		penalty++
	}
	if i < len(lines) {
		indent = indentOf(lines[i])
	} else {
		penalty += 21
	}
	if indent == blank {
		indent, blanksBelow = after, blanksAfter+1
	}
	blanks := blanksAbove + blanksBelow
	penalty += 6*blanksBelow - 30*blanks

	var tight, spaced int // without and with blank lines at the gap
	switch {
	case indent == blank || above == blank || indent == above:
	case indent > above:
		tight, spaced = -4, 10
	case after > indent:
		tight, spaced = 24, 17
	default:
		tight, spaced = 23, 17
	}
	if blanks > 0 {
		return score{indent, penalty + spaced}
	}
	return score{indent, penalty + tight}
}

// nearestIndent walks from line i to the first that is not blank.
func nearestIndent(lines []string, i, step int) (blanks, indent int) {
	for ; i >= 0 && i < len(lines); i += step {
		if indent := indentOf(lines[i]); indent != blank {
			return blanks, indent
		}
		blanks++
		if blanks == maxBlanks {
			return blanks, 0
		}
	}
	return blanks, blank
}

func indentOf(line string) int {
	width := 0
	for i := 0; i < len(line); i++ {
		switch line[i] {
		case ' ':
			width++
		case '\t':
			width += 8 - width%8
		case '\r', '\n':
		default:
			return width
		}
		if width >= maxIndent {
			return maxIndent
		}
	}
	return blank
}
