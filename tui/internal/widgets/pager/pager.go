package pager

import (
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// cached bounds how many drawn items a pager remembers.
const cached = 512

// Pager is a window on a document. The zero value shows nothing.
type Pager struct {
	doc           Doc
	width, height int
	top, skip     int // the first item in view, and how many of its rows are above the window
	drawn         map[int][]styled.Line
}

// Show replaces the document. It starts from the top, unless it is to keep its place.
func (p *Pager) Show(doc Doc, keepPlace bool) {
	p.doc, p.drawn = doc, nil
	if !keepPlace {
		p.top, p.skip = 0, 0
	}
}

// Resize sets the window's size.
func (p *Pager) Resize(width, height int) {
	if width != p.width {
		p.drawn = nil
	}
	p.width, p.height = width, height
}

func (p *Pager) rows(item int) []styled.Line {
	rows, ok := p.drawn[item]
	if !ok {
		if p.drawn == nil || len(p.drawn) >= cached {
			p.drawn = map[int][]styled.Line{}
		}
		rows = p.doc.Rows(item, p.width)
		p.drawn[item] = rows
	}
	return rows
}

// Scroll moves by rows, down if positive, and stops at the ends.
func (p *Pager) Scroll(rows int) {
	if p.doc.Len() == 0 {
		return
	}
	p.top = min(p.top, p.doc.Len()-1)
	p.move(rows)
	if lines, _ := p.window(); len(lines) < p.height {
		p.move(len(lines) - p.height)
	}
}

func (p *Pager) move(rows int) {
	for p.skip += rows; p.skip < 0 && p.top > 0; {
		p.top--
		p.skip += len(p.rows(p.top))
	}
	for p.skip >= len(p.rows(p.top)) && p.top < p.doc.Len()-1 {
		p.skip -= len(p.rows(p.top))
		p.top++
	}
	p.skip = min(max(p.skip, 0), len(p.rows(p.top))-1)
}

// window is the rows in view, and the first item that does not end within them.
func (p *Pager) window() (lines []styled.Line, end int) {
	skip := p.skip
	for end = p.top; end < p.doc.Len() && len(lines) < p.height; end++ {
		lines, skip = append(lines, p.rows(end)[skip:]...), 0
	}
	if len(lines) > max(p.height, 0) {
		return lines[:p.height], end - 1
	}
	return lines, end
}

// InView is the items whose first row is in the window: from first up to end.
func (p *Pager) InView() (first, end int) {
	p.Scroll(0)
	end = p.top
	for row := -p.skip; end < p.doc.Len() && row < p.height; end++ {
		row += len(p.rows(end))
	}
	return p.top + min(p.skip, 1), end
}

// Row is the row of the window at which an item starts, if it does so in view.
func (p *Pager) Row(item int) (row int, inView bool) {
	if first, end := p.InView(); item < first || item >= end {
		return 0, false
	}
	for i := p.top; i < item; i++ {
		row += len(p.rows(i))
	}
	return row - p.skip, true
}

// Goto puts an item at the top, or as near as the end allows.
func (p *Pager) Goto(item int) {
	p.top, p.skip = item, 0
	p.Scroll(0)
}

func (p *Pager) end() {
	p.Goto(p.doc.Len())
	p.Scroll(1 << 30)
}

// hop goes to the next landmark below the top, or the one above it.
func (p *Pager) hop(forward bool) {
	above := 0
	for _, item := range p.doc.landmarks {
		if forward && item > p.top {
			p.Goto(item)
			return
		}
		if item < p.top || item == p.top && p.skip > 0 {
			above = item
		}
	}
	if forward {
		p.end()
	} else {
		p.Goto(above)
	}
}

// View is the rows in view, with the scroll bar.
func (p *Pager) View() frame.Content {
	p.Scroll(0)
	lines, end := p.window()
	return frame.Content{Lines: lines,
		Scroll: frame.Scroll{First: p.top + min(p.skip, 1), End: max(end, p.top+min(p.skip, 1)), Total: p.doc.Len()}}
}

// Bindings are the keys that scroll.
func (p *Pager) Bindings() []keymap.Binding {
	return Motions("scroll", "Scroll", func() int { return p.height }, p.Scroll, func() { p.Goto(0) }, p.end)
}

// HopBindings are the keys that go from landmark to landmark, which the user knows by the noun.
func (p *Pager) HopBindings(noun string) []keymap.Binding {
	return []keymap.Binding{
		keymap.Bind("Next "+noun, keymap.Act(func() { p.hop(true) }), "]").Hinted(noun),
		keymap.Bind("Previous "+noun, keymap.Act(func() { p.hop(false) }), "[").Hinted(noun),
	}
}

// Motions binds the keys that move through anything with rows, so that they are the same in every pane.
func Motions(hint, verb string, height func() int, move func(rows int), first, last func()) []keymap.Binding {
	by := func(rows, halfPages int) func() {
		return func() { move(rows + halfPages*max(height()/2, 1)) }
	}
	return []keymap.Binding{
		keymap.Bind(verb+" down", keymap.Act(by(1, 0)), "j", "down").Hinted(hint),
		keymap.Bind(verb+" up", keymap.Act(by(-1, 0)), "k", "up").Hinted(hint),
		keymap.Bind("Half a page down", keymap.Act(by(0, 1)), "ctrl+d"),
		keymap.Bind("Half a page up", keymap.Act(by(0, -1)), "ctrl+u"),
		keymap.Bind("A page down", keymap.Act(by(0, 2)), "pgdown", "ctrl+f"),
		keymap.Bind("A page up", keymap.Act(by(0, -2)), "pgup", "ctrl+b"),
		keymap.Bind("To the start", keymap.Act(first), "g", "home"),
		keymap.Bind("To the end", keymap.Act(last), "G", "end"),
	}
}
