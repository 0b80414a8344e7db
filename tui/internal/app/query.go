package app

import (
	"cmp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/filter"
	"github.com/hooktui/hooktui/tui/internal/widgets/field"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// A query is a line that is typed in the footer, with a hint above it. Any of its functions but hint and enter may be nil.
type query struct {
	sign     string
	field    field.Field
	problem  error // why enter refused the text
	hint     func(text string) styled.Line
	count    func() styled.Line
	complete func(text string) string
	change   func(text string)
	enter    func(text string) error
	cancel   func()
}

func (m *model) asking(open func() *query) func() tea.Cmd {
	return func() tea.Cmd {
		switch {
		case m.timeline.Event() == nil:
			return pane.Toast("This session has no events")
		case m.run == nil:
			return pane.Toast("The hooks are still loading")
		}
		m.finding.query = open()
		return nil
	}
}

// press handles a key, and reports whether the query is done.
func (q *query) press(key tea.KeyMsg) (done bool) {
	before := q.field.Text()
	switch {
	case key.Type == tea.KeyEnter:
		q.problem = q.enter(before)
		return q.problem == nil
	case key.Type == tea.KeyEsc:
		if q.cancel != nil {
			q.cancel()
		}
		return true
	case key.Type == tea.KeyTab && q.complete != nil:
		q.field.Set(q.complete(before))
	default:
		q.field.Press(key)
	}
	if text := q.field.Text(); text != before {
		if q.problem = nil; q.change != nil {
			q.change(text)
		}
	}
	return false
}

// draw puts the query in the footer, and its hint over the border above that. It may be called on nil.
func (q *query) draw(screen frame.Screen, l frame.Layout) {
	if q == nil || len(screen) == 0 {
		return
	}
	area := frame.Rect{Y: len(screen) - 1, W: l.Body.W, H: 1}
	var count styled.Line
	if q.count != nil {
		count = styled.Join(q.count(), styled.Space(1))
	}
	input := styled.Join(styled.Of(themes.Key, " "+q.sign), q.field.View(area.W-count.Width()-3))
	screen.Draw(area, styled.Spread(input, count, area.W))
	hint := []styled.Line{q.hint(q.field.Text())}
	if q.problem != nil {
		hint = styled.Hang(styled.Space(1), styled.Brief(themes.Warning, q.problem.Error()), area.W)
	}
	area.H = min(len(hint), area.Y)
	area.Y -= area.H
	screen.Draw(area, hint...)
}

func (m *model) eventQuery() *query {
	return &query{
		sign: ":",
		hint: func(string) styled.Line {
			return styled.Of(themes.Muted, " Go to a number, last, a tool_use_id, or the Nth of a name: Stop:2, Stop:last")
		},
		enter: func(text string) error {
			if strings.TrimSpace(text) == "" {
				return nil
			}
			ev, err := m.session.Find(text)
			if err == nil {
				m.visit(spot{event: ev.Number})
			}
			return err
		},
	}
}

// searchQuery searches as the user types. Enter on an empty line repeats the last search.
func (m *model) searchQuery() *query {
	f, from := &m.finding, m.timeline.Event().Number
	change := func(text string) {
		m.timeline.Settle(from)
		m.selection.spot = spot{}
		if m.searchFor(text); text != "" {
			f.awaited = &hop{from: m.timeline.Event().Number}
		}
	}
	m.searchFor("")
	return &query{
		sign: "/", field: field.Field{Placeholder: f.last}, count: m.timeline.SearchCount, change: change,
		hint: func(string) styled.Line {
			if line := m.matchLine(); len(line) > 0 {
				return line
			}
			return styled.Of(themes.Muted, " Search payloads, hook names, reasons, messages, prompts. Capitals match case")
		},
		enter: func(text string) error {
			if f.last = cmp.Or(text, f.last); text == "" {
				change(f.last)
			}
			return nil
		},
		cancel: func() { change("") },
	}
}

// filterQuery filters as the user types. While the text is no valid filter, the last valid one stays.
func (m *model) filterQuery() *query {
	names, from, old := filter.NamesOf(m.session, m.run.Engine.Hooks()), m.timeline.Event().Number, m.timeline.Filter()
	apply := func(f *filter.Filter) {
		m.setFilter(f)
		m.timeline.Settle(from)
		m.selection.spot = spot{}
	}
	enter := func(text string) error {
		parsed, err := filter.Parse(text, names)
		if err == nil {
			apply(parsed)
		}
		return err
	}
	q := &query{
		sign: "&", count: m.timeline.FilterCount, enter: enter, cancel: func() { apply(old) },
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
	}
	return q
}

// filterHint offers what could come next, or says what is wrong.
func filterHint(names filter.Names, text string) styled.Line {
	const syntax = "a,b either · !term not · \"a b\""
	_, choices := names.Complete(text)
	if _, err := filter.Parse(text, names); err != nil {
		return styled.Join(styled.Space(1), styled.Brief(themes.Warning, err.Error()))
	} else if len(choices) == 0 {
		return styled.Of(themes.Muted, " A file or a bare word is part of the text, or a glob · "+syntax)
	}
	line := styled.Join(styled.Of(themes.Key, " tab "), styled.Brief(themes.Strong, choices[0]), styled.Space(1))
	return styled.List(styled.Join(line, styled.Brief(themes.Plain, strings.Join(choices[1:], " "))), styled.Of(themes.Muted, syntax))
}
