package demo

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The recording shows the first command blocked, and the second one run.
func TestTheWrittenGuardHasTheRecordedHole(t *testing.T) {
	if _, err := os.Stat("/bin/sh"); err != nil {
		t.Skip("the scripts need a shell")
	}
	dir, err := WriteProject(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for command, status := range map[string]int{"rm -rf orders": 2, "rm -fr orders": 0} {
		guard := exec.Command(filepath.Join(dir, ".claude", "hooks", "guard.sh"))
		guard.Stdin = strings.NewReader(`{"tool_input":{"command":"` + command + `"}}`)
		if err := guard.Run(); guard.ProcessState.ExitCode() != status {
			t.Errorf("%s: %v, want exit status %d", command, err, status)
		}
	}
}
