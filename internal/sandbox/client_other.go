//go:build !unix

package sandbox

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"strconv"

	"github.com/hooktui/hooktui/internal/process"
)

// server starts commands directly, since this system has only mode Off.
type server struct {
	alive context.Context
	stop  func()
}

func startServer(*layout) (*server, error) {
	alive, stop := context.WithCancel(context.Background())
	return &server{alive, stop}, nil
}

type child struct {
	wait          func() (int, error)
	kill, release func()
}

func (s *server) start(r request, stdin, stdout, stderr *os.File) (*child, error) {
	if s.alive.Err() != nil {
		return nil, ErrClosed
	}
	ctx, kill := context.WithCancel(s.alive)
	cmd := exec.CommandContext(ctx, r.Argv[0], r.Argv[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = r.Dir, r.Env, stdin, stdout, stderr
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	cmd.WaitDelay = process.PipeGrace
	wait, err := process.Start(cmd)
	if err != nil {
		kill()
		return nil, err
	}
	return &child{kill: kill, release: kill, wait: func() (int, error) {
		err := wait()
		if cmd.ProcessState == nil {
			return -1, err
		}
		return cmd.ProcessState.ExitCode(), nil
	}}, nil
}

// Shell gives a command that runs an interactive program in the copy: with no Argv, the user's shell.
func (b *Box) Shell(command Command) (*exec.Cmd, error) {
	if len(command.Argv) == 0 {
		command.Argv = []string{cmp.Or(os.Getenv("SHELL"), process.Shell), "-i"}
	}
	r := b.request(command)
	cmd := exec.Command(r.Argv[0], r.Argv[1:]...)
	cmd.Dir, cmd.Env = r.Dir, r.Env
	return cmd, cmd.Err
}
