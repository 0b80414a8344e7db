// Package sheet has the overlays that are there to be read: the help, the notices and confirmations.
package sheet

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const (
	widest  = 80
	tallest = 200 // rows beyond these are not measured
)

// Sheet is a document that floats over the panes.
type Sheet struct {
	title   string
	opener  string // the key that opened it also closes it
	doc     pager.Doc
	pager   pager.Pager
	actions []keymap.Binding
	done    bool
}

// New makes a sheet.
func New(title, opener string, doc pager.Doc) *Sheet {
	s := &Sheet{title: title, opener: opener, doc: doc}
	s.pager.Show(doc, false)
	return s
}

func addHeading(doc *pager.Doc, title string) {
	doc.Gap()
	doc.Add(pager.Heading(styled.Of(themes.Strong, title), nil))
}

// Title implements pane.Pane.
func (s *Sheet) Title() string { return s.title }

// Resize implements pane.Pane.
func (s *Sheet) Resize(width, height int) { s.pager.Resize(width, height) }

// View implements pane.Pane.
func (s *Sheet) View(bool) frame.Content { return s.pager.View() }

// Keys implements pane.Pane.
func (s *Sheet) Keys() keymap.Group {
	leave := keymap.Bind("Close", keymap.Act(func() { s.done = true }), "esc", "q", "enter", s.opener).Hinted("close")
	return keymap.Group{Title: s.title, Bindings: append(slices.Concat(s.actions, s.pager.Bindings()), leave)}
}

// Size implements pane.Overlay.
func (s *Sheet) Size(width, height int) (w, h int) {
	w, h = min(width, widest), 2
	for item := 0; item < s.doc.Len() && h < min(height, tallest); item++ {
		h += len(s.doc.Rows(item, w-2))
	}
	return w, h
}

// Press implements pane.Overlay.
func (s *Sheet) Press(key tea.KeyMsg) (cmd tea.Cmd, done bool) {
	cmd = keymap.Press(s.Keys(), key)
	return cmd, s.done
}
