package python

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAChildThatOutlastsItsLimitIsKilled(t *testing.T) {
	c, err := startNewest(os.Getenv("HOOKTUI_PYTHON"))
	if errors.Is(err, ErrMissing) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	dir := t.TempDir()
	m := Module{File: filepath.Join(dir, "a.py"), Folder: dir, Package: "hooks", Module: "a"}
	if err := errors.Join(err,
		os.WriteFile(m.File, []byte("import itertools\nsum(itertools.count())\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	// No alarm is set, so however slow the machine is, only the kill can end this.
	if r := c.request(map[string]any{"load": m, "seconds": 0}, 0, nil); r.Fault == nil || r.Fault.Type != overdue ||
		!c.dead {
		t.Errorf("fault = %+v", r.Fault)
	}
}
