// Package pane is the contract between the root model and the parts of the screen.
// Panes do not hold each other: they are told of a [Moment], and ask for things by message.
package pane

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
)

// Pane is a part of the screen with its own state and keys. No method may do I/O or work that grows with the session.
type Pane interface {
	// Title is short enough to serve as a tab.
	Title() string
	// Resize gives the size inside the border. A hidden pane keeps its state.
	Resize(width, height int)
	View(focused bool) frame.Content
	// Keys are the bindings that apply while the pane has the focus.
	Keys() keymap.Group
}

// Follower is a pane whose content depends on the selection.
type Follower interface {
	// Prepare does the slow work, off the UI goroutine, and so must not touch the pane.
	// The function that it returns is called on the UI goroutine, unless the selection has moved on.
	Prepare(Moment) (show func())
}

// Clicker is a pane in which a click selects something. The cell is counted from inside the border.
type Clicker interface {
	Click(x, y int) tea.Cmd
}

// Moment is an event with what the hooks did there.
type Moment struct {
	Session *sessions.Session
	Event   *sessions.Event
	// Result is nil until the replay has come this far.
	Result *replay.Result
	// Decision is the selected hook's, within Result. It is nil when no hook listens.
	Decision *replay.Decision
	// Aside, if not nil, is a run of that hook to show in the place of Decision.
	Aside *workspace.Aside
	// Again means that the same hook is showing at this event, from an earlier replay and perhaps by another name.
	Again bool
}

// Overlay is a pane that floats over the others, and gets every key but ctrl+c while it is on top.
type Overlay interface {
	Pane
	// Size is the size that it would like, border included, given the room that there is.
	Size(width, height int) (w, h int)
	// Press handles a key, and reports whether the overlay is done.
	Press(key tea.KeyMsg) (cmd tea.Cmd, done bool)
}

// SelectMsg asks the root to go to an event and, unless it is nil, to show that hook.
type SelectMsg struct {
	Event int
	Hook  *replay.Hook
}

// ToastMsg shows in the footer until the next key.
type ToastMsg string

// Toast says why a key did nothing, or what it did when that cannot be seen.
func Toast(text string) tea.Cmd {
	return func() tea.Msg { return ToastMsg(text) }
}
