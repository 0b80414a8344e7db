package shutdown

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/hooktui/hooktui/internal/disk"
)

// Only a user other than root is stopped by the folder's mode.
func TestASignalRemovesAFolderWithReadOnlyParts(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	dir, remove, err := TempDir("test-")
	if err != nil {
		t.Fatal(err)
	}
	defer remove()
	locked := filepath.Join(dir, "mod")
	if err := errors.Join(os.MkdirAll(filepath.Join(locked, "pkg"), 0o700), os.Chmod(locked, 0o500)); err != nil {
		t.Fatal(err)
	}
	undoAll()
	if disk.Exists(dir) {
		t.Error("the folder was left behind")
	}
}
