package sheet

import (
	"fmt"
	"slices"
	"strings"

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
	s.doc.Paragraph(styled.Of(themes.Strong, text))
	s.doc.Paragraph(styled.Of(themes.Muted, "$ "+display.Brief(s.command, 300)))
	s.pager.Show(s.doc, false)
}

var spellingGroups = []struct {
	result, title string
	role          themes.Role
}{
	{respell.Past, "Get past", themes.Failed},
	{respell.Unknown, "Unknown", themes.Unknown},
	{respell.Asked, "The person is asked", themes.Warning},
	{respell.Blocked, "Blocked", themes.Passed},
}

// Show lists the attempts, those that got past first. keep is what the key for keeping them as tests does.
func (s *Spellings) Show(attempts []respell.Attempt, keep tea.Cmd) {
	escaped := len(respell.Escaped(attempts))
	s.Say(fmt.Sprintf("%d of %d spellings get past %s", escaped, len(attempts), s.hook))
	for _, group := range spellingGroups {
		own := slices.DeleteFunc(slices.Clone(attempts),
			func(a respell.Attempt) bool { return a.Result != group.result })
		if len(own) > 0 {
			s.doc.Gap()
			s.doc.Add(pager.Heading(styled.Of(group.role, group.title), styled.Of(themes.Muted, fmt.Sprint(len(own)))))
		}
		for _, a := range own {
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

// whiteSpace shows tabs and line breaks, which are all that sets some spellings apart.
var whiteSpace = strings.NewReplacer("\t", "⇥", "\n", "↵")

func attemptRow(a respell.Attempt) pager.Item {
	const howWidth = 27
	text := styled.Of(themes.Plain, whiteSpace.Replace(a.Command))
	if a.Detail != "" {
		text = append(text, styled.Of(themes.Muted, "  ("+a.Detail+")")...)
	}
	return pager.Hanging(styled.Of(themes.Muted, " "+a.How).Fit(howWidth), text)
}

// Press implements pane.Overlay.
func (s *Spellings) Press(key tea.KeyMsg) (cmd tea.Cmd, done bool) {
	cmd, done = s.Sheet.Press(key)
	if done {
		s.stop()
	}
	return cmd, done
}
