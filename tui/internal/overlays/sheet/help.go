package sheet

import (
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/diffview"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Help lists the keys of each group, and what the signs on the screen mean. The legend has the signs of the panes.
func Help(opener string, legend []signs.Entry, groups ...keymap.Group) *Sheet {
	const termColumn = 16
	var doc pager.Doc
	define := func(term styled.Line, meaning string) {
		lead := styled.Join(styled.Space(2), term.Fit(max(termColumn, term.Width()+1)))
		doc.Add(pager.Hanging(lead, styled.Of(themes.Plain, meaning)))
	}
	sign := func(sign, word styled.Line, meaning string) {
		define(styled.Join(sign, styled.Space(1), word), meaning)
	}

	addHeading(&doc, "Marks: one for each hook that matches an event")
	for i := range outcome.Fired + 1 {
		kind := outcome.Fired - i
		sign(signs.Sign(kind), signs.Word(kind), signs.Meaning(kind))
	}
	for _, past := range signs.OfRecord {
		sign(signs.Mark(past.Mark), styled.Of(themes.Muted, past.Words), past.Meaning)
	}
	for _, group := range groups {
		addHeading(&doc, "Keys: "+group.Title)
		for _, b := range group.Bindings {
			define(styled.Of(themes.Key, b.Labels()), b.Help)
		}
	}
	addHeading(&doc, "Other signs")
	sign(styled.Of(themes.Accent, "▶"), nil, "the step that decided the outcome")
	sign(styled.Of(themes.Warning, signs.Disagrees), nil, "the replay differs from what the transcript recorded")
	sign(styled.Of(themes.Accent, signs.Changed), nil, "an event that the last flip, switch or reload changed")
	sign(diffview.Introduced.Sign(), nil, "code that the edit introduces and the hook looks for")
	sign(diffview.Dropped.Sign(), nil, "such code that the hook's keep dropped")
	sign(diffview.Existing.Sign(), nil, "such code that was there before")
	for _, entry := range legend {
		sign(entry.Symbol, nil, entry.Meaning)
	}
	return New("Help", opener, doc)
}
