package terminal

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/creack/pty"
)

func TestTheBackgroundIsTakenOutOfTheKeys(t *testing.T) {
	for want, reads := range map[BackgroundMsg][]string{
		{Dark: true}:  {"j\x1b]11;rgb:1e1e/1e1e/2e2e\a\x1b[A"},
		{Dark: false}: {"j\x1b]11;rgb:fdfd/f6", "f6/e3e3\x1b", "\\\x1b[A"},
	} {
		var got []tea.Msg
		in, keys := input{send: func(msg tea.Msg) { got = append(got, msg) }}, ""
		for _, read := range reads {
			keys += string(in.filter([]byte(read)))
		}
		if keys != "j\x1b[A" || !slices.Equal(got, []tea.Msg{want}) {
			t.Errorf("%q: keys %q, messages %v", reads, keys, got)
		}
	}
}

func TestStartingAsksTheTerminalNothing(t *testing.T) {
	if os.Getenv("HOOKTUI_TEST_CHILD") != "" {
		fmt.Printf("CI=%q\n", os.Getenv("CI"))
		return
	}
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = []string{"HOOKTUI_TEST_CHILD=1", "TERM=xterm-256color"}
	tty, err := pty.Start(child)
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	defer tty.Close()
	out, _ := io.ReadAll(tty) // ends in an error when the child exits
	if err := child.Wait(); err != nil || bytes.Contains(out, []byte("\x1b")) || !bytes.Contains(out, []byte(`CI=""`)) {
		t.Errorf("the child wrote %q (%v)", out, err)
	}
}
