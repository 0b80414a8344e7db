package settings_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

// edges is a session of client 2.1.358 that tries the corners of `if` rules, and replies of every shape.
const edges = "testdata/edges/projects/-home-dev-edges/bb1db7ab-63f9-455c-b46f-97a8aea866c2.jsonl"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, path string) *sessions.Session {
	s := must(sessions.Open(path, sessions.Options{}))
	t.Cleanup(func() { s.Close() })
	return s
}

func write(t *testing.T, path, text string, mode os.FileMode) string {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), mode); err != nil {
		t.Fatal(err)
	}
	return path
}

// load loads settings that hold these events' groups.
func load(t *testing.T, events string, o settings.Options) *settings.File {
	return must(settings.Load(write(t, filepath.Join(t.TempDir(), "settings.json"), `{"hooks": {`+events+`}}`, 0o644),
		o))
}

func rows[T any](path string) (all []T) {
	for line := range strings.Lines(string(must(os.ReadFile(path)))) {
		all = append(all, decode[T](line))
	}
	return all
}

func decode[T any](text string) (value T) {
	must(0, json.Unmarshal([]byte(text), &value))
	return value
}

// decisions replays a session, and yields every decision with its event.
func decisions(s *sessions.Session, e *replay.Engine) func(func(*sessions.Event, replay.Decision) bool) {
	return func(yield func(*sessions.Event, replay.Decision) bool) {
		for _, ev := range s.Events() {
			for _, d := range e.Replay(ev).Decisions {
				if !yield(ev, d) {
					return
				}
			}
		}
	}
}
