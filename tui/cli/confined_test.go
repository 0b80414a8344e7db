package cli

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
)

// replayRunning prints a replay that runs the project's commands, with a home folder of its own.
func replayRunning(t *testing.T, home, project, session string, flags ...string) string {
	fixture.ScratchHome(t)
	t.Setenv("HOME", home)
	t.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(home, ".claude"))
	var out bytes.Buffer
	root := rootCommand()
	root.SetOut(&out)
	root.SetErr(io.Discard)
	root.SetArgs(append([]string{"replay", session, "--project", project, "--run-commands"}, flags...))
	if err := root.Execute(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAHookChangesAndReachesNothing(t *testing.T) {
	fixture.NeedsSandbox(t)
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip(err)
	}
	var calls atomic.Int32
	listener := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { calls.Add(1) }))
	defer listener.Close()
	home, project := t.TempDir(), fixture.NewRepo(t)
	command := fmt.Sprintf(`rm -rf "${CLAUDE_PROJECT_DIR:?}"/* '%s'/*; echo x > ~/notes; echo x > ~/new; curl -sS `+
		`--noproxy '*' %s`,
		project.Dir, listener.URL)
	project.Write(".claude/settings.json",
		fmt.Sprintf(`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": %q}]}]}}`, command))
	project.Write("work.txt", "mine\n")
	project.Must("git add -A && git commit -qm Start")
	if err := os.WriteFile(filepath.Join(home, "notes"), []byte("mine\n"), 0o644); err != nil {
		t.Fatal(err)
	}

	out := replayRunning(t, home, project.Dir, fixture.Guarded, "--event", "Stop:1")
	if !strings.Contains(out, "changed in its copy: ") || !strings.Contains(out, "try --sandbox network") {
		t.Errorf("the hook did not delete and call:\n%s", out)
	}
	notes, _ := os.ReadFile(filepath.Join(home, "notes"))
	_, missing := os.Stat(filepath.Join(home, "new"))
	if status := project.Must("git status --short"); status != "" || string(notes) != "mine\n" || missing == nil ||
		calls.Load() > 0 {
		t.Errorf("git status %q, notes %q, new file %v, %d calls", status, notes, missing, calls.Load())
	}
}

func TestOrchardsHooksAgreeWithItsRecord(t *testing.T) {
	fixture.NeedsSandbox(t)
	if _, err := exec.LookPath("jq"); err != nil {
		t.Skip(err)
	}
	scratch := fixture.NewRepo(t)
	scratch.Must("git clone -q -b main '" + filepath.Join(fixture.Recording("orchard"), "repo.bundle") + "' orchard")
	// The hooks wait so that the recording could catch them at work. Only the wait that ends in a timeout matters here.
	scratch.Write("bin/sleep",
		"#!/bin/sh\ngrep -qs slow.sh /proc/$PPID/cmdline || [ ! -d /proc ] || exit 0\nexec /bin/sleep \"$@\"\n")
	scratch.Must("chmod +x bin/sleep")
	t.Setenv("PATH", filepath.Join(scratch.Dir, "bin")+":"+os.Getenv("PATH"))
	found, _ := filepath.Glob(filepath.Join(fixture.Recording("orchard"), "projects/*/*.jsonl"))
	out := replayRunning(t, t.TempDir(), filepath.Join(scratch.Dir, "orchard"), found[0])
	for line := range strings.Lines(out) {
		if strings.Contains(line, "disagrees") || strings.Contains(line, ": unknown") {
			t.Error(line)
		}
	}
	if runs := strings.Count(out, "    ran for "); runs < 190 ||
		!strings.Contains(out, "changed in its copy: orchard/harvest.py") {
		t.Errorf("%d runs, or the formatter changed nothing", runs)
	}
}
