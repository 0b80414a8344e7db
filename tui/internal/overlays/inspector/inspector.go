// Package inspector is the overlay that lists a prompt's blocks and contexts with the layers that made them, and
// switches them off and on.
package inspector

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

// Key opens the inspector, and closes it.
const Key = "b"

// Inspector follows the selected decision.
type Inspector struct {
	toggle func(hook *replay.Hook, key string, on bool) tea.Cmd
	outer  func() []keymap.Binding

	asked    subject // of the latest listing, which may be on its way
	building bool
	listing  listing
	cursor   int
	detail   pager.Pager

	width, height int
	done          bool
}

type subject struct {
	run      *playback.Run
	event    *sessions.Event
	decision *replay.Decision // nil where no hook listens
}

type listing struct {
	subject
	prompt *replay.Decision // the decision, or its preview
	rows   []row
}

// BuiltMsg carries a listing from [Inspector.Refresh] to [Inspector.Show].
type BuiltMsg struct {
	of      *Inspector
	listing listing
}

// New makes an inspector. It calls toggle to switch a key, and outer for the screen's keys that work under it.
func New(toggle func(hook *replay.Hook, key string, on bool) tea.Cmd, outer func() []keymap.Binding) *Inspector {
	return &Inspector{toggle: toggle, outer: outer}
}

// Applies reports whether a hook's prompt is made of blocks.
func Applies(hook *replay.Hook) bool { return hook != nil && hook.AsksModel() && !hook.Standalone }

// Refresh is the command that lists a decision, or nil if that is the one showing or another is on its way.
func (in *Inspector) Refresh(run *playback.Run, ev *sessions.Event, d *replay.Decision) tea.Cmd {
	s := subject{run, ev, d}
	if s == in.asked || in.building {
		return nil
	}
	in.asked, in.building = s, true
	return func() tea.Msg {
		l := listing{subject: s, prompt: d}
		if d != nil && Applies(d.Hook) {
			if d.Prompt == "" {
				if preview := run.Engine.Preview(ev, d.Hook); len(preview.Blocks)+len(preview.Layered) > 0 {
					l.prompt = preview
				}
			}
			l.rows = rowsOf(l.prompt, run.Engine.Options().Toggles)
		}
		return BuiltMsg{in, l}
	}
}

// Show puts a listing on the screen, with the cursor on the key that it was on.
func (in *Inspector) Show(msg BuiltMsg) {
	if msg.of != in {
		return
	}
	at := slices.IndexFunc(msg.listing.rows, row.on)
	if rows := in.listing.rows; len(rows) > 0 {
		if i := slices.IndexFunc(msg.listing.rows, func(r row) bool { return r.Key == rows[in.cursor].Key }); i >= 0 {
			at = i
		}
	}
	in.building, in.listing = false, msg.listing
	in.moveTo(at)
}

func (in *Inspector) moveTo(i int) {
	rows := in.listing.rows
	in.cursor = max(min(i, len(rows)-1), 0)
	if len(rows) > 0 {
		in.detail.Show(rows[in.cursor].describe(), false)
	}
}

// Title implements pane.Pane.
func (in *Inspector) Title() string { return "Blocks" }

// Press implements pane.Overlay.
func (in *Inspector) Press(key tea.KeyMsg) (cmd tea.Cmd, done bool) {
	cmd = keymap.Press(in.Keys(), key)
	return cmd, in.done
}

// Keys implements pane.Pane.
func (in *Inspector) Keys() keymap.Group {
	rows, hint := in.listing.rows, ""
	if len(rows) > 0 {
		hint = map[bool]string{true: "switch off", false: "switch on"}[rows[in.cursor].on()]
	}
	s := in.detail.View().Scroll
	scrolls := len(rows) > 0 && (s.First > 0 || s.End < s.Total)
	move := func(to int) func() tea.Cmd { return keymap.Act(func() { in.moveTo(to) }) }
	scroll := func(step int) func() tea.Cmd {
		return keymap.Act(func() { in.detail.Scroll(step * max(in.arrange().detail-1, 1)) })
	}
	return keymap.Group{Title: in.Title(), Bindings: slices.Concat([]keymap.Binding{
		keymap.Bind("Switch the block or context off or on, for this hook", in.flip, " ").Hinted(hint).
			Until(!in.building, "the blocks"),
		keymap.Bind("Next block", move(in.cursor+1), "j", "down").Hinted("block"),
		keymap.Bind("Previous block", move(in.cursor-1), "k", "up").Hinted("block"),
		keymap.Bind("First block", move(0), "g", "home"),
		keymap.Bind("Last block", move(len(rows)), "G", "end"),
		keymap.Bind("Scroll its text down", scroll(1), "]", "ctrl+d", "pgdown").HintedIf(scrolls, "text"),
		keymap.Bind("Scroll its text up", scroll(-1), "[", "ctrl+u", "pgup").HintedIf(scrolls, "text"),
	}, in.outer(), []keymap.Binding{
		keymap.Bind("Close", keymap.Act(func() { in.done = true }), "esc", "q", "enter", Key).Hinted("close"),
	})}
}

func (in *Inspector) flip() tea.Cmd {
	if len(in.listing.rows) == 0 {
		return pane.Toast("There is no block here to switch")
	}
	r := in.listing.rows[in.cursor]
	return in.toggle(in.listing.decision.Hook, r.Key, !r.on())
}
