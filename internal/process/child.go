package process

import (
	"os"
	"os/exec"
	"time"

	"github.com/hooktui/hooktui/internal/shutdown"
)

// farewell is how long an interactive program has to save its work, once it is asked to end.
const farewell = time.Second

// Start starts a command that a signal to this program kills, with its children. Call wait in place of cmd.Wait.
func Start(cmd *exec.Cmd) (wait func() error, err error) {
	return start(cmd, func() { endTree(cmd.Process.Pid, 0) })
}

// Interact runs a program that has the terminal, such as an editor. Meanwhile ctrl+c is for that program alone, and
// any other signal to this one asks it to end before it is killed.
func Interact(cmd *exec.Cmd) error {
	defer shutdown.IgnoreInterrupt()()
	wait, err := start(cmd, func() { endTree(cmd.Process.Pid, farewell) })
	if err != nil {
		return err
	}
	return wait()
}

// KillChildren kills what is left of this program's children, such as a git that is still at work.
func KillChildren() { endTree(os.Getpid(), 0) }

// start starts a command, which end is to end on a signal.
func start(cmd *exec.Cmd, end func()) (wait func() error, err error) {
	forget, err := shutdown.Begin(cmd.Start, func() {
		end()
		_, _ = cmd.Process.Wait() // it fails if the caller's wait came first
	})
	if err != nil {
		return nil, err
	}
	return func() error {
		defer forget()
		return cmd.Wait()
	}, nil
}
