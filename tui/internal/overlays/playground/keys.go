package playground

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

// Keys implements pane.Pane. All other keys edit the query.
func (p *Playground) Keys() keymap.Group {
	other, view, hasHits := asKind, "tree", len(p.tally.hits) > 0
	if p.trial.reading == asKind {
		other = asPattern
	}
	if p.asTree {
		view = "text"
	}

	scroll := func(step int) func() tea.Cmd {
		return keymap.Act(func() { p.pager.Scroll(step * max(p.arrange().body.H-1, 1)) })
	}
	return keymap.Group{Title: p.Title(), Bindings: []keymap.Binding{
		keymap.Bind("Show the next edit that introduces the query",
			func() tea.Cmd { return p.move(1) }, "down", "ctrl+n").HintedIf(hasHits, "edit"),
		keymap.Bind("Show the previous such edit", func() tea.Cmd { return p.move(-1) }, "up", "ctrl+p").
			HintedIf(hasHits, "edit"),
		keymap.Bind("Go to the edit that is shown", p.goThere, "enter").HintedIf(p.cursor >= 0, "go there"),
		keymap.Bind("Read the query as a pattern, or as node kinds", func() tea.Cmd {
			p.chosen = other
			return p.restart()
		}, "tab").Hinted("as " + string(other)),
		keymap.Bind("Show the syntax tree, or the text", func() tea.Cmd {
			p.asTree = !p.asTree
			return p.examine()
		}, "ctrl+t").Hinted(view),
		keymap.Bind("Apply the hook's keep, or leave it out", p.toggleKeep, "ctrl+o").HintedIf(p.keep != nil, "keep"),
		keymap.Bind("Scroll down", scroll(1), "pgdown").Hinted("scroll"),
		keymap.Bind("Scroll up", scroll(-1), "pgup"),
		keymap.Bind("Put a line break in the pattern", func() tea.Cmd {
			return p.edit(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(newline)})
		}, "ctrl+j"),
		keymap.Bind("Close", keymap.Act(p.close), "esc").Hinted("close"),
	}}
}

// Press implements pane.Overlay.
func (p *Playground) Press(key tea.KeyMsg) (cmd tea.Cmd, done bool) {
	if b, ok := keymap.Find(p.Keys().Bindings, key.String()); ok && key.Type != tea.KeyRunes {
		cmd = b.Do()
	} else {
		cmd = p.edit(key)
	}
	return cmd, p.done
}

func (p *Playground) edit(key tea.KeyMsg) tea.Cmd {
	if key.Paste {
		breaks := strings.NewReplacer("\r\n", newline, "\n", newline, "\r", newline)
		key.Runes = []rune(breaks.Replace(strings.Trim(string(key.Runes), "\r\n")))
	}
	if !p.field.Press(key) {
		return nil
	}
	p.given = guessed
	if blank(p.field.Text()) {
		p.chosen = guessed
	}
	return p.restart()
}

func (p *Playground) toggleKeep() tea.Cmd {
	if p.keep == nil {
		return pane.Toast("The hook has no keep that can be applied here")
	}
	p.useKeep = !p.useKeep
	return p.restart()
}

// move goes through the hits. The edit that the user stands on comes before them, unless it is one.
func (p *Playground) move(step int) tea.Cmd {
	hits, first := p.tally.hits, -1
	if len(hits) == 0 {
		return pane.Toast("No edit introduces this")
	}
	if own := slices.IndexFunc(hits, func(h hit) bool { return sameCall(h.event, p.origin) }); own >= 0 {
		first = 0
		if p.cursor < 0 {
			p.cursor = own
		}
	}
	p.cursor = min(max(p.cursor+step, first), len(hits)-1)
	return p.examine()
}

func (p *Playground) goThere() tea.Cmd {
	ev := p.shown()
	p.close()
	if ev == nil {
		return nil
	}
	msg := pane.SelectMsg{Event: ev.Position, Hook: p.hook}
	return func() tea.Msg { return msg }
}

func (p *Playground) close() {
	p.cancel()
	p.done = true
}
