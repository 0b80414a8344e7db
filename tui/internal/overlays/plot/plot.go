// Package plot is the overlay that draws a session's size and tokens from prompt to prompt, against the focus
// thresholds.
package plot

import (
	"fmt"
	"slices"
	"sort"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/contexts/focus"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const (
	widest, tallest = 132, 36
	textRows        = 6 // all but the bars
)

// Plot has a cursor on one prompt.
type Plot struct {
	growth        func() playback.Growth
	event         int  // the cursor is on the last prompt up to this one
	fitted        bool // the scale is the session's own, even if that hides a threshold
	width, height int
	done          bool
}

// New makes a plot that starts at an event. It asks for the growth each time, and so follows new replays.
func New(growth func() playback.Growth, event int) *Plot { return &Plot{growth: growth, event: event} }

// Title implements pane.Pane.
func (p *Plot) Title() string { return "Session size" }

// Size implements pane.Overlay.
func (p *Plot) Size(width, height int) (w, h int) { return min(width, widest), min(height, tallest) }

// Resize implements pane.Pane.
func (p *Plot) Resize(width, height int) { p.width, p.height = width, height }

// Press implements pane.Overlay.
func (p *Plot) Press(key tea.KeyMsg) (cmd tea.Cmd, done bool) {
	cmd = keymap.Press(p.Keys(), key)
	return cmd, p.done
}

// Keys implements pane.Pane.
func (p *Plot) Keys() keymap.Group {
	sizes := p.growth().Sizes
	by := func(step int) func() tea.Cmd {
		return keymap.Act(func() {
			if len(sizes) > 0 {
				p.event = sizes[min(max(p.cursor(sizes)+step, 0), len(sizes)-1)].Event
			}
		})
	}
	tenth := max(len(sizes)/10, 1)
	return keymap.Group{Title: p.Title(), Bindings: []keymap.Binding{
		keymap.Bind("Previous prompt", by(-1), "h", "left", "k", "up").Hinted("prompt"),
		keymap.Bind("Next prompt", by(1), "l", "right", "j", "down").Hinted("prompt"),
		keymap.Bind("Go to this prompt", p.choose, "enter").Hinted("go there"),
		keymap.Bind("Next prompt that crossed a threshold",
			func() tea.Cmd { return p.hop(1) }, "]", "n").Hinted("crossing"),
		keymap.Bind("Previous such prompt", func() tea.Cmd { return p.hop(-1) }, "[", "N").Hinted("crossing"),
		keymap.Bind("Scale to the session alone, or to the thresholds too",
			keymap.Act(func() { p.fitted = !p.fitted }), "z").Hinted("scale"),
		keymap.Bind("A tenth of the session back", by(-tenth), "H", "ctrl+u", "pgup").Hinted("leap"),
		keymap.Bind("A tenth of the session on", by(tenth), "L", "ctrl+d", "pgdown").Hinted("leap"),
		keymap.Bind("First prompt", by(-len(sizes)), "g", "home"),
		keymap.Bind("Last prompt", by(len(sizes)), "G", "end"),
		keymap.Bind("Close", keymap.Act(func() { p.done = true }), "esc", "q", keymap.PlotKey).Hinted("close"),
	}}
}

func (p *Plot) cursor(sizes []playback.Size) int {
	return max(sort.Search(len(sizes), func(i int) bool { return sizes[i].Event > p.event })-1, 0)
}

func (p *Plot) choose() tea.Cmd {
	g := p.growth()
	p.done = true
	if len(g.Sizes) == 0 {
		return nil
	}
	to := pane.SelectMsg{Event: g.Sizes[p.cursor(g.Sizes)].Event, Hook: g.Hook}
	return func() tea.Msg { return to }
}

func (p *Plot) hop(step int) tea.Cmd {
	sizes := p.growth().Sizes
	for i := p.cursor(sizes) + step; 0 <= i && i < len(sizes); i += step {
		if sizes[i].Crossed {
			p.event = sizes[i].Event
			return nil
		}
	}
	if step < 0 {
		return pane.Toast("No earlier prompt crossed a threshold")
	}
	return pane.Toast("No later prompt crossed a threshold")
}

// View implements pane.Pane.
func (p *Plot) View(bool) frame.Content {
	g := p.growth()
	if len(g.Sizes) == 0 {
		return frame.Content{Lines: []styled.Line{styled.Of(themes.Muted,
			" No focus hook has seen a prompt in this replay so far.")}}
	}
	cursor, t := p.cursor(g.Sizes), g.Thresholds
	at, x := g.Sizes[cursor], newAxis(len(g.Sizes), p.width-leftMargin-rightMargin)
	size := chart{x: x, cursor: cursor, fitted: p.fitted, format: signs.Bytes, warn: t.WarnBytes,
		critical: t.CriticalBytes}
	tokens := chart{x: x, cursor: cursor, fitted: p.fitted, format: rough, warn: t.WarnTokens,
		critical: t.CriticalTokens}
	tokensTitle := styled.Of(themes.Strong, "Tokens")
	if g.Rules == focus.Script {
		tokens.warn, tokens.critical = 0, 0
		tokensTitle = styled.List(tokensTitle, styled.Of(themes.Faint, "the script's class goes by bytes alone"))
	}
	size.peaks = x.peaks(g.Sizes, func(s playback.Size) int64 { return s.Bytes })
	tokens.peaks = x.peaks(g.Sizes, func(s playback.Size) int64 { return s.Tokens })
	rows, class := max(p.height-textRows, 2), outcome.ClassOf(at.Class)
	state := styled.Join(styled.Of(themes.Muted, "class "), signs.ClassWord(class))
	if at.Crossed {
		state = styled.Join(signs.ClassSign(class), styled.Of(themes.Muted, " rose to "), signs.ClassWord(class))
	}
	where := styled.Of(themes.Strong, fmt.Sprintf(" Prompt %s, event %s", count(int64(cursor+1)), at.ID))
	return frame.Content{
		Note: styled.List(styled.Brief(themes.Muted, g.Hook.Name), styled.Of(themes.Muted, g.Rules+" rules")),
		Legend: styled.Join(signs.Crossing(outcome.Warn), signs.Crossing(outcome.Critical),
			styled.Of(themes.Faint, "first reached")),
		Count: styled.Of(themes.Muted, count(int64(cursor+1))+" of "+count(int64(len(g.Sizes)))),
		Lines: slices.Concat(
			[]styled.Line{styled.List(where, state, signs.Level(at.Base, at.Level))},
			frame.Heading(styled.Of(themes.Strong, "Size"), styled.Of(themes.Plain, count(at.Bytes)+" bytes"),
				p.width)[:1],
			size.draw(rows-rows/2),
			frame.Heading(tokensTitle, styled.Of(themes.Plain, count(at.Tokens)+" tokens"), p.width)[:1],
			tokens.draw(rows/2),
			x.draw(g.Sizes, cursor),
		),
	}
}

func count(n int64) string { return display.Thousands(int(n)) }

// rough is a count that fits beside the axis.
func rough(n int64) string {
	if n >= 100e6 {
		return count(n/1e6) + "M"
	}
	return count(n)
}
