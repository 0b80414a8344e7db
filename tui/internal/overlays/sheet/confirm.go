package sheet

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Confirm shows what is about to happen, each item in full. Only y makes it happen.
func Confirm(title, lead string, items []string, verb string, do tea.Cmd) *Sheet {
	var doc pager.Doc
	doc.Paragraph(styled.Of(themes.Strong, lead))
	doc.Gap()
	for _, item := range items {
		doc.Add(bulleted(item))
	}
	s := New(title, "n", doc)
	s.actions = []keymap.Binding{keymap.Bind(title, func() tea.Cmd { s.done = true; return do }, "y").Hinted(verb)}
	return s
}

// Message shows a text that is too long for the footer.
func Message(title, text string) *Sheet {
	var doc pager.Doc
	doc.Paragraph(styled.Of(themes.Plain, text))
	return New(title, "n", doc)
}
