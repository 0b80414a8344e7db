package decision

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// leadIn is how many rows of what the model saw stay in view above a revealed cut.
const leadIn = 3

// settle keeps the cursor with the window: on the nearest heading in view, or else on the one that the window is under.
// It reports false when the window is above them all.
func (p *Pane) settle() bool {
	heads := p.page.heads
	first, end := p.pager.InView()
	lo := len(heads)
	if i := slices.IndexFunc(heads, func(h head) bool { return h.item >= first }); i >= 0 {
		lo = i
	}
	hi := lo
	for hi < len(heads) && heads[hi].item < end {
		hi++
	}
	p.cursor = max(min(max(p.cursor, lo), hi-1), 0)
	return hi > 0
}

func (p *Pane) markCursor(rows []styled.Line) {
	if len(p.page.heads) > 1 && p.settle() || len(p.page.heads) == 1 && p.page.heads[0].tag != "" {
		if row, ok := p.pager.Row(p.page.heads[min(p.cursor, len(p.page.heads)-1)].item); ok {
			rows[row] = rows[row].Fit(p.width).Overlay(0, styled.Of(themes.Accent, "▌")).On(themes.Selected)
		}
	}
}

// Click implements pane.Clicker: a hook's tab selects it, and a block's heading folds it.
func (p *Pane) Click(x, y int) tea.Cmd {
	if tabs := p.tabs(); y < len(tabs) {
		return p.clickTab(tabs[y], x)
	}
	y -= len(p.pinned())
	first, end := p.pager.InView()
	for i, h := range p.page.heads {
		if h.item < first || h.item >= end || h.tag == "" || h.cut {
			continue
		}
		if row, _ := p.pager.Row(h.item); row == y {
			p.cursor = i
			return p.foldAtCursor()
		}
	}
	return nil
}

// hop moves the cursor to the next heading or the previous one, and past the last or first to that end of the page.
func (p *Pane) hop(step int) {
	heads := p.page.heads
	if !p.settle() {
		p.cursor = -1
	} else if _, inView := p.pager.Row(heads[p.cursor].item); !inView && step < 0 {
		step = 0
	}
	switch to := p.cursor + step; {
	case to < 0:
		p.cursor = 0
		p.pager.Goto(0)
	case to >= len(heads):
		p.cursor = max(len(heads)-1, 0)
		p.pager.Goto(p.page.Len())
	default:
		p.cursor = to
		p.pager.Goto(heads[to].item)
	}
}

func (p *Pane) showCursor() {
	if p.cursor < len(p.page.heads) {
		item := p.page.heads[p.cursor].item
		if row, inView := p.pager.Row(item); !inView || row > p.height*2/3 {
			p.pager.Goto(item)
		}
	}
}

// showClip goes to the first cut or, when cuts are hidden, to the block that has it.
func (p *Pane) showClip() {
	tags := append(clippedTags(p.page.subject), p.page.cutTags...)
	i := slices.IndexFunc(p.page.heads, func(h head) bool {
		return h.cut == p.page.look.reveal && slices.Contains(tags, h.tag)
	})
	p.cursor = max(i, 0)
	if i < 0 {
		return
	}
	item := p.page.heads[i].item
	p.pager.Goto(item)
	if row, _ := p.pager.Row(item); p.page.look.reveal {
		p.pager.Scroll(min(row-min(leadIn, p.height/4), 0))
	}
}
