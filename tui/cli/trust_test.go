//go:build unix

package cli

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/hooktui/hooktui/internal/fixture"
)

func TestAFoundFolderIsAskedAboutUntilAYes(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("no python3")
	}
	project := t.TempDir()
	fixture.ScratchHome(t)
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	folder := filepath.Join(project, ".claude", "hooks")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		t.Fatal(err)
	}
	err := os.WriteFile(filepath.Join(folder, "wait.py"),
		[]byte("from captain_hook import gate\ngate('Wait.')\n"), 0o644)
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		typed        string
		asked, loads bool
	}{{"", true, false}, {"no", true, false}, {"Y", true, true}, {"no", false, true}} {
		keyboard, tty, err := pty.Open()
		if err != nil {
			t.Skip(err)
		}
		var stdout bytes.Buffer
		root := rootCommand()
		root.SetArgs([]string{"hooks", "--project", project})
		root.SetIn(tty)
		root.SetErr(tty)
		root.SetOut(&stdout)
		keyboard.WriteString(step.typed + "\n")
		if err := root.Execute(); err != nil {
			t.Fatal(err)
		}
		tty.WriteString("\x00")
		var screen []byte
		for buffer := make([]byte, 4096); !bytes.Contains(screen, []byte{0}); {
			n, err := keyboard.Read(buffer)
			if err != nil {
				t.Fatal(err)
			}
			screen = append(screen, buffer[:n]...)
		}
		keyboard.Close()
		tty.Close()
		asked, loads := bytes.Contains(screen, []byte("runs those files")),
			strings.Contains(stdout.String(), "wait:gate_")
		if asked != step.asked || loads != step.loads {
			t.Errorf("%+v: the terminal shows %q, and the list is\n%s", step, screen, &stdout)
		}
	}
}
