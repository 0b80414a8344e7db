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
	fixture.ScratchHome(t)
	t.Setenv("HOME", project)
	path := filepath.Join(project, "settings.json")
	if err := os.WriteFile(path,
		[]byte(`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "touch $HOME/ran"}]}]}}`),
		0o644); err != nil {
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
		root.SetArgs([]string{"replay", fixture.Guarded, "--hooks", path, "--project", project, "--run-commands",
			"--sandbox", "off"})
		err = root.Execute()
		if _, missing := os.Stat(filepath.Join(project, "ran")); (err == nil) != (typed == "y") ||
			(missing == nil) != (typed == "y") {
			t.Errorf("after %q: %v, %v", typed, err, missing)
		}
	}
}

func TestASessionInAnyClientsHomeIsTheUsersOwn(t *testing.T) {
	fixture.ScratchHome(t)
	f := hookFlags{project: t.TempDir()}
	for folder, want := range map[string]bool{"CLAUDE_CONFIG_DIR": true, "CODEX_HOME": true, "HOME": false} {
		if got := f.isOwn(filepath.Join(os.Getenv(folder), "sessions", "s.jsonl"), "/elsewhere"); got != want {
			t.Errorf("a session in $%s is the user's own: %v", folder, got)
		}
	}
}
