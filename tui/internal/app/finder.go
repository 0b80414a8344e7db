package app

import (
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/replay/query"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// A finder holds the search, and the bar in which a search, a filter or an event is typed. The timeline holds the
// filter.
type finder struct {
	*window
	ws        *workspace.Workspace
	selection *selection
	bar       *queryBar // nil unless a query is being typed
	search    *query.Search
	last      string // the latest search that was entered
	awaited   *hop   // a move to a match that has not been found yet

	// The search and the filter are about this replay, and begin again when it changes.
	run      *playback.Run
	revision int
	filter   *query.Filter // that the search keeps to
}

// A hop is a move from an event to a match, as [query.Search.Step] takes it.
type hop struct{ from, step int }

// busy reports whether a query is being typed, or a match awaited.
func (f *finder) busy() bool { return f.bar != nil || f.awaited != nil }

// names are the tools and hooks that a filter can name.
func (f *finder) names() query.Names {
	return query.NamesOf(f.ws.Session(), slices.Concat(f.ws.HookSet().Hooks, f.run.Guests()))
}

// refresh brings the filter and the search up to date with the replay, and keeps the search going.
func (f *finder) refresh() {
	if f.run != f.ws.Run() || f.revision != f.ws.Revision() {
		f.beginAgain()
	}
	f.timeline.Refresh()
	if f.search == nil {
		return
	}
	if f.search.Hook != f.selection.pinned || f.filter != f.timeline.Filter() {
		f.searchAgain()
	}
	if f.awaited != nil {
		f.hop(*f.awaited)
	}
	search := f.search
	if next := search.Next(); next != nil {
		f.Go(func() workspace.Step {
			batch := next()
			return func() { search.Accept(batch) }
		})
	}
}

func (f *finder) beginAgain() {
	if at := &f.selection.spot; at.hook != nil && f.run != nil {
		at.hook = successor(at.hook, f.run, f.ws.Run())
	}
	if old := f.timeline.Filter(); old != nil {
		parsed, err := old.Reparse(f.names())
		f.timeline.SetFilter(parsed)
		if err != nil {
			f.toast = fmt.Sprintf("The filter is off, as %v", err)
		}
	}
	f.run, f.revision = f.ws.Run(), f.ws.Revision() // only now, since the filter may name the earlier run's guests
	f.searchAgain()
}

// searchFor replaces the search. An empty text ends it.
func (f *finder) searchFor(text string) {
	f.search.Cancel()
	f.search, f.awaited = nil, nil
	if text != "" {
		f.search = query.NewSearch(text, f.ws.Run(), f.timeline.Event().Position, f.timeline.Keeps)
		f.search.Hook, f.filter = f.selection.pinned, f.timeline.Filter()
	}
	f.timeline.SetSearch(f.search)
}

func (f *finder) searchAgain() {
	if f.search != nil {
		awaited := f.awaited
		f.searchFor(f.search.Text())
		f.awaited = awaited
	}
}

// startFiltered sets the filter that the screen was opened with, if any.
func (f *finder) startFiltered(text, label string, among []int32) {
	if text == "" {
		return
	}
	filter, err := query.ParseFilter(text, f.names())
	if err != nil {
		f.toast = "The events are not filtered: " + err.Error()
		return
	}
	start := f.timeline.Event()
	filter.Among(among, label)
	f.timeline.SetFilter(filter)
	if start != nil {
		f.timeline.Settle(start.Position)
	}
}

func (f *finder) stepMatch(step int) { f.hop(hop{f.timeline.Event().Position, step}) }

// hop goes to a match, now or as soon as the search has come far enough.
func (f *finder) hop(h hop) {
	match, ok := f.search.Step(h.from, h.step)
	f.awaited = nil
	switch {
	case ok:
		f.selection.visitMatch(match)
	case !f.search.Finished():
		f.awaited = &h
	case f.bar == nil && f.timeline.Filter() != nil:
		f.toast = fmt.Sprintf("Nothing within the filter matches %q", f.search.Text())
	case f.bar == nil:
		f.toast = fmt.Sprintf("Nothing matches %q", f.search.Text())
	}
}

// matchLine says where the search matches at the selected event. It is empty where there is no match.
func (f *finder) matchLine() styled.Line {
	if f.search == nil {
		return nil
	}
	match, rank := f.search.At(f.timeline.Event().Position)
	if rank == 0 {
		return nil
	}
	place := match.Place
	if match.Hook != nil && !match.InPayload {
		place = match.Hook.Name + "'s " + place
	}
	text := match.Excerpt
	return styled.Join(styled.Space(1), styled.Brief(themes.Muted, place+":").TruncateLeft(28), styled.Space(1),
		styled.Of(themes.Plain, text[:match.Start]), styled.Of(themes.Badge, text[match.Start:match.End]),
		styled.Of(themes.Plain, text[match.End:]))
}

// matchFooter is the footer at an event that matches the search. Elsewhere it is empty.
func (f *finder) matchFooter(width int) styled.Line {
	line := f.matchLine()
	if len(line) == 0 {
		return nil
	}
	hint := func(key, text string) keymap.Binding { return keymap.Binding{Keys: []string{key}, Hint: text} }
	keys := []keymap.Binding{hint("n/N", "match"), hint("esc", "end"), hint(helpKey, "help")}
	return styled.Spread(line, keymap.Footer(keys, max(width-line.Width()-1, min(width, 19))), width)
}
