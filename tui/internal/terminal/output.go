package terminal

import (
	"os"
	"sync"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"github.com/hooktui/hooktui/internal/shutdown"
)

// resetModes turns off all that a screen turns on.
const resetModes = ansi.ResetModeMouseButtonEvent + ansi.ResetModeMouseAnyEvent + ansi.ResetModeMouseExtSgr +
	ansi.ResetModeBracketedPaste + ansi.ResetStyle + ansi.ResetModeAltScreenSaveCursor + ansi.ShowCursor

// output is the terminal that a screen draws on. A signal can take it away between two frames.
type output struct {
	*os.File
	mu sync.Mutex
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.File.Write(p)
}

func (o *output) WriteString(text string) (int, error) { return o.Write([]byte(text)) }

// restoreOnSignal has a signal put the terminal back as it is now. That takes no help from Bubble Tea, whose loop may
// be busy, or waiting for an editor.
func (o *output) restoreOnSignal(keys *os.File) (forget func(), err error) {
	fd := int(keys.Fd())
	modes, err := term.GetState(fd)
	if err != nil {
		return nil, err
	}
	return shutdown.Register(func() {
		o.mu.Lock() // for good: no frame may follow
		// Both fail on a terminal that has hung up.
		_, _ = o.File.WriteString(resetModes)
		_ = term.Restore(fd, modes)
	}), nil
}
