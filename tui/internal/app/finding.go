package app

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/filter"
	"github.com/hooktui/hooktui/tui/internal/playback"
	"github.com/hooktui/hooktui/tui/internal/search"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// finding is the search, and the line on which it, a filter or an event is typed. The filter is the timeline's.
type finding struct {
	query   *query // nil unless one is being typed
	search  *search.Search
	last    string // the latest search that was entered
	awaited *hop   // a move to a match that has not been found yet

	// The search and the filter are about this replay, and begin again when it changes.
	run      *playback.Run
	revision int
}

// A hop is a move from an event to a match, as search.Search.Step takes it.
type hop struct{ from, step int }

func (m *model) findKeys() []keymap.Binding {
	searchHint, filterHint := "", ""
	if m.screen.Focus == frame.Events {
		searchHint, filterHint = "search", "filter"
	}
	return []keymap.Binding{
		keymap.Bind("Search payloads and hooks' names, reasons, messages and prompts", m.asking(m.searchQuery), "/").Hinted(searchHint),
		keymap.Bind("Filter, as in tool:Edit outcome:skipped !file:test", m.asking(m.filterQuery), "&").Hinted(filterHint),
		keymap.Bind("Go to an event: a number, a tool_use_id, Stop:2 or Stop:last", m.asking(m.eventQuery), ":"),
	}
}

// find brings the filter and the search up to date with the replay, and keeps the search going.
func (m *model) find() tea.Cmd {
	f := &m.finding
	if f.run != m.run || f.revision != m.selection.revision {
		if at := &m.selection.spot; at.hook != nil && f.run != nil {
			at.hook = replay.Pair(f.run.Engine.Hooks(), m.run.Engine.Hooks())[at.hook]
		}
		f.run, f.revision = m.run, m.selection.revision
		if old := m.timeline.Filter(); old != nil {
			parsed, err := old.Reparse(filter.NamesOf(m.session, m.run.Engine.Hooks()))
			if m.timeline.SetFilter(parsed); err != nil {
				m.toast = fmt.Sprintf("The filter is off, as %v", err)
			}
		}
		m.searchAgain()
	}
	m.timeline.Refresh()
	if f.search == nil {
		return nil
	}
	if f.awaited != nil {
		m.hop(*f.awaited)
	}
	return f.search.Next()
}

// searchFor replaces the search. An empty text ends it.
func (m *model) searchFor(text string) {
	f := &m.finding
	f.search.Cancel()
	if f.search, f.awaited = nil, nil; text != "" {
		f.search = search.New(text, m.run, m.timeline.Event().Number, m.timeline.Keeps)
	}
	m.timeline.SetSearch(f.search)
}

func (m *model) searchAgain() {
	if s, awaited := m.finding.search, m.finding.awaited; s != nil {
		m.searchFor(s.Text())
		m.finding.awaited = awaited
	}
}

func (m *model) setFilter(f *filter.Filter) {
	m.timeline.SetFilter(f)
	m.searchAgain()
}

// startFiltered sets the filter that the screen was opened with, once.
func (m *model) startFiltered() {
	if m.config.Filter == "" {
		return
	}
	f, err := filter.Parse(m.config.Filter, filter.NamesOf(m.session, m.run.Engine.Hooks()))
	if m.config.Filter = ""; err != nil {
		m.toast = "The events are not filtered: " + err.Error()
		return
	}
	start := m.timeline.Event()
	f.Among(m.config.Among)
	if m.setFilter(f); start != nil {
		m.timeline.Settle(start.Number)
	}
}

func (m *model) stepMatch(step int) { m.hop(hop{m.timeline.Event().Number, step}) }

// hop goes to a match, now or as soon as the search has come far enough.
func (m *model) hop(h hop) {
	f := &m.finding
	match, ok := f.search.Step(h.from, h.step)
	switch f.awaited = nil; {
	case ok:
		m.visit(spot{match.Event, match.Hook})
	case !f.search.Finished():
		f.awaited = &h
	case f.query == nil && m.timeline.Filter() != nil:
		m.toast = fmt.Sprintf("Nothing within the filter matches %q", f.search.Text())
	case f.query == nil:
		m.toast = fmt.Sprintf("Nothing matches %q", f.search.Text())
	}
}

// matchLine says where the search matches at the selected event. It is empty if it does not.
func (m *model) matchLine() styled.Line {
	if m.finding.search == nil {
		return nil
	}
	match, rank := m.finding.search.At(m.timeline.Event().Number)
	if rank == 0 {
		return nil
	}
	place := match.Place
	if match.Hook != nil {
		place = match.Hook.Name + "'s " + place
	}
	text := match.Excerpt
	return styled.Join(styled.Space(1), styled.Brief(themes.Muted, place+":").TruncateLeft(28), styled.Space(1),
		styled.Of(themes.Plain, text[:match.Start]), styled.Of(themes.Badge, text[match.Start:match.End]), styled.Of(themes.Plain, text[match.End:]))
}

// matchFooter is the footer on a match, and otherwise empty.
func (m *model) matchFooter(width int) styled.Line {
	line := m.matchLine()
	if len(line) == 0 {
		return nil
	}
	hint := func(key, text string) keymap.Binding { return keymap.Binding{Keys: []string{key}, Hint: text} }
	keys := []keymap.Binding{hint("n/N", "match"), hint("esc", "end"), hint(helpKey, "help")}
	return styled.Spread(line, keymap.Footer(keys, max(width-line.Width()-1, min(width, 19))), width)
}
