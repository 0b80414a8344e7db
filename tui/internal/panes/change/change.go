// Package change is the pane that shows what the selected event is about: an edit as a diff, the working tree's diff
// at a stop, and for any other event its command, prompt or result.
package change

import (
	"slices"

	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/code"
	"github.com/hooktui/hooktui/tui/internal/widgets/diffview"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const (
	splitFrom  = 130 // the width from which a diff is side by side, until the user chooses
	splitLeast = 40  // below this width it never is
	shortUnder = 8   // a pane of fewer rows opens at the first changed line, past the lines of context
)

// Pane shows one event's subject. The zero value is empty.
type Pane struct {
	event *sessions.Event
	page  page
	pager pager.Pager

	width    int
	height   int
	chosen   *bool // whether the user wants diffs side by side
	split    bool  // whether they are
	sideways bool  // long lines are cut, not wrapped
	shift    int
	fresh    bool // the page has not been drawn yet
}

// A page is all that the pane shows of one event.
type page struct {
	title        string
	note, legend styled.Line
	doc          twin
	files        []int      // the unified layout's items that head a file
	paths        []string   // of those files
	flow         *code.Flow // shared by all its code
	hasDiff      bool
	firstChange  int // the unified layout's item
}

func newPage(title string) page { return page{title: title, flow: new(code.Flow)} }

func (p *page) diff(f diffview.File) *diffview.Diff {
	f.Flow = p.flow
	return diffview.New(f)
}

func (p *page) addDiff(diff *diffview.Diff) {
	if !p.hasDiff && diff.Len() > 0 {
		p.hasDiff, p.firstChange = true, p.doc.Len()+diff.FirstChange()
	}
	p.doc.Add(diff)
}

func (p *page) listing(text, filename string) *code.Listing {
	l := code.NewListing(text, filename)
	l.Flow = p.flow
	return l
}

// Prepare implements pane.Follower.
func (p *Pane) Prepare(at pane.Moment) func() {
	next := describe(at)
	next.doc.unified.Warm()
	return func() {
		same := at.Again || p.event != nil && at.Event.Position == p.event.Position
		p.event, p.page = at.Event, next
		if !same {
			p.shift, p.fresh = 0, true
		}
		p.show(same)
	}
}

// show draws the page afresh.
func (p *Pane) show(keepPlace bool) {
	if p.event == nil {
		return
	}
	*p.page.flow = code.Flow{Sideways: p.sideways, Shift: p.shift}
	doc := p.page.doc.unified
	if p.split {
		doc = p.page.doc.split
	}
	p.pager.Show(doc, keepPlace)
}

// arrange changes to the layout that the width and the user's choice call for, and keeps the place.
func (p *Pane) arrange() {
	split := p.width >= splitFrom
	if p.chosen != nil {
		split = *p.chosen && p.width >= splitLeast
	}
	if split != p.split {
		top := p.pager.View().Scroll.First
		p.split = split
		p.show(false)
		p.pager.Goto(p.page.doc.convert(top, split))
	}
}

func describe(at pane.Moment) page {
	ev := at.Event
	switch call := ev.Call(); {
	case ev.Kind() == sessions.KindPatch:
		return patchPage(at)
	case call != nil && (len(call.Edits) > 0 || call.Kind == sessions.KindWrite):
		return editPage(at, call)
	case call != nil && call.Kind == sessions.KindNotebookEdit:
		return notebookPage(ev, call)
	case at.Decision != nil && at.Decision.Diff != nil:
		return treePage(ev, *at.Decision.Diff)
	case sessions.IsStop(ev.Name):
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
func (p *Pane) Resize(width, height int) {
	p.width, p.height = width, height
	p.pager.Resize(width, height)
	p.arrange()
}

// HasDiff reports whether the pane shows changed lines.
func (p *Pane) HasDiff() bool { return p.page.hasDiff }

// View implements pane.Pane.
func (p *Pane) View(focused bool) frame.Content {
	if p.fresh && !focused && !p.split && p.height < shortUnder {
		p.pager.Goto(p.page.firstChange)
	}
	p.fresh = false
	c := p.pager.View()
	c.Note, c.Legend = p.page.note, p.page.legend
	if above, _ := slices.BinarySearch(p.page.files, c.Scroll.First); above > 0 && !p.split {
		// The file's heading has scrolled away.
		c.Count = styled.Brief(themes.Key, p.page.paths[above-1]).TruncateLeft(p.width / 2)
	}
	return c
}

func (p *page) heading(left, right styled.Line) {
	p.doc.Gap()
	p.doc.Landmark()
	p.doc.Add(pager.Item(func(width int) []styled.Line {
		return frame.Heading(left.TruncateLeft(max(width-right.Width()-6, width/2)), right, width)
	}))
}
