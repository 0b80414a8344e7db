package timeline

import (
	"slices"

	"github.com/hooktui/hooktui/replay/query"
	"github.com/hooktui/hooktui/sessions"
)

// A sieve is a filter's verdicts on the events, as far as they can be had yet.
type sieve struct {
	filter *query.Filter
	kept   []bool
	count  int
}

func (s *sieve) keeps(event int) bool {
	return s.filter == nil || event < len(s.kept) && s.kept[event]
}

// SetFilter hides the events that a filter does not keep, all but the selected one. Nil shows all.
func (p *Pane) SetFilter(f *query.Filter) {
	p.sieve = sieve{filter: f, kept: p.sieve.kept[:0]}
	p.sift()
	p.arrange()
}

// Filter returns the filter that is in force, or nil.
func (p *Pane) Filter() *query.Filter { return p.sieve.filter }

// Keeps reports whether an event passes the filter, if there is one.
func (p *Pane) Keeps(ev *sessions.Event) bool { return p.sieve.keeps(ev.Position - 1) }

// Refresh applies the filter to the events that have been replayed since the last call.
func (p *Pane) Refresh() {
	if p.sift() {
		p.arrange()
	}
}

// sift judges the events that can be judged by now, and reports whether it kept any.
func (p *Pane) sift() bool {
	s, end, before := &p.sieve, len(p.list.events), p.sieve.count
	switch {
	case s.filter == nil || s.filter.NeedsReplay() && p.run == nil:
		return false
	case s.filter.NeedsReplay():
		end = min(end, p.run.Done())
	}
	for i := len(s.kept); i < end; i++ {
		keep := s.filter.Keeps(p.list.events[i], p.run)
		s.kept = append(s.kept, keep)
		if keep {
			s.count++
		}
	}
	return s.count > before
}

// Settle moves to the first event from that number on which the filter keeps, or else to the last one before it.
// It unfolds nothing.
func (p *Pane) Settle(number int) {
	kept := p.sieve.kept
	from := min(max(number-1, 0), len(kept))
	if i := slices.Index(kept[from:], true); i >= 0 {
		p.place(from + i)
		return
	}
	for from--; from >= 0; from-- {
		if kept[from] {
			p.place(from)
			return
		}
	}
	p.place(number - 1)
}

// arrange works out which rows show. It takes about a millisecond for 200,000, and only folds and filters need it.
func (p *Pane) arrange() {
	onScreen := p.cursor - p.top
	p.shown = p.shown[:0]
	for i, s := range p.list.sections {
		end := len(p.list.rows)
		if i+1 < len(p.list.sections) {
			end = p.list.sections[i+1].row
		}
		start := len(p.shown)
		if p.folded[i] || i > 0 || s.turn.Title != "" {
			p.shown = append(p.shown, int32(s.row))
		}
		empty := true
		for r := s.row + 1; r < end && (empty || !p.folded[i]); r++ {
			if p.passes(p.list.rows[r]) {
				empty = false
				if !p.folded[i] {
					p.shown = append(p.shown, int32(r))
				}
			}
		}
		if empty {
			p.shown = p.shown[:start]
		}
	}
	p.locate()
	p.top = p.cursor - onScreen
}

func (p *Pane) passes(r row) bool {
	if r.kind == unhookedRow || r.kind == whyRow {
		return p.sieve.filter == nil || p.sieve.filter.KeepsCall(p.list.unhooked[r.item])
	}
	return p.sieve.keeps(int(r.item)) || int(r.item) == p.selected
}

// locate puts the cursor on the selected event, or on its heading if that is folded.
func (p *Pane) locate() {
	if len(p.list.events) == 0 {
		return
	}
	row := p.list.rowOf[p.selected]
	if i := p.list.sectionOf(p.selected); p.folded[i] {
		row = int32(p.list.sections[i].row)
	}
	p.cursor, _ = slices.BinarySearch(p.shown, row)
}

// place selects an event by index, or as near as there is one.
func (p *Pane) place(event int) {
	event = max(min(event, len(p.list.events)-1), 0)
	stranger := event != p.selected && !(p.sieve.keeps(event) && p.sieve.keeps(p.selected))
	p.selected = event
	if stranger {
		p.arrange()
	} else {
		p.locate()
	}
}

// toggle folds the selected event's turn, or unfolds it.
func (p *Pane) toggle() {
	if len(p.list.events) > 0 {
		i := p.list.sectionOf(p.selected)
		p.folded[i] = !p.folded[i]
		p.arrange()
	}
}

func (p *Pane) foldAll(folded bool) {
	for i := range p.folded {
		p.folded[i] = folded
	}
	p.arrange()
	p.top = p.cursor - p.height/2
}
