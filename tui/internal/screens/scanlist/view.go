package scanlist

import (
	"path/filepath"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/funnel"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// View implements [tea.Model].
func (l *List) View() string { return l.painter.Paint(l.draw()) }

func (l *List) layout() frame.Layout {
	return frame.Arrange(frame.State{Width: l.width, Height: l.height})
}

func (l *List) room() int { return max(l.layout().Body.Inner().H, 1) }

// shown says which lines there are, and which has the cursor.
func (l *List) shown() (p *position, total, selected int) {
	switch {
	case l.sessions != nil:
		return l.sessions, len(l.row().Places), l.sessions.cursor
	case len(l.targets) == 0:
		return &l.funnels, len(l.rows), -1
	}
	return &l.funnels, len(l.rows), l.targets[l.funnels.cursor]
}

// reveal scrolls to the cursor, and to as much of the rest of its funnel as fits.
func (l *List) reveal() {
	p, total, selected := l.shown()
	end := selected + 1
	for l.sessions == nil && end < total && l.row().Funnel != nil && l.rows[end].Funnel == l.row().Funnel {
		end++
	}
	p.top = max(min(max(p.top, end-l.room()), selected-1), selected+1-l.room()) // the line above may be its title
}

func (l *List) draw() frame.Screen {
	at := l.layout()
	screen := make(frame.Screen, max(l.height, 0))
	screen.Draw(at.Header, styled.Join(styled.Of(themes.Badge, " hooktui "), styled.Space(1), funnel.Summary(l.totals)))
	title := styled.Of(themes.TitleFocused, " Scan ")
	if !at.Body.Empty() {
		if l.sessions != nil {
			title = styled.Brief(themes.TitleFocused, l.row().Label)
			title = styled.Join(styled.Space(1), title, styled.Space(1))
		}
		screen.Draw(at.Body, frame.Box(title, l.content(at.Body.Inner().W), at.Body.W, at.Body.H, true)...)
	}
	if l.Problem != nil {
		screen.DrawUp(at.Footer, frame.Warning(l.Problem.Error(), at.Footer.W)...)
	} else {
		screen.Draw(at.Footer, keymap.Footer(l.bindings(), at.Footer.W))
	}
	return screen
}

func (l *List) content(width int) (c frame.Content) {
	p, total, selected := l.shown()
	p.top = max(min(p.top, total-l.room()), 0)
	end := min(p.top+l.room(), total)
	var rows []funnel.Row
	for i := p.top; i < end; i++ {
		if l.sessions != nil {
			rows = append(rows, funnel.Row{Line: placeLine(l.place(i), width-2)})
		} else {
			rows = append(rows, l.rows[i])
		}
	}
	c.Lines = funnel.Window(rows, selected-p.top, width)
	if selected >= 0 {
		c.Count = styled.Of(themes.Muted, "in "+display.Count(len(l.row().Places), "session"))
		c.Legend = l.row().Details().Truncate(width - c.Count.Width() - 7)
	}
	c.Scroll = frame.Scroll{First: p.top, End: end, Total: total}
	return c
}

func placeLine(p history.Place, width int) styled.Line {
	count := styled.Of(themes.Strong, display.Count(len(p.Events), "event")).Fit(14)
	file := styled.Brief(themes.Muted, filepath.Base(p.Path)).Truncate(width / 3)
	return styled.Spread(styled.Join(styled.Space(1), count, styled.Brief(themes.Plain, p.Title)),
		styled.Join(styled.Space(2), file), width)
}
