package decision

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// rowsPerTabRow is how tall the pane must be for each row that the tabs take.
const rowsPerTabRow = 10

// selected is the index of the decision that shows.
func (p *Pane) selected() int {
	for i := range p.page.at.Result.Decisions {
		if &p.page.at.Result.Decisions[i] == p.page.at.Decision {
			return i
		}
	}
	return 0
}

// tabs lists the hooks that listen to the event, each with its sign. In a short pane they share one row.
func (p *Pane) tabs() []styled.Line {
	if p.page.at.Decision == nil {
		return nil
	}
	all, selected := p.page.at.Result.Decisions, p.selected()
	hookSigns, names := make([]styled.Line, len(all)), make([]styled.Line, len(all))
	rows := []styled.Line{nil}
	for i := range all {
		role := themes.Muted
		if i == selected {
			role = themes.Badge
		}
		hookSigns[i] = styled.Join(styled.Space(1), signs.Sign(outcome.Of(&all[i])))
		if all[i].Disagreement != "" {
			hookSigns[i] = styled.Join(hookSigns[i], styled.Of(themes.Warning, signs.Disagrees))
		}
		names[i] = styled.Join(styled.Space(1), styled.Brief(role, all[i].Hook.Name), styled.Space(1))
		if last := rows[len(rows)-1]; len(last) > 0 && styled.Join(last, hookSigns[i], names[i]).Width() > p.width {
			rows = append(rows, nil)
		}
		rows[len(rows)-1] = styled.Join(rows[len(rows)-1], hookSigns[i], names[i])
	}
	if len(rows) <= max(p.height/rowsPerTabRow, 1) {
		return rows
	}
	return []styled.Line{squeeze(hookSigns, names, selected, p.width)}
}

// clickTab selects the hook whose name, or the sign before it, is at column x of a row of tabs.
func (p *Pane) clickTab(row styled.Line, x int) tea.Cmd {
	at, text, from := p.page.at, row.String(), 0
	for _, d := range at.Result.Decisions {
		name := " " + styled.Brief(themes.Plain, d.Hook.Name).String() + " "
		i := strings.Index(text[from:], name)
		if i < 0 {
			continue
		}
		from += i + len(name)
		if end := ansi.StringWidth(text[:from]); x < end && x >= end-ansi.StringWidth(name)-1 {
			return func() tea.Msg { return pane.SelectMsg{Event: at.Event.Position, Hook: d.Hook} }
		}
	}
	return nil
}

// squeeze gives names to the selected tab and to as many of its neighbours as fit. The rest show their sign alone.
func squeeze(tabs, names []styled.Line, selected, width int) styled.Line {
	room := width - styled.Join(tabs...).Width()
	for distance := range tabs {
		for side, i := range []int{selected + distance, selected - distance} {
			if i >= 0 && i < len(tabs) && (distance == 0 && side == 0 || distance > 0 && names[i].Width() <= room) {
				tabs[i], room = styled.Join(tabs[i], names[i]), room-names[i].Width()
			}
		}
	}
	if upTo := styled.Join(tabs[:selected+1]...); upTo.Width() > width && selected > 0 {
		return upTo.TruncateLeft(width)
	}
	return styled.Join(tabs...)
}
