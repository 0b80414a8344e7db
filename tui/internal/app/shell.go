package app

import (
	"fmt"
	"os/exec"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/tui/internal/terminal"
)

const shellGreeting = `
This shell has the hook's folder and variables (--sandbox %s).
The project is a copy, as it was at event %s. Changes to it are thrown away.
  cat "$HOOK_PAYLOAD"                       shows the payload
  sh -c "$HOOK_COMMAND" < "$HOOK_PAYLOAD"   runs the hook
  exit                                      goes back to hooktui

`

// shell lends the terminal to a shell in the sandbox of the selected hook and event.
func (l *loop) shell() {
	q, ok := l.request()
	if !ok {
		return
	}
	mode, _ := l.ws.Sandbox()
	back := func(error) tea.Msg { return workspace.Step(l.mouse.report) } // a shell ends with its last command's status
	l.withYes(q.Hook, func() {
		l.toast = "Opening a shell…"
		l.ws.Shell(q, func(cmd *exec.Cmd, err error) {
			l.toast = ""
			if err != nil {
				l.fail(err)
			} else {
				l.do(terminal.Hand(cmd, fmt.Sprintf(shellGreeting, mode, q.Event.ID()), back))
			}
		})
	})
}
