// Package overview is the overlay that sums up what the transcript recorded of each hook.
package overview

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/funnel"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Key opens and closes the overview.
const Key = "O"

const widest = 140

// Overview has a cursor on one finding or hook. It keeps its order and its place while it is closed.
type Overview struct {
	data          *history.Overview // nil while it is being counted
	choose        func(funnel.Row)
	order         funnel.Order
	rows          []funnel.Row
	targets       []int
	cursor, top   int // among the targets, and among the rows
	width, height int
	done          bool
}

// Open readies the overlay, which will give choose the row that the user opens.
func (o *Overview) Open(choose func(funnel.Row)) { o.choose, o.done = choose, false }

// Show puts the totals in.
func (o *Overview) Show(data history.Overview) {
	o.data = &data
	o.arrange()
}

func (o *Overview) arrange() {
	if o.data != nil {
		o.rows = funnel.Overview(*o.data, o.order, max(o.width-2, 20))
		o.targets = funnel.Targets(o.rows)
		o.move(0)
	}
}

// Title implements pane.Pane.
func (o *Overview) Title() string { return "Overview: what the hooks really did" }

// Size implements pane.Overlay.
func (o *Overview) Size(width, height int) (w, h int) {
	if width <= widest {
		return width, height
	}
	return widest, min(height, max(len(o.rows), 1)+2)
}

// Resize implements pane.Pane.
func (o *Overview) Resize(width, height int) {
	if width != o.width || height != o.height {
		o.width, o.height, o.top = width, height, 0
		o.arrange()
	}
}

// Press implements pane.Overlay.
func (o *Overview) Press(key tea.KeyMsg) (cmd tea.Cmd, done bool) {
	cmd = keymap.Press(o.Keys(), key)
	return cmd, o.done
}

// Keys implements pane.Pane.
func (o *Overview) Keys() keymap.Group {
	move := func(by int) func() tea.Cmd { return keymap.Act(func() { o.move(by) }) }
	sort := func(by int) func() tea.Cmd { return keymap.Act(func() { o.sort(by) }) }
	return keymap.Group{Title: "Overview", Bindings: []keymap.Binding{
		keymap.Bind("Next finding or hook", move(1), "j", "down").Hinted("row"),
		keymap.Bind("Previous finding or hook", move(-1), "k", "up").Hinted("row"),
		keymap.Bind("Sort by the next column", sort(1), "s", "l", "right").Hinted("sort"),
		keymap.Bind("Sort by the previous column", sort(-1), "S", "h", "left").Hinted("sort"),
		keymap.Bind("Half a page down", move(o.height/2), "ctrl+d", "pgdown"),
		keymap.Bind("Half a page up", move(-o.height/2), "ctrl+u", "pgup"),
		keymap.Bind("To the start", move(-len(o.rows)), "g", "home"),
		keymap.Bind("To the end", move(len(o.rows)), "G", "end"),
		keymap.Bind("Show only this row's events", keymap.Act(o.open), "enter").Hinted("show its events").
			Until(o.data != nil, "the runs to be counted"),
		keymap.Bind("Close", keymap.Act(func() { o.done = true }), "esc", "q", Key).Hinted("close"),
	}}
}

// move keeps in view the line above the cursor and the one below, and at either end the lines that have no events.
func (o *Overview) move(by int) {
	if len(o.targets) == 0 {
		return
	}
	o.cursor = max(min(o.cursor+by, len(o.targets)-1), 0)
	at := o.targets[o.cursor]
	switch o.cursor {
	case 0:
		o.top = 0
	case len(o.targets) - 1:
		o.top = len(o.rows)
	}
	o.top = max(min(max(o.top, at+2-o.height), at-1, len(o.rows)-o.height), at+1-o.height, 0)
}

// sort puts the cursor on the hook that now comes first.
func (o *Overview) sort(by int) {
	o.order = o.order.Step(by)
	o.arrange()
	o.move(slices.IndexFunc(o.targets, func(at int) bool { return o.rows[at].Heading != nil }) - o.cursor)
}

func (o *Overview) open() {
	if len(o.targets) > 0 {
		o.done = true
		o.choose(o.rows[o.targets[o.cursor]])
	}
}

// View implements pane.Pane.
func (o *Overview) View(bool) (c frame.Content) {
	if o.data == nil {
		return frame.Content{Lines: []styled.Line{styled.Of(themes.Muted, "  Counting the recorded runs…")}}
	}
	selected, end := -1, min(o.top+max(o.height, 0), len(o.rows))
	if len(o.targets) > 0 {
		selected = o.targets[o.cursor] - o.top
		c.Legend = o.rows[o.targets[o.cursor]].Details().Truncate(o.width - 3)
	}
	c.Note = styled.Of(themes.Muted, "silent successes are not counted")
	c.Lines = funnel.Window(o.rows[min(o.top, end):end], selected, o.width)
	c.Scroll = frame.Scroll{First: o.top, End: end, Total: len(o.rows)}
	return c
}
