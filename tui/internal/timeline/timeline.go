// Package timeline is the pane that lists a session's events by turn, with a mark for each hook's outcome.
// Its cursor is the selected event.
package timeline

import (
	"sort"

	"github.com/hooktui/hooktui/internal/pytext"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/frame"
	"github.com/hooktui/hooktui/tui/internal/keymap"
	"github.com/hooktui/hooktui/tui/internal/pager"
	"github.com/hooktui/hooktui/tui/internal/playback"
	"github.com/hooktui/hooktui/tui/internal/styled"
)

// Pane is the list of events. The zero value is empty.
type Pane struct {
	list          Rows
	run           *playback.Run
	cursor, top   int // rows; the cursor is never on a heading
	width, height int
}

// SetRows replaces the list, and keeps the cursor on the event of the same number.
func (p *Pane) SetRows(list Rows) {
	number := 1
	if ev := p.Event(); ev != nil {
		number = ev.Number
	}
	p.list = list
	p.Select(number)
}

// SetRun says which replay the marks come from.
func (p *Pane) SetRun(run *playback.Run) { p.run = run }

// Event is the selected event, or nil if there are none.
func (p *Pane) Event() *sessions.Event {
	if len(p.list.rows) == 0 {
		return nil
	}
	return p.list.events[p.list.rows[p.cursor].event]
}

// Select moves to an event by number, or as near as there is one.
func (p *Pane) Select(number int) {
	rows := p.list.rows
	p.cursor = max(sort.Search(len(rows), func(i int) bool { return int(rows[i].event) >= max(number, 1) })-1, 0)
}

// Step moves by events, down if positive.
func (p *Pane) Step(events int) {
	if ev := p.Event(); ev != nil {
		p.Select(ev.Number + events)
	}
}

// stepTurn moves to the first event of the next turn, or back to the start of this one or the one before.
func (p *Pane) stepTurn(step int) {
	i := p.cursor + step
	for 0 < i && i < len(p.list.rows)-1 && !p.list.rows[i-1].heading {
		i += step
	}
	if 0 <= i && i < len(p.list.rows) {
		p.Select(int(p.list.rows[i].event) + 1)
	}
}

// Title implements pane.Pane.
func (p *Pane) Title() string { return "Events" }

// Resize implements pane.Pane.
func (p *Pane) Resize(width, height int) { p.width, p.height = width, height }

// Keys implements pane.Pane.
func (p *Pane) Keys() keymap.Group {
	first, last := func() { p.Select(1) }, func() { p.Select(len(p.list.events)) }
	return keymap.Group{Title: "Events", Bindings: append(
		pager.Motions("event", "Step", func() int { return p.height }, p.Step, first, last),
		keymap.Bind("Next turn", keymap.Act(func() { p.stepTurn(1) }), "]"),
		keymap.Bind("Previous turn", keymap.Act(func() { p.stepTurn(-1) }), "["),
	)}
}

// scroll keeps the cursor in view with some rows around it. After a jump it is in the middle.
func (p *Pane) scroll() {
	margin := min((p.height-1)/2, 3)
	if p.cursor < p.top-1 || p.cursor > p.top+p.height {
		p.top = p.cursor - p.height/2
	}
	p.top = min(max(p.top, p.cursor+margin+1-p.height), p.cursor-margin)
	p.top = max(min(p.top, len(p.list.rows)-p.height), 0)
}

// View implements pane.Pane.
func (p *Pane) View(focused bool) frame.Content {
	rows := p.list.rows
	if len(rows) == 0 {
		return frame.Content{Lines: []styled.Line{styled.Of(themes.Muted, " This session has no events.")}}
	}
	p.scroll()
	end := min(p.top+p.height, len(rows))
	c := frame.Content{
		Count:  styled.Of(themes.Muted, pytext.Thousands(p.Event().Number)+" of "+pytext.Thousands(len(p.list.events))),
		Scroll: frame.Scroll{First: p.top, End: end, Total: len(rows)},
	}
	for i := p.top; i < end; i++ {
		switch {
		case i == p.cursor && focused:
			c.Lines = append(c.Lines, p.event(rows[i], true).On(themes.Selected))
		case i == p.cursor:
			c.Lines = append(c.Lines, p.event(rows[i], true).On(themes.SelectedIdle))
		case rows[i].heading, i == p.top && i+1 < end && p.continues(i):
			c.Lines = append(c.Lines, p.heading(rows[i]))
		default:
			c.Lines = append(c.Lines, p.event(rows[i], false))
		}
	}
	return c
}

// continues reports whether row i is within a turn whose heading has scrolled away, and which goes on below it.
// Such a row at the top gives its place to the heading.
func (p *Pane) continues(i int) bool {
	turn := p.list.events[p.list.rows[i].event].Turn
	return i > 0 && !p.list.rows[i+1].heading && 0 <= turn && turn < len(p.list.turns) && p.list.turns[turn].Title != ""
}
