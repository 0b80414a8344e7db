package store

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newStore(t *testing.T) Trust { return Trust{filepath.Join(t.TempDir(), "hooktui", "trust.json")} }

func TestAYesCoversOneRealFolder(t *testing.T) {
	s, folder, link := newStore(t), t.TempDir(), filepath.Join(t.TempDir(), "hooks")
	expect := func(path string, want bool) {
		t.Helper()
		if got, err := s.Has(path); got != want || err != nil {
			t.Errorf("Has(%s) = %v, %v", path, got, err)
		}
	}
	expect(folder, false)
	succeed(t, os.Symlink(folder, link))
	succeed(t, s.Grant(link))
	expect(folder+"/", true)
	expect(filepath.Dir(folder), false)
	expect(filepath.Join(folder, "inner"), false)

	succeed(t, os.Remove(link))
	succeed(t, os.Symlink(t.TempDir(), link))
	expect(link, false)

	real := TrustedName(folder)
	succeed(t, os.Remove(folder))
	for _, want := range []bool{true, false} {
		if was, err := s.Revoke(real); was != want || err != nil {
			t.Errorf("Revoke = %v, %v; want %v", was, err, want)
		}
	}
	expect(real, false)
}

func TestAFileThatCannotBeReadTrustsNothingAndIsKept(t *testing.T) {
	for _, text := range []string{`{"version": 2, "folders": ["/a"]}`, `{"version": 1, "folders": ["/a"`} {
		s := Trust{filepath.Join(t.TempDir(), "trust.json")}
		succeed(t, os.WriteFile(s.Path, []byte(text), 0o600))
		if has, err := s.Has("/a"); has || err == nil {
			t.Errorf("%s: Has = %v, %v", text, has, err)
		}
		err := s.Grant("/b")
		if after, _ := os.ReadFile(s.Path); err == nil || string(after) != text {
			t.Errorf("%s: Grant = %v, and left %s", text, err, after)
		}
	}
}

// The sample is a file as users have it. It is never rewritten: a new version gets a sample of its own.
func TestAStoredListIsStillReadAndWritten(t *testing.T) {
	const sample = "testdata/trust-v1.json"
	want := []string{"/home/dev/café shop/.claude/hooks", "/home/dev/ledger/.claude/hooks"}
	if got, err := (Trust{sample}).Folders(); !slices.Equal(got, want) || err != nil {
		t.Errorf("read %q, %v", got, err)
	}
	s := newStore(t)
	succeed(t, s.Grant(want[1]))
	succeed(t, s.Grant(want[0]))
	stored, err := os.ReadFile(sample)
	succeed(t, err)
	if written, _ := os.ReadFile(s.Path); string(written) != string(stored) {
		t.Errorf("wrote\n%s", written)
	}
}

func TestNoChangeIsLost(t *testing.T) {
	s := newStore(t)
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			if err := s.Grant(fmt.Sprint("/folder", i)); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if folders, err := s.Folders(); len(folders) != 8 {
		t.Errorf("got %q, %v", folders, err)
	}
}
