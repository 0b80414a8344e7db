// Package app is the debugger's screen: the root model, which owns the size, the focus, the selection and the
// overlays, and routes keys and results between the panes.
package app

import (
	"context"
	"time"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/export"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/ask"
	"github.com/hooktui/hooktui/tui/internal/follow"
	"github.com/hooktui/hooktui/tui/internal/overlays/exportmenu"
	"github.com/hooktui/hooktui/tui/internal/terminal"
)

// Config says what to debug.
type Config struct {
	// Open reads the session, off the UI goroutine. Its error is Run's.
	Open func(progress func(done, total int64)) (*sessions.Session, error)
	// Load makes the first engine, off the UI goroutine. Later ones start from its options.
	Load func(s *sessions.Session) (*replay.Engine, error)
	// Restart, if set, stands in for replay.New in making the later ones. It must be quick.
	Restart func(hooks []*replay.Hook, o replay.Options) *replay.Engine
	// Reload, if set, loads the hooks again, off the UI goroutine and without a question. The configuration that it
	// returns takes the place of this one. Mistakes in hook files are a [BrokenError].
	Reload func() (Config, error)
	// Hooks are those of a configuration that Reload returns.
	Hooks []*replay.Hook
	// Files are the files and folders whose change calls for Reload. They need not exist.
	Files []string
	// Close, if set, releases the hooks once their engines are closed.
	Close func() error
	// Notices, if set, says in sentences which hooks did not load and which the transcript recorded, off the UI goroutine.
	Notices func(s *sessions.Session) []string
	// Commands, if set, runs command hooks. Run closes it.
	Commands Commands
	// Judge, if set, is whom the user can ask for a verdict.
	Judge *ask.Judge
	// Export says how the replay was started. Copy, if set, stands in for the clipboard.
	Export export.Setup
	Copy   exportmenu.Copier
	// HooksLabel says where the hooks are from, such as "gates.yaml".
	HooksLabel string
	// Examples makes the header say that the hooks are only examples.
	Examples bool
	// Verdicts is "recorded", "pass", "fire" or "ask", for the header.
	Verdicts string
	// Event and Hook say where to start, and may be empty. One that does not resolve is Run's error.
	Event, Hook string
	// Filter, if not empty, is the query to start with. It keeps only the events Among those numbers until it is edited.
	Filter string
	Among  []int32
	// Theme is a name that themes.Named knows, or empty to suit the terminal and NO_COLOR.
	Theme string
	// Tail, if set, reopens the session when it has grown. Follow starts with that on, at the last event.
	Tail   *follow.Tail
	Follow bool
	// NoMouse leaves the mouse to the terminal at first.
	NoMouse bool
}

func (c Config) engine(hooks []*replay.Hook, o replay.Options) *replay.Engine {
	if c.Restart != nil {
		return c.Restart(hooks, o)
	}
	return replay.New(hooks, o)
}

func (c Config) close() {
	if c.Close != nil {
		_ = c.Close() // nothing is left to do about it
	}
}

// Run shows the debugger until the user quits, and closes the hooks and engines that it loaded. It leaves the session open, since
// a command that was in flight may still be reading it.
func Run(ctx context.Context, c Config) error {
	m, err := newModel(c)
	if err != nil {
		return err
	}
	m.ask, m.tail.sleep = terminal.AskBackground, time.Sleep
	if err := m.live.start(c); err != nil {
		m.toast = unwatched(err)
	}
	err = terminal.Run(ctx, m)
	if c.Commands != nil {
		c.Commands.Close() // or the engine would wait for the command
	}
	m.judging.close()
	m.close()
	if err != nil {
		return err
	}
	return m.err
}
