// Package change is the pane that shows what the selected event is about: an edit as a diff, the working tree's diff
// at a stop, and for any other event its command, prompt or result.
package change

import (
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/frame"
	"github.com/hooktui/hooktui/tui/internal/keymap"
	"github.com/hooktui/hooktui/tui/internal/pager"
	"github.com/hooktui/hooktui/tui/internal/pane"
	"github.com/hooktui/hooktui/tui/internal/styled"
)

// Pane shows one event's subject. The zero value is empty.
type Pane struct {
	event *sessions.Event
	page  page
	pager pager.Pager
}

// A page is all that the pane shows of one event.
type page struct {
	title        string
	note, legend styled.Line
	doc          pager.Doc
}

// Prepare implements pane.Follower.
func (p *Pane) Prepare(at pane.Moment) func() {
	next := describe(at)
	next.doc.Warm()
	return func() {
		p.pager.Show(next.doc, at.Event == p.event)
		p.event, p.page = at.Event, next
	}
}

func describe(at pane.Moment) page {
	ev := at.Event
	switch call := ev.Call(); {
	case call != nil && (len(call.Edits) > 0 || call.Kind == sessions.KindWrite):
		return editPage(at, call)
	case at.Decision != nil && at.Decision.Diff != nil:
		return treePage(ev, *at.Decision.Diff)
	case ev.Name == sessions.Stop || ev.Name == sessions.SubagentStop:
		return treePage(ev, ev.Diff("uncommitted"))
	}
	return fieldsPage(ev)
}

// Title implements pane.Pane.
func (p *Pane) Title() string {
	if p.event == nil {
		return "Change"
	}
	return p.page.title
}

// Resize implements pane.Pane.
func (p *Pane) Resize(width, height int) { p.pager.Resize(width, height) }

// Keys implements pane.Pane.
func (p *Pane) Keys() keymap.Group {
	return keymap.Group{Title: "Change", Bindings: append(p.pager.Bindings(), p.pager.HopBindings("hunk")...)}
}

// View implements pane.Pane.
func (p *Pane) View(bool) frame.Content {
	c := p.pager.View()
	c.Note, c.Legend = p.page.note, p.page.legend
	return c
}

func (p *page) heading(left, right styled.Line) {
	p.doc.Gap()
	p.doc.Landmark()
	p.doc.Add(pager.Item(func(width int) []styled.Line {
		return frame.Heading(left.TruncateLeft(max(width-right.Width()-6, width/2)), right, width)
	}))
}
