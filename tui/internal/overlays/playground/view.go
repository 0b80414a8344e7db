package playground

import (
	"cmp"
	"fmt"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/diffview"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const (
	widest     = 160
	tallest    = 44
	besideFrom = 120 // the width from which the list stands beside the edit
	listRows   = 5   // the height of the list below the edit
)

// Title implements pane.Pane.
func (p *Playground) Title() string { return "Pattern playground" }

// Size implements pane.Overlay.
func (p *Playground) Size(width, height int) (w, h int) {
	return min(width, widest), min(height, tallest)
}

// Resize implements pane.Pane.
func (p *Playground) Resize(width, height int) {
	p.width, p.height = width, height
	body := p.arrange().body
	p.pager.Resize(body.W, body.H)
}

// An arrangement is the rows at the top, and the areas below them. The row above each area is its heading.
type arrangement struct {
	top        []styled.Line
	body, list frame.Rect
}

func (p *Playground) arrange() arrangement {
	label := styled.Join(styled.Of(themes.Key, fmt.Sprintf(" %s", cmp.Or(p.trial.reading, asPattern))),
		styled.Of(themes.Faint, " › "))
	top := []styled.Line{styled.Join(label, p.field.View(p.width-label.Width()-1))}
	top = append(top, styled.Hang(styled.Space(1), p.finding.answer, p.width-1)...)
	if hint := p.finding.hint; hint != "" {
		top = append(top,
			styled.Hang(styled.Of(themes.Warning, " Hint: "), styled.Of(themes.Plain, hint), p.width-1)...)
	}
	if len(top) < 3 && p.height > 14 {
		top = append(top, nil) // so that a short hint moves nothing
	}
	top = top[:min(len(top), max(p.height/2, 2))]
	y := len(top) + 1
	rest := max(p.height-y, 0)
	if p.width >= besideFrom {
		w := p.width * 3 / 5
		return arrangement{top, frame.Rect{Y: y, W: w, H: rest},
			frame.Rect{X: w + 1, Y: y, W: p.width - w - 1, H: rest}}
	}
	rows := min(max(listRows, rest/4), rest/3)
	return arrangement{top, frame.Rect{Y: y, W: p.width, H: max(rest-rows-1, 0)},
		frame.Rect{Y: y + rest - rows, W: p.width, H: rows}}
}

// View implements pane.Pane.
func (p *Playground) View(bool) frame.Content {
	a, text := p.arrange(), p.pager.View()
	screen := make(frame.Screen, max(p.height, len(a.top)+1))
	copy(screen, a.top)
	part := func(area frame.Rect, left, right styled.Line, lines []styled.Line) {
		heading := frame.Heading(left.Truncate(area.W-4), right, area.W)[0]
		screen.Draw(frame.Rect{X: area.X, Y: area.Y - 1, W: area.W, H: area.H + 1},
			append([]styled.Line{heading}, lines...)...)
	}
	left, right := p.editHeading(text.Scroll)
	part(a.body, left.TruncateLeft(max(a.body.W-right.Width()-6, a.body.W/2)), right, text.Lines)
	left, right = p.listHeading()
	part(a.list, left, right, p.list(a.list))
	return frame.Content{Lines: screen, Note: p.source(), Legend: p.finding.legend}
}

// source says whose query this began as, and whether its keep is in force.
func (p *Playground) source() styled.Line {
	if p.hook == nil {
		return nil
	}
	note := styled.Of(themes.Warning, p.note)
	if p.useKeep {
		note = styled.Of(themes.Warning, "with its keep")
	} else if p.keep != nil {
		note = styled.Of(themes.Muted, "without its keep")
	}
	name := styled.Brief(themes.Muted, "from "+p.hook.Name).Truncate(max(p.width-note.Width()-28, 8))
	return styled.List(name, note)
}

func name(ev *sessions.Event) string { return cmp.Or(ev.Label(), ev.Path()) }

func (p *Playground) editHeading(scroll frame.Scroll) (left, right styled.Line) {
	ev := p.finding.event
	if ev == nil {
		return nil, nil
	}
	what := astdiff.LangOf(ev.Path()).Name()
	if p.asTree {
		what += " syntax tree"
	}
	right = styled.Of(themes.Muted, what)
	if scroll.First > 0 || scroll.End < scroll.Total {
		right = styled.List(right,
			styled.Of(themes.Faint, fmt.Sprintf("%d–%d of %d", scroll.First+1, scroll.End, scroll.Total)))
	}
	return styled.List(styled.Brief(themes.Strong, fmt.Sprintf("event %s %s", ev.ID(), ev.Tool)),
		styled.Brief(themes.Key, name(ev))), right
}

func (p *Playground) listHeading() (left, right styled.Line) {
	t := p.tally
	if p.waiting || p.trial.introduced.Query == nil {
		return styled.Of(themes.Strong, "The session's edits"), nil
	}
	noun := "edits"
	if t.total == 1 {
		noun = "edit"
	}
	left = styled.Of(themes.Strong, fmt.Sprintf("Introduced by %d of %d %s", len(t.hits), t.total, noun))
	if t.done < t.total {
		right = styled.Of(themes.Accent, fmt.Sprintf("searching %d%%", 100*t.done/t.total))
	} else if t.undecided > 0 {
		right = styled.Of(themes.Unknown, fmt.Sprintf("%d unknown", t.undecided))
	}
	return left, right
}

func (p *Playground) list(area frame.Rect) (rows []styled.Line) {
	hits := p.tally.hits
	first := max(min(p.cursor-area.H/2, len(hits)-area.H), 0)
	for i := first; i < min(first+area.H, len(hits)); i++ {
		h, pointer := hits[i], " "
		if h.event == p.finding.event {
			pointer = "▸"
		}
		row := styled.Join(styled.Of(themes.Key, pointer), styled.Of(themes.Muted, fmt.Sprintf("%5s ", h.event.ID())),
			styled.Brief(themes.Plain, name(h.event)).TruncateLeft(area.W/3).Fit(area.W/3), styled.Space(1),
			diffview.Introduced.Sign(), styled.Of(themes.Muted, fmt.Sprintf("%-2d ", h.count)),
			styled.Of(themes.Plain, h.first)).Fit(area.W)
		if i == p.cursor {
			row = row.On(themes.Selected)
		}
		rows = append(rows, row)
	}
	if t := p.tally; t.undecided > 0 {
		rows = append(rows,
			styled.Hang(styled.Of(themes.Unknown, " ? "), styled.Brief(themes.Muted, t.why), area.W-1)...)
	}
	return rows
}
