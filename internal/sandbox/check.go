package sandbox

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/hooktui/hooktui/internal/shutdown"
)

// UnavailableError says that commands cannot be confined on this machine. Its text tells the user what to do.
type UnavailableError struct{ Cause error }

func (e *UnavailableError) Unwrap() error { return e.Cause }

func (e *UnavailableError) Error() string {
	advice := "A sandbox needs bubblewrap on Linux (WSL 2 will do) or sandbox-exec on macOS"
	if runtime.GOOS == "linux" {
		advice = "Install the package bubblewrap (`sudo apt install bubblewrap`) and allow it user namespaces"
	}
	return fmt.Sprintf("there is no working sandbox: %v. %s, or pass --sandbox off to run unconfined", e.Cause, advice)
}

// Check tells whether a mode can be had: nil, or an [*UnavailableError]. The first call tries a real box.
// [Open] calls it too.
func Check(mode Mode) error {
	if mode == Off {
		return nil
	}
	return checkOnce()
}

var checkOnce = sync.OnceValue(check)

func check() error {
	if err := tryEscape(On); err != nil {
		return &UnavailableError{err}
	}
	return nil
}

// tryEscape has a box write to a file and call a listener, both made here, and reports what got through.
func tryEscape(mode Mode) error {
	if runtime.GOOS != "linux" && runtime.GOOS != "darwin" {
		return errors.New(runtime.GOOS + " has none")
	}
	dir, remove, err := shutdown.TempDir("hooktui-check-")
	if err != nil {
		return err
	}
	defer remove()
	copied, shown := filepath.Join(dir, "copy"), filepath.Join(dir, "shown")
	file := filepath.Join(shown, "file")
	if err := errors.Join(os.Mkdir(copied, 0o700), os.Mkdir(shown, 0o700), os.WriteFile(file, nil, 0o600)); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer listener.Close()
	box, err := open(Config{Mode: mode, Copy: copied, Mounts: []Mount{{From: shown}}}, "")
	if err != nil {
		return err
	}
	defer box.Close()
	argv := []string{box.Path(box.layout.self), probeArg, box.Path(file), listener.Addr().String()}
	result, err := box.Run(context.Background(), Command{Argv: argv, Timeout: time.Minute})
	if err != nil {
		return err
	}
	written, err := os.ReadFile(file)
	switch {
	case err != nil || len(written) > 0:
		return errors.New("a trial command could write outside it")
	case strings.Contains(result.Stdout, "connected"):
		return errors.New("a trial command could reach the network")
	case !strings.Contains(result.Stdout, "tried"):
		return fmt.Errorf("a trial command did not run: %s", strings.TrimSpace(result.Stderr))
	}
	return nil
}

// probe is the trial command. Its arguments are a file and an address.
func probe(args []string) {
	if len(args) != 2 {
		return
	}
	if file, err := os.OpenFile(args[0], os.O_WRONLY|os.O_APPEND, 0); err == nil {
		fmt.Fprint(file, "written")
		file.Close()
	}
	if conn, err := net.DialTimeout("tcp", args[1], time.Second); err == nil {
		fmt.Println("connected")
		conn.Close()
	}
	fmt.Println("tried")
}
