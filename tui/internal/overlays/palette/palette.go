// Package palette is the overlay that finds an action by a few of its letters, shows its key, and runs it.
package palette

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/field"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const (
	widest, tallest = 100, 24
	keyColumn       = 11
	// The query and a rule stand above the list. A rule and two lines about the selected action stand below it.
	above, below = 2, 3
)

// Palette lists the actions that fit what has been typed.
type Palette struct {
	groups        []keymap.Group
	choose        func(keymap.Binding)
	query         field.Field
	found         []match
	at, first     int // the selected match, and the first in view
	width, height int
	done          bool
}

// New opens a palette on a table of keys. It gives choose the action to run once it has closed.
func New(groups []keymap.Group, choose func(keymap.Binding)) *Palette {
	p := &Palette{groups: groups, choose: choose, found: search(groups, "")}
	p.query.Placeholder = "a few letters of an action, such as run, clip or export"
	return p
}

// Title implements pane.Pane.
func (p *Palette) Title() string { return "Actions" }

// Size implements pane.Overlay.
func (p *Palette) Size(width, height int) (w, h int) { return min(width, widest), min(height, tallest) }

// Resize implements pane.Pane.
func (p *Palette) Resize(width, height int) {
	p.width, p.height = width, height
	p.move(0)
}

func (p *Palette) rows() int { return max(p.height-above-below, 1) }

func (p *Palette) move(step int) {
	p.at = max(min(p.at+step, len(p.found)-1), 0)
	p.first = max(min(p.first, p.at), p.at-p.rows()+1)
}

// Keys implements pane.Pane.
func (p *Palette) Keys() keymap.Group {
	move := func(step int) func() tea.Cmd { return keymap.Act(func() { p.move(step) }) }
	return keymap.Group{Title: p.Title(), Bindings: []keymap.Binding{
		keymap.Bind("Next action", move(1), "down", "ctrl+n", "tab").Hinted("choose"),
		keymap.Bind("Previous action", move(-1), "up", "ctrl+p", "shift+tab").Hinted("choose"),
		keymap.Bind("A page down", move(p.rows()), "pgdown"),
		keymap.Bind("A page up", move(-p.rows()), "pgup"),
		keymap.Bind("Run the action", keymap.Act(p.run), "enter").Hinted("run"),
		keymap.Bind("Close", keymap.Act(func() { p.done = true }), "esc").Hinted("close"),
	}}
}

// run stays open on an action that cannot act, whose reason is in view.
func (p *Palette) run() {
	if len(p.found) > 0 && p.found[p.at].Refusal() == "" {
		p.done = true
		p.choose(p.found[p.at].Binding)
	}
}

// Press implements pane.Overlay.
func (p *Palette) Press(key tea.KeyMsg) (cmd tea.Cmd, done bool) {
	if b, ok := keymap.Find(p.Keys().Bindings, key.String()); ok {
		cmd = b.Do()
	} else if p.query.Press(key) {
		p.found, p.at, p.first = search(p.groups, p.query.Text()), 0, 0
	}
	return cmd, p.done
}

// View implements pane.Pane.
func (p *Palette) View(bool) frame.Content {
	rule := frame.Rule(themes.Border, p.width)
	lines := []styled.Line{styled.Join(styled.Of(themes.Accent, " > "), p.query.View(p.width-4)), rule}
	if len(p.found) == 0 {
		advice := styled.Of(themes.Muted, " No action matches. Try fewer letters, or ctrl+u to list all.")
		return frame.Content{Lines: append(lines, advice)}
	}
	end := min(p.first+p.rows(), len(p.found))
	list := make([]styled.Line, p.rows())
	for i := p.first; i < end; i++ {
		list[i-p.first] = p.row(p.found[i], i == p.at)
	}
	return frame.Content{
		Lines: slices.Concat(lines, list, []styled.Line{rule}, p.about(p.found[p.at])),
		Count: styled.Of(themes.Muted, fmt.Sprintf("%d of %d", p.at+1, len(p.found))),
	}
}

func (p *Palette) row(m match, selected bool) styled.Line {
	role, note := themes.Plain, styled.Of(themes.Faint, " "+m.group+" ")
	if m.Refusal() != "" {
		role, note = themes.Muted, styled.Of(themes.Warning, " not now ")
	} else if keyColumn+len(m.Help)+note.Width() >= p.width {
		note = nil
	}
	help := styled.Paint(m.Help, 0, len(m.Help), []styled.Range{{End: len(m.Help), Role: role}}, m.letters)
	key := styled.Of(themes.Key, " "+keymap.Label(m.Keys[0])).Fit(keyColumn)
	line := styled.Spread(styled.Join(key, help), note, p.width)
	if selected {
		return line.On(themes.Selected)
	}
	return line
}

// about says why the action cannot act now, or else what it does and all its keys.
func (p *Palette) about(m match) []styled.Line {
	text := styled.Of(themes.Warning, m.Refusal())
	if m.Refusal() == "" {
		text = styled.Join(styled.Of(themes.Muted, m.Help+": "), styled.Of(themes.Key, m.Labels()))
	}
	return styled.Hang(styled.Space(1), text, p.width-1)
}
