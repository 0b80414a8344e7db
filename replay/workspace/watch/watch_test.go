package watch

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestEveryWayToSaveIsNoticed(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(path, text string) {
		os.MkdirAll(filepath.Dir(path), 0o755)
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write("gates.yaml", "1")
	write("dotfiles/real.json", "1")
	os.Symlink("dotfiles/real.json", "settings.json")
	w, err := New()
	if err != nil {
		t.Skip(err)
	}
	if err := w.Add("gates.yaml", "settings.json", "later/hooks"); err != nil {
		t.Fatal(err)
	}
	saves := make(chan bool)
	go func() {
		for w.Wait() {
			saves <- true
		}
		close(saves)
	}()
	for _, c := range []struct {
		name    string
		do      func()
		noticed bool
	}{
		{"in place", func() { write("gates.yaml", "2") }, true},
		{"by rename", func() { write("new", "3"); os.Rename("new", "gates.yaml") }, true},
		{"unchanged", func() { os.Chtimes("gates.yaml", time.Now(), time.Now()); write("other.yaml", "1") }, false},
		{"behind a link", func() { write("dotfiles/real.json", "2") }, true},
		{"in a new folder", func() { write("later/hooks/a.py", "1") }, true},
		{"a swap file", func() { write("later/hooks/.a.py.swp", "1") }, false},
		{"folder removed", func() { os.RemoveAll("later") }, true},
		{"and made again", func() { write("later/hooks/b.py", "1") }, true},
		{"a save in it", func() { write("later/hooks/b.py", "2") }, true},
	} {
		patience := 3 * quiet
		if c.do(); c.noticed {
			patience = 20 * time.Second
		}
		noticed := false
		select {
		case noticed = <-saves:
		case <-time.After(patience):
		}
		if noticed != c.noticed {
			t.Fatalf("%s: noticed is %v", c.name, noticed)
		}
	}
	if w.Close(); <-saves {
		t.Error("a save was noticed twice")
	}
}
