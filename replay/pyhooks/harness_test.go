package pyhooks

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/inline"
	"github.com/hooktui/hooktui/replay/internal/python"
	"github.com/hooktui/hooktui/sessions"
)

const prelude = "from captain_hook import *\n"

// folder writes files, given as name and text in turn, into a new folder called hooks.
func folder(t *testing.T, files ...string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "hooks")
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700),
			os.WriteFile(path, []byte(files[i+1]), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// patience is a timeout that no test reaches. A hook that is to be overdue sounds the alarm itself.
const patience = 2 * time.Minute

const overdue = "while True: signal.raise_signal(signal.SIGALRM)"

func load(t *testing.T, paths ...string) *Set {
	t.Helper()
	set, err := Load(paths, Options{Python: os.Getenv("HOOKTUI_PYTHON"), Timeout: patience})
	if errors.Is(err, python.ErrMissing) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { set.Close() })
	return set
}

// loadClean loads files of which none may fail.
func loadClean(t *testing.T, paths ...string) *Set {
	t.Helper()
	set := load(t, paths...)
	for _, f := range set.Failures {
		t.Fatalf("%s: %s", f.Source, f)
	}
	return set
}

func allPass(t *testing.T, set *Set, count int) {
	t.Helper()
	results := inline.Run(set.Hooks, inline.Options{})
	for _, r := range results {
		if r.Status != inline.Pass {
			t.Errorf("%s: %s: %s %s", r.Source, r.Status, r.Reason, r.Why)
		}
	}
	if len(results) != count {
		t.Errorf("%d tests ran, want %d", len(results), count)
	}
}

func openSession(t *testing.T, path string) *sessions.Session {
	t.Helper()
	s, err := sessions.Open(path, sessions.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func newEngine(t *testing.T, hooks []*replay.Hook, o replay.Options) *replay.Engine {
	engine := replay.New(hooks, o)
	t.Cleanup(func() { engine.Close() })
	return engine
}

// decisions replays a session, and gives each hook's decisions by its name.
func decisions(s *sessions.Session, engine *replay.Engine) map[string][]replay.Decision {
	all := map[string][]replay.Decision{}
	for _, ev := range s.Events() {
		for _, d := range engine.Replay(ev).Decisions {
			all[d.Hook.Name] = append(all[d.Hook.Name], d)
		}
	}
	return all
}
