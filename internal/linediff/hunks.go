// Package linediff compares two texts line by line, and reports the hunks and the patch that plain git diff would.
package linediff

import "strings"

// A Hunk is a run of changed lines with their context. Its numbers are those of git's "@@" line: counted from 1, and
// for a side with no lines, the line before the hunk.
type Hunk struct {
	OldStart, OldLines, NewStart, NewLines int
	Heading                                string // the nearest line above that looks like the start of a definition
	Lines                                  []Line
}

// A Line is one row of a hunk.
type Line struct {
	Op        byte   // ' ', '-' or '+'
	Text      string // without its "\n"; a "\r" before that stays
	Old, New  int    // line numbers from 1; 0 on the side that lacks the line
	NoNewline bool   // it is the last of its text, which does not end in "\n"
}

// Hunks compares two texts and keeps context unchanged lines around each change. Its cost is linear in their size.
func Hunks(before, after string, context int) []Hunk {
	if before == after {
		return nil
	}
	a, b := newSide(before), newSide(after)
	context = min(max(context, 0), len(a.lines)+len(b.lines))
	markChanges(a, b)
	slide(a, b)
	slide(b, a)

	var hunks []Hunk
	heading, searched := "", 0
	for changes := changesOf(a, b); len(changes) > 0; {
		n := 1
		for n < len(changes) && changes[n].a0-changes[n-1].a1 <= 2*context {
			n++
		}
		top := max(changes[0].a0-context, 0)
		if h := headingIn(a.lines[searched:top]); h != "" {
			heading = h
		}
		searched = top
		hunk := newHunk(a.lines, b.lines, changes[:n], context)
		hunk.Heading = heading
		hunks, changes = append(hunks, hunk), changes[n:]
	}
	return hunks
}

// A side is one of the two texts.
type side struct {
	lines   []string // with their line ends
	changed []bool
}

func newSide(text string) *side {
	lines := strings.SplitAfter(text, "\n")
	if last := len(lines) - 1; lines[last] == "" {
		lines = lines[:last]
	}
	return &side{lines, make([]bool, len(lines))}
}

func (s *side) isChanged(i int) bool { return i >= 0 && i < len(s.changed) && s.changed[i] }

// A change replaces the old lines [a0, a1) by the new lines [b0, b1).
type change struct{ a0, a1, b0, b1 int }

func changesOf(a, b *side) []change {
	var changes []change
	for i, j := 0, 0; i < len(a.lines) || j < len(b.lines); i, j = i+1, j+1 {
		i0, j0 := i, j
		for a.isChanged(i) {
			i++
		}
		for b.isChanged(j) {
			j++
		}
		if i > i0 || j > j0 {
			changes = append(changes, change{i0, i, j0, j})
		}
	}
	return changes
}

func newHunk(a, b []string, changes []change, context int) Hunk {
	first, last := changes[0], changes[len(changes)-1]
	lead, trail := min(context, first.a0), min(context, len(a)-last.a1)
	i, j := first.a0-lead, first.b0-lead
	h := Hunk{OldLines: last.a1 + trail - i, NewLines: last.b1 + trail - j}
	h.OldStart, h.NewStart = i+min(h.OldLines, 1), j+min(h.NewLines, 1)
	h.Lines = make([]Line, 0, max(h.OldLines, h.NewLines))
	add := func(op byte, line string, old, new int) {
		text, ended := strings.CutSuffix(line, "\n")
		h.Lines = append(h.Lines, Line{Op: op, Text: text, Old: old, New: new, NoNewline: !ended})
	}
	keepUntil := func(end int) {
		for ; i < end; i, j = i+1, j+1 {
			add(' ', a[i], i+1, j+1)
		}
	}
	for _, c := range changes {
		keepUntil(c.a0)
		for ; i < c.a1; i++ {
			add('-', a[i], i+1, 0)
		}
		for ; j < c.b1; j++ {
			add('+', b[j], 0, j+1)
		}
	}
	keepUntil(last.a1 + trail)
	return h
}

// headingIn applies git's default rule: the last line that starts with an ASCII letter, "_" or "$", cut at 80 bytes.
func headingIn(lines []string) string {
	for i := len(lines) - 1; i >= 0; i-- {
		line := lines[i]
		if c := line[0]; c == '_' || c == '$' || c|0x20 >= 'a' && c|0x20 <= 'z' {
			return strings.ToValidUTF8(strings.TrimRight(line[:min(len(line), 80)], " \t\r\n"), "")
		}
	}
	return ""
}
