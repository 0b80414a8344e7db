package export

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/replay/internal/python"
	"github.com/hooktui/hooktui/sessions"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func save(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(t *testing.T, path string) *hookset.Set {
	set := must(hookset.Load(hookset.Options{Paths: []string{path}}))
	t.Cleanup(func() { set.Close() })
	if len(set.NotLoaded) > 0 && strings.HasPrefix(set.NotLoaded[0].Why, python.ErrMissing.Error()) && os.Getenv("CI") == "" {
		t.Skip(set.Notices())
	}
	if set.Err() != nil || len(set.Failures)+len(set.NotLoaded) > 0 {
		t.Fatalf("%v %v in\n%s", set.Err(), set.Notices(), must(os.ReadFile(path)))
	}
	return set
}

// subjects are all the decisions of a session.
func subjects(t *testing.T, transcript, hooks string, o replay.Options) (all []Subject) {
	session, set := must(sessions.Open(transcript, sessions.Options{})), load(t, hooks)
	engine := replay.New(set.Hooks, o)
	t.Cleanup(func() { engine.Close(); session.Close() })
	for _, ev := range session.Events() {
		for _, d := range engine.Replay(ev).Decisions {
			all = append(all, Subject{
				Setup: Setup{Version: "test", Hooks: []string{hooks}, Text: set.Text}, Session: session, Engine: engine,
				Event: ev, Decision: &d,
			})
		}
	}
	return all
}
