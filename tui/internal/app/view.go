package app

import (
	"cmp"
	"fmt"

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
	screen.Draw(l.Header, m.status().header(l.Header.W))
	if m.ws.Session() == nil {
		m.progress.draw(screen, l.Body)
	} else {
		m.drawPanes(screen, l)
	}
	m.drawOverlays(screen, l)
	if remark := cmp.Or(m.typeahead.notice(), m.toast); remark != "" {
		screen.DrawUp(l.Footer, frame.Warning(remark, l.Footer.W)...)
	} else {
		screen.Draw(l.Footer, m.footer(l.Footer.W))
	}
	m.finder.bar.draw(screen, l)
	return screen
}

func (m *model) status() status { return status{m.ws, m.follower.on, shouldWords[m.marker.should()]} }

func (m *model) footer(width int) styled.Line {
	if m.top() != nil {
		return keymap.Footer(m.top().Keys().Bindings, width)
	}
	if line := m.finder.matchFooter(width); len(line) > 0 {
		return line
	}
	return keymap.Footer(m.bindings(), width)
}

func (w *window) drawPanes(screen frame.Screen, l frame.Layout) {
	for slot, area := range l.Panes {
		if !area.Empty() {
			focused := frame.Slot(slot) == w.screen.Focus && len(w.overlays) == 0
			content := w.panes[slot].View(focused)
			title := w.title(l, frame.Slot(slot), focused, max(area.W-content.Note.Width()-6, area.W*2/3))
			screen.Draw(area, frame.Box(title, content, area.W, area.H, focused)...)
		}
	}
}

func (w *window) drawOverlays(screen frame.Screen, l frame.Layout) {
	for _, overlay := range w.overlays {
		area := overlayArea(overlay, l)
		title := styled.Of(themes.TitleFocused, " "+overlay.Title()+" ")
		screen.Draw(area, frame.Box(title, overlay.View(true), area.W, area.H, true)...)
	}
}

// title names a pane, and as tabs the hidden panes that would take its place.
func (w *window) title(l frame.Layout, slot frame.Slot, focused bool, width int) styled.Line {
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
		name := styled.Brief(role, w.panes[other].Title()).TruncateLeft(max(width-title.Width()-6, 8))
		title = styled.Join(title, styled.Of(themes.Faint, fmt.Sprintf(" %d ", other+1)), name, styled.Space(1))
	}
	return title
}
