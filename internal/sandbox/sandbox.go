// Package sandbox runs commands on a copy of a project, where they can change nothing else and reach nothing.
// The confining is done by bubblewrap on Linux and by sandbox-exec on macOS.
//
// Open one [Box] for a replay, run any number of commands in it, and close it:
//
//	box, err := sandbox.Open(sandbox.Config{Copy: copyDir, At: recordedPath, Project: realDir})
//	defer box.Close()
//	result, err := box.Run(ctx, sandbox.Command{Argv: []string{"/bin/sh", "-c", hook}, Stdin: payload})
//
// A box is this program, started again with a hidden argument. Importing the package is all that this takes, in a
// test binary too.
package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/shutdown"
)

// Mode is how much a box confines. A *Mode can be the value of a flag.
type Mode int

const (
	On      Mode = iota // everything is confined
	Network             // as On, but the network can be used
	Off                 // nothing is confined; commands still start in the copy
)

var modeNames = [...]string{"on", "network", "off"}

func (m Mode) String() string { return modeNames[m] }

// Type names the flag's values in a help text.
func (Mode) Type() string { return "on|network|off" }

// Set reads "on", "network" or "off".
func (m *Mode) Set(name string) error {
	for mode, known := range modeNames {
		if name == known {
			*m = Mode(mode)
			return nil
		}
	}
	return fmt.Errorf("%q is not on, network or off", name)
}

// Config is what a box shows, beside the system and the user's home folder.
type Config struct {
	Mode Mode
	// Copy is the writable copy of the project. The caller may change its content between runs, but must not replace
	// the folder. Commands can leave symbolic links in it, so go through an [os.Root] to read or write there.
	// They can also write its .git/config, which names programs: once one has run, run git on the copy in the box.
	Copy string
	// At is the path at which the copy should appear. It may be untrusted: see [Box.Dir].
	At string
	// Project is the user's real project, if there is one. It is hidden.
	Project string
	Mounts  []Mount
	// Programs are absolute paths of programs that must work though they are not on PATH, such as /tmp/env/bin/python.
	Programs []string
}

// Mount shows a file or folder of this machine in the box. Changes made to it from outside show at once, except
// that a file which is replaced keeps its old content: to follow a file, show its folder.
type Mount struct {
	// From must exist.
	From string
	// At is where it should appear, by default at From. It may be untrusted: [Box.Path] tells where it really is.
	// A relative path such as "node_modules", or one under Config.At, is in the copy. Open leaves a placeholder there
	// (on macOS and in mode Off, a symbolic link), which the caller must not remove.
	At string
	// Writable lets commands write through to From, so it is for the caller's own scratch folders.
	Writable bool
}

// ErrClosed is the error of a command whose box has ended.
var ErrClosed = errors.New("the sandbox has ended")

// Box is a running sandbox. What its commands write to the home folder and /tmp lasts until it is closed.
// Its methods may be called side by side.
type Box struct {
	layout *layout
	server *server
	close  func() error
}

// Open starts a box. Where the mode cannot be had, the error is an [*UnavailableError].
func Open(config Config) (*Box, error) {
	if err := Check(config.Mode); err != nil {
		return nil, err
	}
	home, _ := os.UserHomeDir() // without one, the box gets an empty home folder
	return open(config, home)
}

func open(config Config, home string) (*Box, error) {
	scratch, remove, err := shutdown.TempDir("hooktui-box-")
	if err != nil {
		return nil, err
	}
	box := &Box{}
	box.layout, err = arrange(config, home, disk.Resolve(scratch))
	if err == nil {
		box.server, err = startServer(box.layout)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot start the sandbox: %w", err), remove())
	}
	box.close = sync.OnceValue(func() error {
		box.server.stop()
		return remove()
	})
	return box, nil
}

// Close ends every process in the box, and throws away what was written outside the copy and the writable mounts.
func (b *Box) Close() error { return b.close() }

// Dir is the path of the copy inside the box. That is Config.At, except on macOS, in mode Off, and for a path that is
// not absolute here or would cover the system or the home folder (C:\app, /, /usr, /etc): then it is the copy's own.
func (b *Box) Dir() string { return b.layout.dir }

// Path is where a file in the copy or under a mount's From is inside the box. Any other path is returned as it is.
func (b *Box) Path(host string) string {
	from, path := "", host
	for _, mount := range b.layout.places {
		if within(host, mount.From) && len(mount.From) > len(from) {
			from, path = mount.From, rebase(host, mount.From, mount.At)
		}
	}
	return path
}

// Home is the home folder inside the box.
func (b *Box) Home() string { return b.layout.home }

// Refresh brings in the files of the home folder that the user has saved since Open, such as ~/.claude/guard.sh.
// Small files there are copies, so that commands can write to them.
func (b *Box) Refresh() error {
	if b.layout.view == nil {
		return nil
	}
	return b.layout.view.refresh()
}

// request fills in what a command leaves out.
func (b *Box) request(command Command) request {
	dir := cmp.Or(command.Dir, ".")
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(b.Dir(), dir)
	}
	env := append(append([]string{}, b.layout.env...), "PWD="+dir)
	return request{Argv: command.Argv, Dir: dir, Env: append(env, command.Env...)}
}
