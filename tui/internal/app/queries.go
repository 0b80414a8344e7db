package app

import (
	"cmp"
	"strings"

	"github.com/hooktui/hooktui/replay/query"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/field"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// begin returns the action that opens a query bar, once there is something to find.
func (f *finder) begin(bar func() *queryBar) func() {
	return func() {
		if f.timeline.Event() == nil {
			f.toast = noEvents
		} else {
			f.bar = bar()
		}
	}
}

// eventQuery goes to the event that the user names.
func (f *finder) eventQuery() *queryBar {
	return &queryBar{
		sign: ":",
		hint: func(string) styled.Line {
			return styled.Of(themes.Muted,
				" Go to a number, last, a tool_use_id, or the Nth of a name: Stop:2, Stop:last")
		},
		enter: func(text string) error {
			if strings.TrimSpace(text) == "" {
				return nil
			}
			ev, err := f.ws.Session().Find(text)
			if err == nil {
				f.selection.visit(spot{event: ev.Position})
			}
			return err
		},
	}
}

// searchQuery searches as the user types. Enter on an empty line repeats the last search.
func (f *finder) searchQuery() *queryBar {
	from := f.timeline.Event().Position
	change := func(text string) {
		f.timeline.Settle(from)
		f.selection.spot = spot{}
		f.searchFor(text)
		if text != "" {
			f.awaited = &hop{from: f.timeline.Event().Position}
		}
	}
	f.searchFor("")
	return &queryBar{
		sign: "/", field: field.Field{Placeholder: f.last}, count: f.timeline.SearchCount, change: change,
		hint: func(string) styled.Line {
			if line := f.matchLine(); len(line) > 0 {
				return line
			}
			return styled.Of(themes.Muted,
				" Search payloads, hook names, reasons, messages, prompts. Capitals match case")
		},
		enter: func(text string) error {
			f.last = cmp.Or(text, f.last)
			if text == "" {
				change(f.last)
			}
			return nil
		},
		cancel: func() { change("") },
	}
}

// filterQuery filters as the user types. While the text is no valid filter, the last valid one stays.
func (f *finder) filterQuery() *queryBar {
	names, from, old := f.names(), f.timeline.Event().Position, f.timeline.Filter()
	apply := func(filter *query.Filter) {
		f.timeline.SetFilter(filter)
		f.timeline.Settle(from)
		f.selection.spot = spot{}
	}
	enter := func(text string) error {
		parsed, err := query.ParseFilter(text, names)
		if err == nil {
			apply(parsed)
		}
		return err
	}
	q := &queryBar{
		sign: "&", count: f.timeline.FilterCount, enter: enter, cancel: func() { apply(old) },
		field: field.Field{Placeholder: "tool:Edit outcome:skipped !file:test"},
		hint:  func(text string) styled.Line { return filterHint(names, text) },
		complete: func(text string) string {
			if head, choices := names.Complete(text); len(choices) > 0 {
				return head + choices[0]
			}
			return text
		},
		change: func(text string) {
			// The start of a key would count as a bare word, and empty the list until its colon is typed.
			if head, choices := names.Complete(text); len(choices) > 0 && strings.HasSuffix(choices[0], ":") {
				text = head
			}
			_ = enter(text) // the hint says what is wrong
		},
	}
	if old != nil {
		q.field.Set(old.String() + " ")
		if old.Label() != "" {
			q.change(q.field.Text()) // so that the count beside the query is the query's own
		}
	}
	return q
}

// filterHint offers what could come next, or says what is wrong.
func filterHint(names query.Names, text string) styled.Line {
	const syntax = "a,b either · !term not · \"a b\""
	_, choices := names.Complete(text)
	if _, err := query.ParseFilter(text, names); err != nil {
		return styled.Join(styled.Space(1), styled.Brief(themes.Warning, err.Error()))
	}
	if len(choices) == 0 {
		return styled.Of(themes.Muted, " A file or a bare word is part of the text, or a glob · "+syntax)
	}
	line := styled.Join(styled.Of(themes.Key, " tab "), styled.Brief(themes.Strong, choices[0]), styled.Space(1))
	line = styled.Join(line, styled.Brief(themes.Plain, strings.Join(choices[1:], " ")))
	return styled.List(line, styled.Of(themes.Muted, syntax))
}
