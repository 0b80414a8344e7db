package change

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

const sidewaysStep = 8

// Keys implements pane.Pane.
func (p *Pane) Keys() keymap.Group {
	several := len(p.page.files) > 1
	return keymap.Group{Title: "Change",
		Bindings: slices.Concat(p.pager.Bindings(), p.pager.HopBindings("hunk"), []keymap.Binding{
			keymap.Bind("Next file", func() tea.Cmd { return p.hopFile(true) }, "}").HintedIf(several, "file"),
			keymap.Bind("Previous file", func() tea.Cmd { return p.hopFile(false) }, "{").HintedIf(several, "file"),
		})}
}

// ViewKeys change how the pane shows its text, whichever pane has the focus. Only a focused pane hints at them.
func (p *Pane) ViewKeys(focused bool) []keymap.Binding {
	other := "split"
	if p.split {
		other = "unified"
	}
	hasSides, cut := focused && len(p.page.doc.diffs) > 0, focused && p.sideways
	return []keymap.Binding{
		keymap.Bind("Show the diff side by side, or unified", p.toggleSplit, "|").HintedIf(hasSides, other),
		keymap.Bind("Wrap the change's long lines, or cut them", p.toggleWrap, "W").HintedIf(cut, "wrap"),
		keymap.Bind("Scroll the change to the left", p.scrollLeft, "<").HintedIf(cut, "sideways"),
		keymap.Bind("Scroll the change to the right", p.scrollRight, ">").HintedIf(cut, "sideways"),
	}
}

func (p *Pane) toggleSplit() tea.Cmd {
	switch {
	case len(p.page.doc.diffs) == 0:
		return pane.Toast("Nothing here has both an old and a new side")
	case p.width < splitLeast:
		return pane.Toast("The pane is too narrow for two sides: z gives it the whole screen")
	}
	p.chosen = new(!p.split)
	p.arrange()
	return nil
}

func (p *Pane) toggleWrap() tea.Cmd {
	p.sideways, p.shift = !p.sideways, 0
	p.show(true)
	if p.sideways {
		return pane.Toast("Long lines are cut: < and > scroll sideways, W wraps them")
	}
	return pane.Toast("Long lines wrap")
}

func (p *Pane) scrollLeft() tea.Cmd {
	if p.shift == 0 {
		return pane.Toast("The start of each line is in view")
	}
	p.shift -= sidewaysStep
	p.show(true)
	return nil
}

// scrollRight stops wrapping, unless no line in view is long enough to scroll.
func (p *Pane) scrollRight() (cmd tea.Cmd) {
	was := p.sideways
	p.sideways = true
	p.show(true)
	p.pager.View()
	if p.page.flow != nil && p.page.flow.Cut {
		p.shift += sidewaysStep
	} else {
		p.sideways, cmd = was, pane.Toast("The end of each line is in view")
	}
	p.show(true)
	return cmd
}

func (p *Pane) hopFile(forward bool) tea.Cmd {
	if len(p.page.files) < 2 {
		return pane.Toast("There is no other file here")
	}
	view, files := p.pager.View().Scroll, slices.Clone(p.page.files)
	if !forward {
		slices.Reverse(files)
	}
	for _, item := range files {
		if p.split {
			item = p.page.doc.convert(item, true)
		}
		if forward && item > view.First && view.End < view.Total || !forward && item < view.First {
			p.pager.Goto(item)
			return nil
		}
	}
	if forward {
		return pane.Toast("The last file is in view")
	}
	return pane.Toast("The first file is in view")
}
