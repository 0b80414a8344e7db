//go:build unix

package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func holds(t *testing.T, path, want string, files int) {
	t.Helper()
	got, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); string(got) != want || len(entries) != files {
		t.Errorf("%q among %v, want %q among %d", got, entries, want, files)
	}
}

func TestCreateLeavesWhatIsThere(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	if err := Create(path, []byte("one")); err != nil {
		t.Fatal(err)
	}
	if err := Create(path, []byte("two")); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second Create: %v", err)
	}
	holds(t, path, "one", 1)
}

func TestReplaceKeepsLinkAndMode(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "a"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chmod(path, 0o640), os.Symlink(path, link), Replace(link, []byte("two"))); err != nil {
		t.Fatal(err)
	}
	holds(t, path, "two", 2)
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o640 {
		t.Errorf("the mode is %v", info.Mode())
	}
	if Replace(dir, nil) == nil {
		t.Error("a folder was replaced")
	}
}

func TestAWriteThatFailsHalfWayLeavesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	var limit syscall.Rlimit
	if err := errors.Join(Create(path, []byte("one")), syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit)); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}); err != nil {
		t.Skip(err)
	}
	defer syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)
	if big := make([]byte, 2<<20); Replace(path, big) == nil || Create(path+"b", big) == nil {
		t.Error("no error")
	}
	holds(t, path, "one", 1)
}
