// Package diffview draws the change to one file, unified or side by side: highlighted, with real line numbers, the
// changed words emphasised and constructs marked. A diff is a pager's section, so only the rows in view cost anything.
package diffview

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hooktui/hooktui/internal/linediff"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/code"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const (
	contextLines   = 3
	twoNumbersFrom = 72 // the width from which the old and the new line number each have a column
)

// File is what to compare.
type File struct {
	Path          string // chooses the language
	Before, After string
	Marks         []Mark
	Flow          *code.Flow
	Fragment      bool // the texts are parts of a file, so their line numbers would mislead
	Whole         bool // there is no Before: list After as it is
}

// Diff is a compared file. It is not safe for concurrent use.
type Diff struct {
	Added, Removed int

	file      File
	old, new  *code.Text
	digits    int
	items     []item
	landmarks []int
}

// An item is a piece of a line, or else a note between lines.
type item struct {
	op       byte // ' ', '-' or '+'; '@' opens a hunk, and '\\' says that a line has no end
	old, new int  // line numbers, 0 for none
	piece    code.Piece
	change   *change
	heading  string
}

// New compares the two texts. Its cost grows with their size, so call it off the UI goroutine.
func New(f File) *Diff {
	d := &Diff{file: f, old: code.New(f.Before, f.Path), new: code.New(f.After, f.Path)}
	d.digits = max(len(strconv.Itoa(max(d.old.Lines(), d.new.Lines()))), 2)
	if f.Whole {
		for line := range d.new.Lines() {
			d.addLine(item{op: ' ', new: line + 1})
		}
		return d
	}
	context := contextLines
	if f.Fragment {
		context = max(d.old.Lines(), d.new.Lines())
	}
	for i, hunk := range linediff.Hunks(f.Before, f.After, context) {
		if i > 0 {
			d.landmarks = append(d.landmarks, len(d.items))
		}
		if name := heading(hunk); i > 0 || name != "" {
			d.items = append(d.items, item{op: '@', heading: name})
		}
		d.addHunk(hunk)
	}
	return d
}

// heading names the definition that a hunk's change is in. It is empty when that definition starts within the hunk,
// where git's heading would name the one before.
func heading(hunk linediff.Hunk) string {
	for _, line := range hunk.Lines {
		if first, _ := utf8.DecodeRuneInString(line.Text); unicode.IsLetter(first) {
			return ""
		} else if line.Op != ' ' {
			break
		}
	}
	return hunk.Heading
}

func (d *Diff) addHunk(hunk linediff.Hunk) {
	var current *change
	for _, line := range hunk.Lines {
		if line.Op == ' ' {
			current = nil
		} else if current == nil {
			current = &change{old: side{text: d.old}, new: side{text: d.new}}
		}
		switch line.Op {
		case '-':
			d.Removed++
			current.old.add(line.Old - 1)
		case '+':
			d.Added++
			current.new.add(line.New - 1)
		}
		d.addLine(item{op: line.Op, old: line.Old, new: line.New, change: current})
		if line.NoNewline && line.Op != ' ' && !d.file.Fragment {
			d.items = append(d.items, item{op: '\\', old: line.Old, new: line.New, change: current})
		}
	}
}

func (d *Diff) addLine(it item) {
	text, line := d.new, it.new
	if it.op == '-' {
		text, line = d.old, it.old
	}
	var one [1]code.Piece
	for _, it.piece = range text.AppendPieces(one[:0], line-1) {
		d.items = append(d.items, it)
	}
}

// FirstChange is the item of the first line that is added or removed, or 0.
func (d *Diff) FirstChange() int {
	return max(slices.IndexFunc(d.items, func(it item) bool { return it.change != nil }), 0)
}

// Ended gives a fragment a line end, so that its last line compares equal with the same line further up.
func Ended(fragment string) string {
	if fragment == "" || strings.HasSuffix(fragment, "\n") {
		return fragment
	}
	return fragment + "\n"
}

// Stat is the counts of added and removed lines, as "+3 −1".
func Stat(added, removed int) styled.Line {
	return styled.Join(styled.Of(themes.Added, fmt.Sprint("+", added)),
		styled.Of(themes.Removed, fmt.Sprint(" −", removed)))
}

// Len is the number of items.
func (d *Diff) Len() int { return len(d.items) }

// Landmarks are the hunks after the first.
func (d *Diff) Landmarks() []int { return d.landmarks }

// Rows draws an item.
func (d *Diff) Rows(i, width int) []styled.Line {
	it := d.items[i]
	numbers := d.gutter(it, it.new)
	switch {
	case width >= twoNumbersFrom && d.old.Lines() > 0 && !d.file.Fragment:
		numbers = styled.Join(d.column(it, it.old), numbers)
	case it.op == '-':
		numbers = d.gutter(it, it.old)
	}
	return d.draw(it, numbers, width, it.op != '-')
}

// draw puts an item after its line numbers, with its marks or without.
func (d *Diff) draw(it item, numbers styled.Line, width int, marked bool) []styled.Line {
	blank := styled.Space(numbers.Width())
	text, sign, back := d.new, styled.Space(1), themes.Plain
	switch it.op {
	case '@':
		label := styled.Join(styled.Of(themes.Faint, "⋯"),
			styled.Of(themes.Accent, strings.TrimRight(" "+it.heading, " \r")))
		return frame.Heading(styled.Join(styled.Space(blank.Width()-3), label), nil, width)
	case '\\':
		return []styled.Line{styled.Join(blank, styled.Of(themes.Faint, `\ no newline at the end`)).Truncate(width)}
	case '-':
		text, sign, back = d.old, styled.Of(themes.Removed, "−"), themes.RemovedLine
	case '+':
		sign, back = styled.Of(themes.Added, "+"), themes.AddedLine
	}
	mark, looks := styled.Space(1), []styled.Range(nil)
	if marked {
		mark, looks = d.marks(it)
	}
	room := width - blank.Width() - 3
	body := text.Draw(it.piece, it.change.words(it.op, it.piece.Line), looks)
	if it.op != ' ' && it.change.endsDiffer() && strings.HasSuffix(d.raw(it), "\r\n") &&
		it.piece.End == text.Start(it.piece.Line+1)-2 {
		body = styled.Join(body, styled.Of(themes.Warning, "\r"))
	}
	rows := d.file.Flow.Rows(body, room)
	for n, row := range rows {
		if n > 0 || it.piece.Start > text.Start(it.piece.Line) {
			numbers, sign, mark = blank, styled.Of(themes.Faint, "↪"), styled.Space(1)
		}
		rows[n] = styled.Join(numbers, styled.Join(sign, mark, styled.Space(1), row.Fit(room)).On(back)).Truncate(width)
	}
	return rows
}

// raw is an item's whole line with its line end.
func (d *Diff) raw(it item) string {
	if it.op == '-' {
		return d.file.Before[d.old.Start(it.piece.Line):d.old.Start(it.piece.Line+1)]
	}
	return d.file.After[d.new.Start(it.piece.Line):d.new.Start(it.piece.Line+1)]
}

// gutter is a line number between margins.
func (d *Diff) gutter(it item, n int) styled.Line {
	if d.file.Fragment {
		return styled.Space(1)
	}
	return styled.Join(d.column(it, n), styled.Space(1))
}

func (d *Diff) column(it item, n int) styled.Line {
	role := themes.Faint
	switch {
	case n == 0:
		return styled.Space(d.digits + 1)
	case it.op == '-':
		role = themes.Removed
	case it.op == '+':
		role = themes.Added
	}
	return styled.Of(role, fmt.Sprintf(" %*d", d.digits, n))
}
