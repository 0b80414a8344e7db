//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
)

// signalFiles make a project in which every child leaves the ids of its processes in the file pids, and never ends.
var signalFiles = map[string]string{
	"hang":          "#!/bin/sh\nsleep 60 &\necho $$ $! >\"$OUT/draft\" && mv \"$OUT/draft\" \"$OUT/pids\"\nwait\n",
	"editor":        "#!/bin/sh\nstty raw -echo\ntrap '' TERM HUP\n./hang\n",
	"python":        "#!/bin/sh\nexec \"$OUT/hang\"\n",
	"hook.py":       "import captain_hook\n",
	"bin/git":       "#!/bin/sh\nexec \"$OUT/hang\"\n",
	"gates.yaml":    "version: 1\nhooks: [{name: review, kind: llm_gate, events: Stop, message: No., prompt: Check}]\n",
	"settings.json": `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "$OUT/hang"}]}]}}`,
}

func testSignals(t *testing.T, hooktui string) {
	fixture.HeedSignals()
	const gates, commands = " --hooks gates.yaml", " --hooks settings.json --sandbox off"
	for _, c := range []struct {
		name, args string
		// steps are keys to type, each followed by the text to wait for.
		steps []string
		child bool
	}{
		{"the picker", "", []string{"", "No sessions of"}, false},
		{"the scan list", "scan SHOP" + gates, []string{"", "review"}, false},
		{"the debugger", "demo --event 13", []string{"", "event 13"}, false},
		{"a command in the debugger", "replay SHOP --event Stop:1" + commands,
			[]string{"", "not_run", "x", "Run this command?", "y", ""}, true},
		{"a command in a second debugger from scan", "scan SHOP" + commands,
			[]string{"", "not_run", "\r", "1 Events", "q", "scan again",
				"\r", "only when asked", "x", "Run this command?", "y", ""}, true},
		{"an editor", "replay SHOP --event Stop:1" + gates, []string{"", "passed", "o", ""}, true},
		{"a printed command", "replay SHOP --format text --run-commands" + commands,
			[]string{"", "with no sandbox?", "y\n", ""}, true},
		{"a judge", "replay SHOP --verdict ask --judge ./hang" + gates, nil, true},
		{"Python", "test --hooks hook.py --python ./python", nil, true},
		{"git", "compare SHOP --against HEAD" + gates, nil, true},
	} {
		for _, sent := range []syscall.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM} {
			if c.name == "an editor" && sent == syscall.SIGINT {
				continue
			}
			t.Run(c.name+"/"+sent.String(), func(t *testing.T) {
				t.Parallel()
				console, dir := openProject(t, hooktui, c.args)
				for i := 0; i < len(c.steps); i += 2 {
					console.see(c.steps[i], c.steps[i+1])
				}
				var pids []string
				if c.child {
					pids = console.children(dir)
				}
				console.endsOn(sent, pids)
				if left, _ := os.ReadDir(filepath.Join(dir, "tmp")); len(left) > 0 {
					t.Errorf("it left %v", left)
				}
			})
		}
	}

	t.Run("ctrl+c in an editor ends the editor alone", func(t *testing.T) {
		console, dir := openProject(t, hooktui, "replay SHOP --event Stop:1"+gates)
		console.see("", "passed")
		console.see("o", "")
		pids := console.children(dir)
		console.cmd.Process.Signal(syscall.SIGINT)
		exec.Command("kill", append([]string{"-KILL"}, pids...)...).Run()
		console.see("", "The editor failed")
		console.endsOn(syscall.SIGTERM, nil)
	})
}

func openProject(t *testing.T, hooktui, args string) (c *console, dir string) {
	dir = t.TempDir()
	for _, folder := range []string{"tmp", "bin"} {
		os.Mkdir(filepath.Join(dir, folder), 0o700)
	}
	for name, text := range signalFiles {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	env := []string{
		"OUT=" + dir, "TMPDIR=" + dir + "/tmp", "EDITOR=./editor",
	}
	if strings.HasPrefix(args, "compare") { // its git hangs
		env = append(env, "PATH="+dir+"/bin:"+os.Getenv("PATH"))
	}
	command := []string{hooktui}
	for _, word := range strings.Fields(args) {
		command = append(command, strings.Replace(word, "SHOP", fixture.Shop, 1))
	}
	return open(t, dir, env, command...), dir
}

// children waits for a child to start, and gives the ids of its processes.
func (c *console) children(dir string) (pids []string) {
	c.Helper()
	c.until("a child start", func() bool {
		text, _ := os.ReadFile(filepath.Join(dir, "pids"))
		pids = strings.Fields(string(text))
		return len(pids) > 0
	})
	return pids
}

// endsOn checks that a signal ends the program and those processes, and restores the terminal.
func (c *console) endsOn(sent syscall.Signal, pids []string) {
	c.Helper()
	c.cmd.Process.Signal(sent)
	c.cmd.Wait()
	status := c.cmd.ProcessState.Sys().(syscall.WaitStatus)
	if status.ExitStatus() != 128+int(sent) && status.Signal() != sent {
		c.Errorf("it ended with %v", c.cmd.ProcessState)
	}
	if output := c.restored(); strings.Contains(output, "goroutine ") {
		c.Errorf("it printed %s", output)
	}
	for _, pid := range pids {
		c.until("the end of process "+pid, func() bool {
			state, _ := exec.Command("ps", "-o", "state=", "-p", pid).Output()
			return strings.Trim(string(state), "Z \n") == ""
		})
	}
}
