package terminal

import (
	"fmt"
	"io"
	"os"
	"os/exec"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/internal/process"
)

// Hand is the command that lends the terminal to another program until that ends. The greeting is printed first.
func Hand(cmd *exec.Cmd, greeting string, done func(error) tea.Msg) tea.Cmd {
	// Bubble Tea would give it our filtered input through a pipe, which no editor takes for a terminal.
	keys, release, err := keyboard()
	if err != nil {
		return func() tea.Msg { return done(err) }
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = keys, os.Stdout, os.Stdout
	return tea.Exec(guest{cmd, greeting}, func(err error) tea.Msg {
		release()
		return done(err)
	})
}

// A guest is a [tea.ExecCommand] that keeps the streams which it has.
type guest struct {
	cmd      *exec.Cmd
	greeting string
}

func (g guest) Run() error {
	fmt.Print(g.greeting)
	return process.Interact(g.cmd)
}

func (guest) SetStdin(io.Reader)  {}
func (guest) SetStdout(io.Writer) {}
func (guest) SetStderr(io.Writer) {}
