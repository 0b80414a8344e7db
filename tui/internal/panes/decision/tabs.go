package decision

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const (
	rowsPerTabRow = 10 // how tall the pane must be for each row that the tabs take
	mostTabs      = 5  // of the hooks that matched; past that, the least notable are counted
)

// selected is the index of the decision that shows.
func (p *Pane) selected() int {
	for i := range p.page.at.Result.Decisions {
		if &p.page.at.Result.Decisions[i] == p.page.at.Decision {
			return i
		}
	}
	return 0
}

// tabs lists the hooks that matched the event, each with its sign, and then counts the others. In a short pane they
// share one row.
func (p *Pane) tabs() []styled.Line {
	if p.page.at.Decision == nil {
		return nil
	}
	var hookSigns, names []styled.Line
	rows, selected := []styled.Line{nil}, 0
	for n, t := range p.tabList() {
		role := themes.Muted
		if t.decision == p.selected() {
			role, selected = themes.Badge, n
		}
		mark := p.page.marks[t.decision]
		sign := styled.Join(styled.Space(1), signs.Mark(mark))
		if mark.Disagrees {
			sign = styled.Join(styled.Space(1), signs.Sign(mark.Kind), signs.Mark(mark))
		}
		name := styled.Join(styled.Space(1), styled.Of(themes.Faint, t.count), styled.Brief(role, t.name),
			styled.Space(1))
		if last := rows[len(rows)-1]; len(last) > 0 && styled.Join(last, sign, name).Width() > p.width {
			rows = append(rows, nil)
		}
		rows[len(rows)-1] = styled.Join(rows[len(rows)-1], sign, name)
		hookSigns, names = append(hookSigns, sign), append(names, name)
	}
	if len(rows) <= max(p.height/rowsPerTabRow, 1) {
		return rows
	}
	return []styled.Line{squeeze(hookSigns, names, selected, p.width)}
}

// A tab stands for one hook, or with a count for several. The one for those that did not match is named only while
// one of its hooks is selected.
type tab struct {
	decision    int
	count, name string
}

func (p *Pane) tabList() (tabs []tab) {
	var matched, unmatched []int
	for i, mark := range p.page.marks {
		if mark.Unmatched {
			unmatched = append(unmatched, i)
		} else {
			matched = append(matched, i)
		}
	}
	named, counted := p.mostNotable(matched)
	for _, i := range named {
		tabs = append(tabs, tab{decision: i, name: shortName(p.page.at.Result.Decisions[i].Hook)})
	}
	if len(counted) > 0 {
		tabs = append(tabs, tab{decision: counted[0], count: fmt.Sprint(len(counted), " more")})
	}
	count := fmt.Sprint(len(unmatched), " did not match")
	switch {
	case slices.Contains(unmatched, p.selected()):
		return append(tabs, tab{p.selected(), count + ": ", shortName(p.page.at.Decision.Hook)})
	case len(unmatched) > 0:
		return append(tabs, tab{decision: unmatched[0], count: count})
	}
	return tabs
}

// mostNotable parts a crowd of decisions into the few that get a name, in their order, and the rest, the most notable
// first. The selected one always gets a name, and among equals so do those that follow it.
func (p *Pane) mostNotable(decisions []int) (named, counted []int) {
	if len(decisions) <= mostTabs {
		return decisions, nil
	}
	at := slices.Index(decisions, p.selected())
	ranked := slices.Concat(decisions[max(at, 0):], decisions[:max(at, 0)])
	slices.SortStableFunc(ranked[min(at+1, 1):], func(a, b int) int {
		return p.page.marks[b].Weight() - p.page.marks[a].Weight()
	})
	return slices.Sorted(slices.Values(ranked[:mostTabs-1])), ranked[mostTabs-1:]
}

// clickTab selects the hook whose name, or the sign before it, is at column x of a row of tabs.
func (p *Pane) clickTab(row styled.Line, x int) tea.Cmd {
	at, text, from := p.page.at, row.String(), 0
	for _, t := range p.tabList() {
		name := " " + t.count + styled.Brief(themes.Plain, t.name).String() + " "
		i := strings.Index(text[from:], name)
		if i < 0 {
			continue
		}
		from += i + len(name)
		if end := ansi.StringWidth(text[:from]); x < end && x >= end-ansi.StringWidth(name)-1 {
			hook := at.Result.Decisions[t.decision].Hook
			return func() tea.Msg { return pane.SelectMsg{Event: at.Event.Position, Hook: hook} }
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
