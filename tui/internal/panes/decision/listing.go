package decision

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/code"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const (
	besideFrom   = 76     // the width from which a line's steps stand beside it, and no longer under it
	stepsPerLine = 8      // how many of a line's steps show; a loop may have thousands
	longStep     = 100    // the bytes of a step from which it loses its middle, as one that holds the payload does
	openStep     = 10_000 // the characters that show of a step with its middle
)

// addListings adds each traced shell text, with what ran at each of its lines.
func (p *page) addListings(all []settings.Listing) {
	last := 0
	for _, l := range all {
		last = max(last, l.Steps[len(l.Steps)-1].Number)
	}
	for _, l := range all {
		note := styled.Of(themes.Muted, "in running order · ▶ last")
		if slices.ContainsFunc(l.Steps, isLong) && !p.look.steps {
			note = styled.Join(note, hint(stepsKey, "opens …"))
		}
		p.heading("Trace of "+cmp.Or(l.Name, "the command"), note)
		t := &tracedText{text: code.New(l.Source, "script.sh"), steps: map[int][]settings.TraceStep{}, last: last}
		t.whole = p.look.steps
		for _, step := range l.Steps {
			line := min(max(step.Line, 1), t.Len()) - 1
			t.steps[line] = append(t.steps[line], step)
			p.lines = append(p.lines, fmt.Sprintf("%s:%d: %s", l.Name, step.Line, step.Text))
		}
		p.Add(t)
	}
	if len(all) == 0 || len(all) == 1 && all[0].Name == "" && len(all[0].Steps) == 1 {
		p.paragraph(styled.Of(themes.Muted, "Only shell is traced, so the trace ends where another program starts."))
	}
}

// A tracedText is a pager's section with an item for each line of a script. Lines at which nothing ran are faint.
type tracedText struct {
	text  *code.Text
	steps map[int][]settings.TraceStep // by line, from 0
	last  int                          // the number of the run's last step
	whole bool                         // long steps keep their middle
}

func (t *tracedText) Len() int { return max(t.text.Lines(), 1) }

func (t *tracedText) Rows(line, width int) []styled.Line {
	lead, source := styled.Of(themes.Faint, fmt.Sprintf(" %3d ", line+1)), t.source(line)
	if width < besideFrom {
		return append(styled.Hang(lead, source, width-1), t.ran(line, styled.Space(lead.Width()), width-1)...)
	}
	half := width / 2
	left, right := styled.Hang(lead, source, half), t.ran(line, nil, width-half-3)
	rows := make([]styled.Line, max(len(left), len(right)))
	copy(rows, left)
	for i := range rows {
		rows[i] = styled.Join(rows[i].Fit(half), styled.Of(themes.Border, " │"))
		if i < len(right) {
			rows[i] = styled.Join(rows[i], right[i])
		}
	}
	return rows
}

func (t *tracedText) source(line int) styled.Line {
	if line >= t.text.Lines() {
		return nil
	}
	if len(t.steps[line]) == 0 {
		return styled.Of(themes.Faint, t.text.Line(line))
	}
	return t.text.Draw(t.text.AppendPieces(nil, line)[0])
}

// ran draws a line's steps. Of many, it draws the first few and the last.
func (t *tracedText) ran(line int, margin styled.Line, width int) (rows []styled.Line) {
	steps := t.steps[line]
	for i, step := range steps {
		if i == stepsPerLine-1 && len(steps) > stepsPerLine {
			more := "     ··· " + display.Count(len(steps)-stepsPerLine, "more step")
			rows = append(rows, styled.Join(margin, styled.Of(themes.Muted, more)))
		}
		if i >= stepsPerLine-1 && i < len(steps)-1 {
			continue
		}
		sign := " "
		if step.Number == t.last {
			sign = "▶"
		}
		lead := styled.Join(margin, styled.Of(themes.Accent, fmt.Sprintf("%s%3d ", sign, step.Number)))
		if isLong(step) && !t.whole {
			rows = append(rows, styled.Join(lead, withoutMiddle(step.Text, width-lead.Width())))
		} else {
			rows = append(rows, styled.Hang(lead, oneLine(step.Text, openStep), width)...)
		}
	}
	return rows
}

func isLong(step settings.TraceStep) bool { return len(step.Text) > longStep }

func oneLine(text string, most int) styled.Line {
	return styled.Of(themes.Plain, display.Brief(strings.ReplaceAll(text, "\n", "↵"), most))
}

// withoutMiddle fits a step in width, as in `[[ {"session_id… == *--force* ]]`.
func withoutMiddle(text string, width int) styled.Line {
	if most := 8 * max(width, 1); len(text) > 2*most { // a payload may have megabytes
		text = strings.ToValidUTF8(text[:most]+text[len(text)-most:], "")
	}
	line := oneLine(text, len(text))
	if line.Width() <= width {
		return line
	}
	head := line.Truncate(width / 2)
	tail := strings.TrimPrefix(line.TruncateLeft(width-head.Width()+1).String(), "…")
	return styled.Join(head, styled.Of(themes.Plain, tail))
}
