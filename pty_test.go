//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/term"
)

// A console is the binary running in a pseudo-terminal, with an emulator to read the screen from.
type console struct {
	*testing.T
	cmd       *exec.Cmd
	keys, tty *os.File
	before    *term.State

	mu     sync.Mutex
	screen *vt.Emulator
	output bytes.Buffer
}

func open(t *testing.T, dir string, env []string, command ...string) *console {
	keys, tty, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	c := &console{T: t, cmd: exec.Command(command[0], command[1:]...), keys: keys, tty: tty, screen: vt.NewEmulator(160, 45)}
	pty.Setsize(tty, &pty.Winsize{Cols: 160, Rows: 45})
	c.before, _ = term.GetState(int(tty.Fd()))
	c.cmd.Dir, c.cmd.Stdin, c.cmd.Stdout, c.cmd.Stderr = dir, tty, tty, tty
	c.cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "TERM=xterm-256color"}, env...)
	if err := c.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.cmd.Process.Kill(); tty.Close(); keys.Close() })
	go io.Copy(keys, c.screen) // the terminal's answers
	go io.Copy(c, keys)
	return c
}

func (c *console) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.output.Write(p)
	return c.screen.Write(p)
}

func (c *console) until(what string, holds func() bool) {
	c.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		c.mu.Lock()
		ok, text := holds(), c.screen.String()
		if c.mu.Unlock(); ok {
			return
		} else if time.Now().After(deadline) {
			c.Fatalf("never saw %s:\n%s", what, text)
		}
	}
}

// see types keys, and waits for a text.
func (c *console) see(keys, text string) {
	c.Helper()
	c.keys.WriteString(keys)
	c.until(text, func() bool { return strings.Contains(c.screen.String(), text) })
}

// last reports whether on was sent later than off.
func (c *console) last(on, off string) bool {
	return strings.LastIndex(c.output.String(), on) > strings.LastIndex(c.output.String(), off)
}

func (c *console) reportsMouse() bool {
	return c.last(ansi.SetModeMouseButtonEvent, ansi.ResetModeMouseButtonEvent)
}

func (c *console) quit() (output string) {
	c.Helper()
	c.keys.WriteString("q")
	if err := c.cmd.Wait(); err != nil {
		c.Fatal(err)
	}
	return c.restored()
}

// restored checks that the terminal is left as it was found, and returns all that was sent to it.
func (c *console) restored() (output string) {
	c.Helper()
	c.until("the terminal restored", func() bool {
		output = c.output.String()
		return !c.screen.IsAltScreen() && !c.reportsMouse() && !c.last(ansi.HideCursor, ansi.ShowCursor)
	})
	if after, _ := term.GetState(int(c.tty.Fd())); !reflect.DeepEqual(after, c.before) {
		c.Errorf("the terminal's modes were %v and are %v", c.before, after)
	}
	return output
}

func TestTheBinaryInATerminal(t *testing.T) {
	hooktui := filepath.Join(t.TempDir(), "hooktui")
	if out, err := exec.Command("go", "build", "-o", hooktui, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	colour := regexp.MustCompile(`\x1b\[([0-9]+;)*(3[0-8]|4[0-8]|9[0-7]|10[0-7])(;[0-9]+)*m`)

	t.Run("ends on a signal", func(t *testing.T) { testSignals(t, hooktui) })

	t.Run("steps and quits", func(t *testing.T) {
		c := open(t, t.TempDir(), nil, hooktui, "demo", "--event", "13")
		c.see("", "event 13")
		c.see("j", " 14 of ")
		c.until("the mouse on", c.reportsMouse)
		c.see(strings.Repeat("\x1b[<65;10;10M", 40), " 54 of ") // more of the wheel than one read holds
		if !colour.MatchString(c.quit()) {
			t.Error("nothing was in colour")
		}
	})

	t.Run("NO_COLOR yields to --theme", func(t *testing.T) {
		for theme, want := range map[string]bool{"--no-mouse": false, "--theme=light": true} {
			c := open(t, t.TempDir(), []string{"NO_COLOR=1"}, hooktui, "demo", "--event", "13", theme)
			c.see("", "event 13")
			output := c.quit()
			if colour.MatchString(output) != want || !want && strings.Contains(output, ansi.SetModeMouseButtonEvent) {
				t.Errorf("%s: %q", theme, output)
			}
		}
	})

	t.Run("replays on a save", func(t *testing.T) {
		dir := t.TempDir()
		write := func(name, text string) {
			path := filepath.Join(dir, name)
			os.MkdirAll(filepath.Dir(path), 0o755)
			if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
				t.Fatal(err)
			}
		}
		const gates = "version: 1\nhooks:\n  - name: mine\n    kind: nudge\n    events: [PreToolUse]\n    message: "
		write("mended", gates+"Mended.\n")
		write("vim", "#!/bin/sh\ntest -t 0 && printf 'editing at %s:' \"$2\" && read line && cp mended \"$3\"\n")
		session, _ := filepath.Glob("sessions/demo/session/projects/*/*.jsonl")
		path, _ := filepath.Abs(session[0])
		c := open(t, dir, []string{"EDITOR=./vim --wait"}, hooktui, "replay", path)
		c.see("", "example hooks")
		write(".claude/hooktui.yaml", gates+"First.\n")
		c.see("", "1 hook from hooktui.yaml")
		c.see("", "Reloaded")
		write(".claude/hooktui.yaml", gates+"First.\n    colour: red\n")
		c.see("", "hooktui.yaml:7: ")
		c.see("o", "editing at +7:")
		c.see("\r", "Reloaded")
		c.see(".", "Mended.")
		c.until("the mouse on again", c.reportsMouse)

		write(".claude/hooks/new.py", "import captain_hook\nopen('ran', 'w')\n")
		c.see("", "no event changed")
		c.see("!", "hooktui trust")
		c.see("!", "? help")
		c.quit()
	})
}
