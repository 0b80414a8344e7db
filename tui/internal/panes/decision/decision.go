// Package decision is the pane that shows what the selected hook did at the selected event: its trace, the blocks of
// its prompt and what their clips cut, the exact texts that went in and out, and how the prompt differs from the last.
package decision

import (
	"fmt"
	"maps"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// tightUnder is the height below which a page leaves out its gaps and its small print.
const tightUnder = 12

// An aim says where to stand in a new page. A greater one wins.
type aim int

const (
	stay aim = iota
	atCursor
	atTop
	atClip
)

// Pane shows one decision. The zero value is empty.
type Pane struct {
	at   pane.Moment
	run  *playback.Run // that at came from
	look look

	findings findings // of run's hooks

	stale, building bool // whether page is behind at and look, and whether a new one is on its way
	aim             aim

	page   page
	pager  pager.Pager
	live   *Live // is drawn in place of the page
	cursor int   // among the page's heads
	trail  trail

	width, height int
}

// BuiltMsg carries a page from [Pane.Refresh] to [Pane.Show].
type BuiltMsg struct {
	page page
	aim  aim
}

// Prepare implements pane.Follower. The page depends on the user's choices too, so [Pane.Refresh] does the work.
func (p *Pane) Prepare(at pane.Moment) func() {
	return func() {
		if at.Again || placeOf(at) == placeOf(p.at) {
			p.rebuild(stay)
		} else {
			p.rebuild(atTop)
			p.look.cause, p.look.reveal = p.trail.arrive(placeOf(at)), false
		}
		p.at = at
	}
}

func (p *Pane) rebuild(a aim) { p.stale, p.aim = true, max(p.aim, a) }

// Refresh is the command that builds the page anew, or nil if it is up to date or one is in flight.
// run is the replay that the last prepared moment came from.
func (p *Pane) Refresh(run *playback.Run) tea.Cmd {
	if p.run != run || p.findings == nil {
		p.findings = findings{}
	}
	p.run = run
	if !p.stale || p.building || p.at.Event == nil {
		return nil
	}
	r, a := request{at: p.at, look: p.look}, p.aim
	r.look.flipped = maps.Clone(p.look.flipped)
	if run != nil {
		r.engine, r.scouted = run.Engine, run.Scouting()
	}
	if d := p.at.Decision; d != nil && !playback.IsGuest(d.Hook) {
		r.findings = p.findings.of(d.Hook, run.Engine.Options().Upstream, p.at.Event.Client())
	}
	if p.look.view == diffView {
		r.previous = p.previous()
	}
	p.stale, p.building, p.aim = false, true, stay
	return func() tea.Msg { return BuiltMsg{r.build(), a} }
}

// Building reports whether a new page is on its way.
func (p *Pane) Building() bool { return p.building }

// Show puts a built page on the screen.
func (p *Pane) Show(msg BuiltMsg) {
	p.building, p.page = false, msg.page
	p.pager.Show(p.page.Doc, msg.aim < atTop)
	p.Resize(p.width, p.height)
	switch msg.aim {
	case atTop:
		p.cursor = 0
	case atCursor:
		p.showCursor()
	case atClip:
		p.showClip()
	}
}

// Title implements pane.Pane.
func (p *Pane) Title() string {
	if p.page.preview {
		return "Preview"
	}
	return [...]string{"Hooks", "Prompt", "Payload", "Stdout", "Prompt diff"}[p.page.view]
}

// Resize implements pane.Pane.
func (p *Pane) Resize(width, height int) {
	p.width, p.height = width, height
	if tight := height < tightUnder; tight != p.look.tight {
		p.look.tight = tight
		p.rebuild(stay)
	}
	p.pager.Resize(width, max(height-len(p.pinned()), 0))
}

// pinned is the rows that do not scroll. A preview's label is one, so that no part of it can be taken for a fact.
func (p *Pane) pinned() []styled.Line {
	rows := p.tabs()
	if p.page.preview {
		label := styled.Join(styled.Of(themes.Warning, " Preview: not sent in this replay"), hint(previewKey, "closes"))
		rows = append(rows, label.Fit(p.width).On(themes.SelectedIdle))
	}
	return rows
}

// View implements pane.Pane.
func (p *Pane) View(focused bool) frame.Content {
	c, at := p.pager.View(), p.page.at
	if focused {
		p.markCursor(c.Lines)
	}
	if p.live != nil {
		c = frame.Content{Lines: p.live.rows(p.width, p.height-len(p.pinned()))}
	}
	if at.Decision == nil {
		return c
	}
	c.Lines = append(p.pinned(), c.Lines...)
	c.Note = styled.Of(themes.Muted, fmt.Sprintf("%s, event %s", at.Event.Name, at.Event.ID()))
	if p.page.effect != "" && p.live == nil && at.Aside == nil {
		c.Note = styled.Join(c.Note, styled.Of(themes.Faint, " → "), styled.Of(themes.Fired, string(p.page.effect)))
	}
	place := slices.Index(playback.Order(p.page.marks), p.selected()) + 1
	c.Count = styled.Of(themes.Muted, fmt.Sprintf("%d of %d", place, len(at.Result.Decisions)))
	c.Legend = origin(at.Decision, p.width-c.Count.Width()-6)
	return c
}

// origin says what kind of hook decided, and where it is declared. A long path loses its start.
func origin(d *replay.Decision, width int) styled.Line {
	kind, source := styled.Of(themes.Faint, d.Hook.Kind), styled.Of(themes.Faint, d.Hook.Source.String())
	if playback.IsGuest(d.Hook) {
		source = styled.Of(themes.Faint, "in no loaded settings file")
	}
	if u := d.Upstream; u != nil && u.Real { // a busy header has no room for it
		source = styled.List(source, styled.Of(themes.Faint, u.String()))
	}
	return styled.List(kind, source.TruncateLeft(width-kind.Width()-3))
}
