package app

import (
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

func (m *model) View() string {
	if !m.mouse.merged {
		m.mouse.frame = m.painter.Paint(m.draw())
	}
	return m.mouse.frame
}

func (m *model) draw() frame.Screen {
	l := frame.Arrange(m.screen)
	screen := make(frame.Screen, max(m.screen.Height, 0))
	screen.Draw(l.Header, m.header(l.Header.W))
	if m.session == nil {
		m.drawProgress(screen, l.Body)
	}
	for slot, area := range l.Panes {
		if m.session != nil && !area.Empty() {
			focused := frame.Slot(slot) == m.screen.Focus && len(m.overlays) == 0
			content := m.panes[slot].View(focused)
			title := m.title(l, frame.Slot(slot), focused, max(area.W-content.Note.Width()-6, area.W*2/3))
			screen.Draw(area, frame.Box(title, content, area.W, area.H, focused)...)
		}
	}
	for _, overlay := range m.overlays {
		area := overlayArea(overlay, l)
		title := styled.Of(themes.TitleFocused, " "+overlay.Title()+" ")
		screen.Draw(area, frame.Box(title, overlay.View(true), area.W, area.H, true)...)
	}
	screen.Draw(l.Footer, m.footer(l.Footer.W))
	m.finding.query.draw(screen, l)
	return screen
}

// title names a pane, and as tabs the hidden panes that would take its place.
func (m *model) title(l frame.Layout, slot frame.Slot, focused bool, width int) styled.Line {
	var title styled.Line
	for other := range frame.Slots {
		role := themes.Strong
		switch {
		case other != slot && (!l.Panes[other].Empty() || slot == frame.Events && l.Panes[slot] != l.Body):
			continue
		case other != slot:
			role = themes.Faint
		case focused:
			role = themes.TitleFocused
		}
		name := styled.Brief(role, m.panes[other].Title()).TruncateLeft(max(width-title.Width()-6, 8))
		title = styled.Join(title, styled.Of(themes.Faint, fmt.Sprintf(" %d ", other+1)), name, styled.Space(1))
	}
	return title
}

func (m *model) footer(width int) styled.Line {
	switch {
	case m.toast != "":
		return styled.Join(styled.Space(1), styled.Brief(themes.Warning, m.toast))
	case len(m.overlays) > 0:
		return keymap.Footer(m.overlays[len(m.overlays)-1].Keys().Bindings, width)
	}
	if line := m.matchFooter(width); len(line) > 0 {
		return line
	}
	return keymap.Footer(m.bindings(), width)
}

func (m *model) drawProgress(screen frame.Screen, body frame.Rect) {
	area := body.Centre(40, 2)
	p := m.progress
	amount, bar := fmt.Sprintf("%d MB", p.done>>20), styled.Line(nil)
	if p.total > 0 {
		filled := area.W * int(p.percent()) / 100
		amount = fmt.Sprintf("%d%%", p.percent())
		bar = styled.Join(styled.Of(themes.Accent, strings.Repeat("━", filled)), frame.Rule(themes.Border, area.W-filled))
	} else if p.done == 0 {
		amount = ""
	}
	screen.Draw(area, styled.Spread(styled.Of(themes.Plain, "Reading the transcript…"), styled.Of(themes.Muted, amount), area.W), bar)
}
