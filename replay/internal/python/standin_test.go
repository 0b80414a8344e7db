package python

import (
	"bytes"
	"os"
	"os/exec"
	"testing"
)

func TestStandInIsLayeredAndHasNoImportCycle(t *testing.T) {
	c, err := startNewest(os.Getenv("HOOKTUI_PYTHON"))
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	c.kill()
	check := exec.Command(c.executable, "-B", "standin/check_imports.py")
	check.Stdin = bytes.NewReader(sources())
	if output, err := check.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
