// Package app is the debugger's screen. Its root model owns the size, the focus and the overlays, and routes keys and
// results to small types with one job each. What is being debugged lives in a [workspace.Workspace].
package app

import (
	"cmp"
	"context"
	"time"

	"github.com/hooktui/hooktui/replay/marks"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/terminal"
)

// Config says what to debug, and how to show it.
type Config struct {
	// Open reads the session, off the UI goroutine. An error of Open's ends [Run].
	Open      func(progress func(done, total int64)) (*sessions.Session, error)
	Workspace workspace.Config
	Start     Start
	// MarksFile keeps the user's marks, and Marks are those that it has. With none, the first mark asks for one.
	MarksFile string
	Marks     []marks.Mark
	// Theme is a name that themes.Named knows, or empty to suit the terminal and NO_COLOR.
	Theme string
	// NoMouse leaves the mouse to the terminal at first.
	NoMouse bool
}

// Start says where the debugger opens. With the zero value, it opens where a hook first did something.
type Start struct {
	// Event and Hook are as --event and --hook take them. One that does not resolve ends [Run] with an error.
	Event, Hook string
	// Filter is the query to start with. Until it is edited, it keeps only the events Among those numbers,
	// and shows as Label.
	Filter, Label string
	Among         []int32
	// Follow starts at the last event, and keeps up with the session as it grows.
	Follow bool
}

// Run shows the debugger until the user quits, and then closes the workspace.
func Run(ctx context.Context, c Config) error {
	m, err := newModel(c)
	if err != nil {
		return err
	}
	defer m.ws.Close()
	m.askBackground, m.follower.sleep = terminal.AskBackground, time.Sleep
	m.loop.sleep, m.typeahead.sleep = time.Sleep, time.Sleep
	m.ws.Watch()
	err = terminal.Run(ctx, m)
	return cmp.Or(err, m.err)
}
