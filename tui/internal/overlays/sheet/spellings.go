package sheet

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/respell"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// SpellingsKey opens and closes the sheet of spellings.
const SpellingsKey = "B"

// Spellings shows which other ways to write a command get past the hook that blocks it.
type Spellings struct {
	*Sheet
	hook, command string
	stop          func()
}

// NewSpellings makes a sheet that waits for its results. Closing it calls stop.
func NewSpellings(hook, command string, stop func()) *Spellings {
	s := &Spellings{Sheet: New("Other spellings", SpellingsKey, pager.Doc{}), hook: hook, command: command, stop: stop}
	s.Say("Trying them on " + hook + "… Only the hook runs, never the command.")
	return s
}

// Say shows a sentence in place of results.
func (s *Spellings) Say(text string) {
	s.doc = pager.Doc{}
	s.doc.Paragraph(styled.Of(themes.Strong, display.Line(text)))
	s.doc.Paragraph(styled.Of(themes.Muted, "$ "+display.Line(display.Brief(s.command, 300))))
	s.pager.Show(s.doc, false)
}

// Show lists the attempts, those that got past first. keep is what the key for keeping them as tests does.
func (s *Spellings) Show(attempts []respell.Attempt, keep tea.Cmd) {
	escaped := len(respell.Escaped(attempts))
	s.Say(fmt.Sprintf("%d of %d spellings get past %s", escaped, len(attempts), s.hook))
	for _, group := range [][2]string{
		{respell.Past, "Get past"}, {respell.Unknown, "Unknown"}, {respell.Asked, "The person is asked"},
		{respell.Blocked, "Blocked"},
	} {
		headed := false
		for _, a := range attempts {
			if a.Result != group[0] {
				continue
			}
			if !headed {
				addHeading(&s.doc, group[1])
			}
			headed = true
			s.doc.Add(attemptRow(a))
		}
	}
	s.pager.Show(s.doc, false)
	if escaped > 0 {
		s.actions = []keymap.Binding{
			keymap.Bind("Keep those that get past as tests", func() tea.Cmd { s.done = true; return keep }, "e").
				Hinted("keep as tests"),
		}
	}
}

func attemptRow(a respell.Attempt) pager.Item {
	const howWidth = 27
	text := styled.Of(themes.Plain, display.Line(a.Command))
	if a.Detail != "" {
		text = append(text, styled.Of(themes.Muted, "  ("+display.Line(a.Detail)+")")...)
	}
	how := styled.Of(themes.Muted, " "+a.How).Fit(howWidth)
	return func(width int) []styled.Line { return styled.Hang(how, text, width) }
}

// Press implements pane.Overlay.
func (s *Spellings) Press(key tea.KeyMsg) (cmd tea.Cmd, done bool) {
	cmd, done = s.Sheet.Press(key)
	if done {
		s.stop()
	}
	return cmd, done
}
