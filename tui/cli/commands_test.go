//go:build unix

package cli

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/creack/pty"

	"github.com/hooktui/hooktui/internal/fixture"
)

func TestWithNoSandboxAStrangersSessionNeedsAYes(t *testing.T) {
	project := t.TempDir()
	t.Setenv("HOME", project)
	t.Setenv("HOOKTUI_MANAGED_DIR", t.TempDir())
	t.Setenv("CLAUDE_CONFIG_DIR", project)
	path := filepath.Join(project, "settings.json")
	if err := os.WriteFile(path, []byte(`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "touch $HOME/ran"}]}]}}`), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, typed := range []string{"", "y"} {
		keyboard, tty, err := pty.Open()
		if err != nil {
			t.Skip(err)
		}
		defer keyboard.Close()
		defer tty.Close()
		keyboard.WriteString(typed + "\n")
		root := rootCommand()
		root.SetIn(tty)
		root.SetErr(tty)
		root.SetOut(io.Discard)
		root.SetArgs([]string{"replay", fixture.Guarded, "--hooks", path, "--project", project, "--run-commands", "--sandbox", "off"})
		err = root.Execute()
		if _, missing := os.Stat(filepath.Join(project, "ran")); (err == nil) != (typed == "y") || (missing == nil) != (typed == "y") {
			t.Errorf("after %q: %v, %v", typed, err, missing)
		}
	}
}
