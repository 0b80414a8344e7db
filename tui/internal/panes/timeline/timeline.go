// Package timeline is the pane that lists a session's events by turn, with a mark for each hook's outcome.
// Its cursor is the selected event.
package timeline

import (
	"slices"
	"sort"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/query"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// stickyFrom is the height from which a row can be spared for the heading of the turn.
const stickyFrom = 6

// Pane is the list of events. The zero value is empty.
type Pane struct {
	list          Rows
	run           *playback.Run
	search        *query.Search
	sieve         sieve
	folded        []bool  // each section
	shown         []int32 // the rows that folds and the filter leave, in order
	selected      int     // an index into the events
	cursor, top   int     // indexes into shown; the cursor is on an event or on a folded heading
	width, height int
}

// SetRows replaces the list. It keeps the folds and the filter, and the cursor on the event of the same number.
func (p *Pane) SetRows(list Rows) {
	folded := make([]bool, len(list.sections))
	copy(folded, p.folded)
	p.list, p.folded, p.selected = list, folded, max(min(p.selected, len(list.events)-1), 0)
	p.SetFilter(p.Filter())
}

// SetRun says which replay the marks come from.
func (p *Pane) SetRun(run *playback.Run) { p.run = run }

// SetSearch says whose matches to mark. Nil marks none.
func (p *Pane) SetSearch(s *query.Search) { p.search = s }

// Event is the selected event, or nil if there are none.
func (p *Pane) Event() *sessions.Event {
	if len(p.list.events) == 0 {
		return nil
	}
	return p.list.events[p.selected]
}

// Select moves to an event by number, or as near as there is one, and unfolds its turn.
func (p *Pane) Select(number int) {
	p.place(number - 1)
	if len(p.list.events) > 0 && p.folded[p.list.sectionOf(p.selected)] {
		p.toggle()
	}
}

// Step moves by the events that show, down if positive. A folded turn counts as one.
func (p *Pane) Step(events int) {
	step, to := 1, p.cursor
	if events < 0 {
		step, events = -1, -events
	}
	for i := p.cursor + step; events > 0 && 0 <= i && i < len(p.shown); i += step {
		if p.stopsAt(i) {
			to, events = i, events-1
		}
	}
	p.land(to)
}

// Click selects what is drawn on a line of the pane, counted from 0. On a heading it folds or unfolds the turn.
func (p *Pane) Click(_, line int) tea.Cmd {
	switch i := p.top + line; {
	case line < 0 || i >= len(p.shown):
	case p.row(i).kind == headingRow || p.sticks(i):
		section := p.row(i).section
		p.folded[section] = !p.folded[section]
		p.arrange()
	default:
		p.landFrom(i, 1)
	}
	return nil
}

func (p *Pane) row(i int) row { return p.list.rows[p.shown[i]] }

func (p *Pane) stopsAt(i int) bool {
	r := p.row(i)
	return r.kind == eventRow || r.kind == headingRow && p.folded[r.section]
}

// land moves to a row where the cursor can stop. A folded turn stands for the first of its events that the filter
// keeps.
func (p *Pane) land(i int) {
	if i == p.cursor {
		return
	}
	r := p.row(i)
	event := int(r.item)
	if kept, end := p.sieve.kept, p.list.sections[r.section].end; r.kind == headingRow && event < len(kept) {
		event += max(slices.Index(kept[event:min(end, len(kept))], true), 0)
	}
	p.place(event)
}

// landFrom moves to the first stop from row i on, in the direction of step, if there is one.
func (p *Pane) landFrom(i, step int) {
	for ; 0 <= i && i < len(p.shown); i += step {
		if p.stopsAt(i) {
			p.land(i)
			return
		}
	}
}

// stepTurn moves to the first event of the next turn, or back to the start of this one or the one before.
func (p *Pane) stepTurn(step int) {
	if len(p.shown) == 0 {
		return
	}
	from := p.cursor
	if step < 0 {
		for from = max(from-1, 0); from > 0 && !p.stopsAt(from); from-- {
		}
	}
	section := p.row(from).section + int32(max(step, 0))
	p.landFrom(sort.Search(len(p.shown), func(i int) bool { return p.row(i).section >= section }), 1)
}

// Title implements pane.Pane.
func (p *Pane) Title() string { return "Events" }

// Resize implements pane.Pane.
func (p *Pane) Resize(width, height int) { p.width, p.height = width, height }

// Keys implements pane.Pane.
func (p *Pane) Keys() keymap.Group {
	first, last := func() { p.landFrom(0, 1) }, func() { p.landFrom(len(p.shown)-1, -1) }
	folded := len(p.shown) > 0 && p.row(p.cursor).kind == headingRow
	return keymap.Group{Title: "Events", Bindings: append(
		pager.Motions("event", "Step", func() int { return p.height }, p.Step, first, last),
		keymap.Bind("Next turn", keymap.Act(func() { p.stepTurn(1) }), "]"),
		keymap.Bind("Previous turn", keymap.Act(func() { p.stepTurn(-1) }), "["),
		keymap.Bind("Fold or unfold the turn", keymap.Act(p.toggle), " ").HintedIf(folded, "unfold"),
		keymap.Bind("Fold every turn", keymap.Act(func() { p.foldAll(true) }), "-"),
		keymap.Bind("Unfold every turn", keymap.Act(func() { p.foldAll(false) }), "="),
	)}
}

// scroll keeps the cursor in view with some rows around it. After a jump it is in the middle.
func (p *Pane) scroll() {
	margin := min((p.height-1)/2, 3)
	if p.cursor < p.top-1 || p.cursor > p.top+p.height {
		p.top = p.cursor - p.height/2
	}
	p.top = min(max(p.top, p.cursor+margin+1-p.height), p.cursor-margin)
	p.top = max(min(p.top, len(p.shown)-p.height), 0)
}

// View implements pane.Pane.
func (p *Pane) View(focused bool) frame.Content {
	if len(p.shown) == 0 {
		const advice = "This session has no events. Press T to follow it as it grows, " +
			"or quit and run `hooktui sessions` to pick another."
		return frame.Content{Lines: styled.Hang(styled.Space(1), styled.Of(themes.Muted, advice), p.width-1)}
	}
	p.scroll()
	end := min(p.top+p.height, len(p.shown))
	at, last := display.Thousands(p.Event().Number), p.list.events[len(p.list.events)-1]
	if sub := p.Event().Sub; sub > 0 {
		at += "." + strconv.Itoa(sub)
	}
	c := frame.Content{
		Count:  styled.Of(themes.Muted, at+" of "+display.Thousands(last.Number)),
		Scroll: frame.Scroll{First: p.top, End: end, Total: len(p.shown)},
	}
	c.Note, c.Legend = p.filterNote(), p.searchNote(p.width-c.Count.Width()-6)
	if p.search == nil {
		c.Legend = p.legend(p.top, end, p.width-c.Count.Width()-6)
	}
	for i := p.top; i < end; i++ {
		switch r := p.row(i); {
		case i == p.cursor && focused:
			c.Lines = append(c.Lines, p.draw(r, true).On(themes.Selected))
		case i == p.cursor:
			c.Lines = append(c.Lines, p.draw(r, true).On(themes.SelectedIdle))
		case p.sticks(i):
			c.Lines = append(c.Lines, p.heading(r, false))
		default:
			c.Lines = append(c.Lines, p.draw(r, false))
		}
	}
	return c
}

// sticks reports whether row i is at the top, within a turn whose heading has scrolled away and which goes on below it.
// Such a row gives its place to the heading.
func (p *Pane) sticks(i int) bool {
	section := p.row(i).section
	return p.height >= stickyFrom && i == p.top && i > 0 && i != p.cursor && i+1 < len(p.shown) &&
		p.row(i+1).section == section && p.list.sections[section].turn.Title != ""
}
