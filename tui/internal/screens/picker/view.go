package picker

import (
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const matchRole = themes.Key

func (m *model) View() string { return m.painter.Paint(m.draw()) }

// room is how many sessions fit below the filter.
func (m *model) room() int { return max(m.layout().Body.Inner().H-2, 1) }

func (m *model) layout() frame.Layout {
	return frame.Arrange(frame.State{Width: m.width, Height: m.height})
}

func (m *model) draw() frame.Screen {
	l := m.layout()
	scope := styled.Of(themes.Strong, m.config.Project).TruncateLeft(l.Header.W - 11)
	if m.all {
		scope = styled.Of(themes.Strong, "all projects")
	}
	screen := make(frame.Screen, max(m.height, 0))
	screen.Draw(l.Header, styled.Join(styled.Of(themes.Badge, " hooktui "), styled.Space(1), scope))
	if !l.Body.Empty() {
		screen.Draw(l.Body, frame.Box(styled.Of(themes.TitleFocused, " Sessions "), m.content(l.Body.Inner().W),
			l.Body.W, l.Body.H, true)...)
	}
	screen.Draw(l.Footer, keymap.Footer(m.bindings(), l.Footer.W))
	return screen
}

func (m *model) content(width int) (c frame.Content) {
	l := m.listings[m.all]
	if m.empty() {
		return frame.Content{Lines: m.nothing(l.err, width)}
	}
	c.Lines = []styled.Line{
		styled.Join(styled.Of(themes.Key, " > "), m.query.View(width-4)), frame.Rule(themes.Border, width),
	}
	switch {
	case l == nil:
		c.Lines = append(c.Lines, styled.Of(themes.Muted, "   Looking for sessions…"))
		return c
	case len(m.matches) == 0:
		const advice = "   No session matches. Try fewer letters, or ctrl+u to list all."
		c.Lines = append(c.Lines, styled.Of(themes.Muted, advice))
	}
	m.top = max(min(max(m.top, m.cursor+1-m.room()), m.cursor, len(m.matches)-m.room()), 0)
	end, folderWidth := min(m.top+m.room(), len(m.matches)), min(folderWidth(l), width/5)
	mixed := slices.ContainsFunc(l.rows, func(r row) bool { return r.entry.Client != l.rows[0].entry.Client })
	for i := m.top; i < end; i++ {
		c.Lines = append(c.Lines, m.matches[i].draw(width, folderWidth, mixed, i == m.cursor))
	}
	c.Count = styled.Of(themes.Muted, display.Thousands(len(m.matches))+" of "+display.Thousands(len(l.rows)))
	c.Scroll = frame.Scroll{First: m.top, End: end, Total: len(m.matches)}
	return c
}

// folderWidth is 0 when the folders would only repeat the project's.
func folderWidth(l *listing) (width int) {
	differ := l.all
	for _, r := range l.rows {
		width, differ = max(width, len(r.Folder)), differ || r.Folder != l.rows[0].Folder
	}
	if !differ {
		return 0
	}
	return width
}

func (m match) draw(width, folderWidth int, mixed, selected bool) styled.Line {
	lead, title := styled.Space(3), themes.Plain
	if selected {
		lead, title = styled.Of(themes.Accent, " ▸ "), themes.Strong
	}
	facts := styled.Of(themes.Muted, fmt.Sprintf(" %8s %8s ", m.Age, m.Size))
	idWidth := max(len(m.ID), shortID)
	if mixed {
		facts, idWidth = styled.Join(styled.Of(themes.Muted, fmt.Sprintf("  %-6s", m.entry.Client)), facts), timedID
	}
	if width >= 60 && folderWidth > 0 {
		facts = styled.Join(styled.Space(2), marked(themes.Muted, m.Folder, m.folder).Fit(folderWidth), facts)
	}
	if width >= 100 || m.id != nil {
		facts = styled.Join(facts, styled.Space(1), marked(themes.Faint, m.ID, m.id).Fit(idWidth+1))
	}
	line := styled.Spread(styled.Join(lead, marked(title, m.Title, m.title)), facts, width)
	if selected {
		return line.On(themes.Selected)
	}
	return line
}

// nothing says where no session was found, and what else there is to do.
func (m *model) nothing(err error, width int) (lines []styled.Line) {
	say := func(parts ...styled.Line) {
		lines = append(lines, styled.Hang(styled.Space(2), styled.Join(parts...), width-1)...)
	}
	offer := func(key, text string) { say(styled.Of(themes.Key, key).Fit(7), styled.Of(themes.Plain, text)) }
	say()
	if m.all {
		say(styled.Of(themes.Strong, "No sessions in any project."))
	} else {
		say(styled.Of(themes.Strong, "No sessions of "+m.config.Project+" or its worktrees."))
	}
	say(styled.Of(themes.Muted, "Looked in "+m.config.Store.Dir()))
	if err != nil {
		say(styled.Of(themes.Warning, err.Error()))
	}
	say()
	offer("enter", "try the demo: a recorded session with everyday shell scripts as hooks")
	if !m.all {
		offer("tab", "look in all projects")
	}
	say()
	say(styled.Of(themes.Muted,
		"CLAUDE_CONFIG_DIR and CODEX_HOME move the search. `hooktui replay FILE` opens any transcript."))
	return lines
}
