//go:build unix

package sandbox

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"github.com/creack/pty"
	"github.com/hooktui/hooktui/internal/process"
	"golang.org/x/term"
)

const (
	relayArg     = "--hooktui-sandbox-relay"
	relayRequest = "HOOKTUI_SANDBOX_REQUEST"
)

// Shell gives a command that runs an interactive program in the box: with no Argv, the user's shell. Set its Stdin,
// Stdout and Stderr to the terminal, and run it with [process.Interact] before the box is closed. The program gets
// a terminal of its own, which is relayed, so it cannot type into the user's.
func (b *Box) Shell(command Command) (*exec.Cmd, error) {
	if len(command.Argv) == 0 {
		command.Argv = []string{cmp.Or(os.Getenv("SHELL"), "/bin/sh"), "-i"}
	}
	r := b.request(command)
	r.Terminal = true
	encoded, err := json.Marshal(r)
	cmd := exec.Command(b.layout.self, relayArg)
	cmd.Env = append(os.Environ(), relayRequest+"="+string(encoded))
	cmd.ExtraFiles = []*os.File{b.server.control}
	return cmd, err
}

// relay runs outside the box. It joins the user's terminal to a new one, on which the server starts the program.
func relay() int {
	code, err := relayTerminal(&server{control: os.NewFile(3, "sandbox")})
	if err != nil {
		fmt.Fprintln(os.Stderr, "hooktui:", err)
		return 127
	}
	return code
}

func relayTerminal(s *server) (int, error) {
	var r request
	if err := json.Unmarshal([]byte(os.Getenv(relayRequest)), &r); err != nil {
		return 0, err
	}
	outer, inner, err := pty.Open()
	if err != nil {
		return 0, err
	}
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, syscall.SIGWINCH, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGINT)
	_ = pty.InheritSize(os.Stdin, outer) // stdin need not be a terminal
	program, err := s.start(r, inner, inner, inner)
	inner.Close()
	if err != nil {
		return 0, err
	}
	if before, err := term.MakeRaw(0); err == nil {
		defer term.Restore(0, before)
	}
	go func() {
		for caught := range signals {
			if caught == syscall.SIGWINCH {
				_ = pty.InheritSize(os.Stdin, outer)
			} else {
				program.kill()
			}
		}
	}()
	go io.Copy(outer, os.Stdin)
	drained := make(chan struct{})
	go func() {
		_, _ = io.Copy(os.Stdout, outer)
		close(drained)
	}()
	code, err := program.wait()
	select {
	case <-drained:
	case <-time.After(process.PipeGrace):
	}
	return code, err
}
