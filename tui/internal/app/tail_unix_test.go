//go:build unix

package app

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/follow"
)

func TestAYesDoesNotPassToAnotherEvent(t *testing.T) {
	dir := t.TempDir()
	path, hooks := filepath.Join(dir, "s.jsonl"), filepath.Join(dir, "settings.json")
	os.WriteFile(hooks, []byte(`{"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "echo >> runs"}]}]}}`), 0o644)
	os.WriteFile(path, []byte(`{"type":"user","message":{"content":"one"}}`), 0o644)
	r := runner{Runner: settings.NewRunner(dir)}
	defer r.Close()
	file, err := settings.Load(hooks, settings.Options{Runner: r.Runner})
	if err != nil {
		t.Fatal(err)
	}
	r.hooks = file.Hooks
	c := examples(t, path)
	c.Commands, c.Tail, c.Follow = r, follow.New(path), true
	c.Load = func(*sessions.Session) (*replay.Engine, error) { return replay.New(file.Hooks, replay.Options{}), nil }
	g := &growing{driver: start(t, c, 160, 45).settle()}
	if g.keys("x y"); g.decided().Run == nil {
		t.Fatalf("the command did not run:\n%s", g.text())
	}
	os.WriteFile(path, []byte(`{"type":"user","message":{"content":"another"}}`), 0o644)
	g.tick()
	defer g.session.Close()
	if runs, _ := os.ReadFile(filepath.Join(dir, "runs")); len(runs) != 1 || !awaitsRun(*g.decided()) {
		t.Errorf("%d runs:\n%s", len(runs), g.text())
	}
}
