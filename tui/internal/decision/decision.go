// Package decision is the pane that shows what the selected hook did at the selected event: its trace, and the
// blocks of its prompt.
package decision

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/frame"
	"github.com/hooktui/hooktui/tui/internal/keymap"
	"github.com/hooktui/hooktui/tui/internal/pager"
	"github.com/hooktui/hooktui/tui/internal/pane"
	"github.com/hooktui/hooktui/tui/internal/styled"
)

// A view is one way to look at a decision. The user's choice lasts from event to event.
type view int

const (
	blocksView     view = iota // the trace, and the blocks but for the transcript window, which is long
	transcriptView             // the same with that window
	promptView                 // the text that the model would get
	views
)

// Pane shows one decision. The zero value is empty.
type Pane struct {
	at    pane.Moment
	docs  [views]pager.Doc
	view  view
	pager pager.Pager

	width, height int
}

// Prepare implements pane.Follower.
func (p *Pane) Prepare(at pane.Moment) func() {
	var docs [views]pager.Doc
	for v := range docs {
		docs[v] = describe(at, view(v))
	}
	return func() {
		same := at.Again || at.Event == p.at.Event && hookName(at) == hookName(p.at)
		p.at, p.docs = at, docs
		p.pager.Show(docs[p.view], same)
	}
}

func describe(at pane.Moment, v view) (doc pager.Doc) {
	d := at.Decision
	switch {
	case at.Result == nil:
		doc.Paragraph(styled.Of(themes.Muted, "The replay has not come this far yet…"))
		return doc
	case d == nil:
		doc.Paragraph(styled.Of(themes.Muted, "No hook listens to "+at.Event.Name+"."))
	case v == promptView && d.Prompt != "":
		addPrompt(&doc, d)
		return doc
	default:
		addTrace(&doc, d)
		addBlocks(&doc, d, v == transcriptView)
		if d.Hook.Standalone {
			addStandalone(&doc, d)
		}
	}
	addUnclaimed(&doc, at.Result)
	addStdin(&doc, d)
	return doc
}

func hookName(at pane.Moment) string {
	if at.Decision == nil {
		return ""
	}
	return at.Decision.Hook.Name
}

// Title implements pane.Pane.
func (p *Pane) Title() string {
	if p.view == promptView && p.at.Decision != nil && p.at.Decision.Prompt != "" {
		return "Prompt"
	}
	return "Hooks"
}

// Resize implements pane.Pane.
func (p *Pane) Resize(width, height int) {
	p.width, p.height = width, height
	p.pager.Resize(width, max(height-len(p.tabs()), 0))
}

// Keys implements pane.Pane.
func (p *Pane) Keys() keymap.Group {
	return keymap.Group{Title: "Hooks", Bindings: append(p.pager.Bindings(), p.pager.HopBindings("block")...)}
}

// ViewKeys choose what the pane shows, and apply whichever pane has the focus.
func (p *Pane) ViewKeys() []keymap.Binding {
	return []keymap.Binding{
		keymap.Bind("Show or hide the exact prompt", func() tea.Cmd { return p.toggle(promptView) }, "p").Hinted("prompt"),
		keymap.Bind("Fold or unfold the transcript block", func() tea.Cmd { return p.toggle(transcriptView) }, "t"),
	}
}

func (p *Pane) toggle(v view) tea.Cmd {
	d, was := p.at.Decision, p.view
	switch {
	case p.view == v:
		p.view = blocksView
	case d == nil || d.Prompt == "":
		return pane.Toast("There is no prompt here: n goes to the next one")
	case v == transcriptView && (len(d.Blocks) == 0 || d.Blocks[0].Tag != replay.WindowTag):
		return pane.Toast("This hook sends no transcript")
	default:
		p.view = v
	}
	p.pager.Show(p.docs[p.view], was != promptView && p.view != promptView)
	return nil
}

// View implements pane.Pane.
func (p *Pane) View(bool) frame.Content {
	c := p.pager.View()
	d := p.at.Decision
	if d == nil {
		return c
	}
	c.Lines = append(p.tabs(), c.Lines...)
	c.Note = styled.Of(themes.Muted, fmt.Sprintf("%s, event %d", p.at.Event.Name, p.at.Event.Number))
	c.Count = styled.Of(themes.Muted, fmt.Sprintf("%d of %d", p.selected()+1, len(p.at.Result.Decisions)))
	c.Legend = styled.List(styled.Of(themes.Faint, d.Hook.Kind), styled.Of(themes.Faint, d.Hook.Source.String())).
		TruncateLeft(p.width - c.Count.Width() - 6)
	return c
}
