// Package diffview draws the change to one file as a unified diff: highlighted, with real line numbers, the changed
// words emphasised and constructs marked. A diff is a pager's section, so only the rows in view cost anything.
package diffview

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hooktui/hooktui/internal/linediff"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/code"
	"github.com/hooktui/hooktui/tui/internal/frame"
	"github.com/hooktui/hooktui/tui/internal/styled"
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
	Fragment      bool // the texts are parts of a file, so their line numbers would mislead
	Whole         bool // there is no Before: list After as it is
}

// Mark points out the bytes of After from Start up to End. Of marks on one line, the lowest kind shows in the gutter.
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
)

// Sign is the kind's symbol.
func (k Kind) Sign() styled.Line {
	return [...]styled.Line{styled.Of(themes.Introduced, "◆"), styled.Of(themes.Muted, "⊘"), styled.Of(themes.Muted, "◇")}[k]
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
			d.items = append(d.items, item{op: '\\'})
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

// Stat is the counts of added and removed lines, as "+3 −1".
func Stat(added, removed int) styled.Line {
	return styled.Join(styled.Of(themes.Added, fmt.Sprint("+", added)), styled.Of(themes.Removed, fmt.Sprint(" −", removed)))
}

// Len is the number of items.
func (d *Diff) Len() int { return len(d.items) }

// Landmarks are the hunks after the first.
func (d *Diff) Landmarks() []int { return d.landmarks }

// Rows draws an item, wrapped to the width.
func (d *Diff) Rows(i, width int) []styled.Line {
	it := d.items[i]
	blank := styled.Space(d.numbers(item{}, width).Width())
	text, sign, back := d.new, styled.Space(1), themes.Plain
	switch it.op {
	case '@':
		label := styled.Join(styled.Of(themes.Faint, "⋯"), styled.Of(themes.Accent, strings.TrimRight(" "+it.heading, " \r")))
		return frame.Heading(styled.Join(styled.Space(blank.Width()-3), label), nil, width)
	case '\\':
		return []styled.Line{styled.Join(blank, styled.Of(themes.Faint, `\ no newline at the end`)).Truncate(width)}
	case '-':
		text, sign, back = d.old, styled.Of(themes.Removed, "−"), themes.RemovedLine
	case '+':
		sign, back = styled.Of(themes.Added, "+"), themes.AddedLine
	}
	mark, underlined := d.marks(it)
	numbers := d.numbers(it, width)
	room := width - blank.Width() - 3
	body := text.Draw(it.piece, it.change.words(it.op, it.piece.Line), underlined)
	if it.op != ' ' && it.change.endsDiffer() && strings.HasSuffix(d.raw(it), "\r\n") && it.piece.End == text.Start(it.piece.Line+1)-2 {
		body = styled.Join(body, styled.Of(themes.Warning, "\r"))
	}
	rows := body.Wrap(room)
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

func (d *Diff) numbers(it item, width int) styled.Line {
	column := func(n int) styled.Line {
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
	switch {
	case d.file.Fragment:
		return styled.Space(1)
	case width >= twoNumbersFrom && d.old.Lines() > 0:
		return styled.Join(column(it.old), column(it.new), styled.Space(1))
	case it.op == '-':
		return styled.Join(column(it.old), styled.Space(1))
	}
	return styled.Join(column(it.new), styled.Space(1))
}

// marks is the gutter's sign for an item, and the introduced code to underline.
func (d *Diff) marks(it item) (sign styled.Line, underlined []styled.Range) {
	sign = styled.Space(1)
	if it.op == '-' {
		return sign, nil
	}
	line := d.new.Line(it.piece.Line)
	start := d.new.Start(it.piece.Line)
	indent := len(line) - len(strings.TrimLeft(line, " \t"))
	lowest := Existing
	for _, m := range d.file.Marks {
		if m.End <= start || m.Start > start+len(line) {
			continue
		}
		lowest = min(lowest, m.Kind)
		sign = lowest.Sign()
		if m.Kind == Introduced {
			underlined = append(underlined, styled.Range{Start: max(m.Start, start+indent), End: m.End, Role: themes.IntroducedCode})
		}
	}
	return sign, underlined
}
