//go:build unix

package app

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay/workspace"

	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/replay/workspace/follow"
)

func TestAYesDoesNotPassToAnotherEvent(t *testing.T) {
	dir := t.TempDir()
	path, hooks := filepath.Join(dir, "s.jsonl"), filepath.Join(dir, "settings.json")
	os.WriteFile(hooks,
		[]byte(`{"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "echo >> `+
			`$OUT/runs"}]}]}}`), 0o644)
	os.WriteFile(path, []byte(`{"type":"user","message":{"content":"one"}}`), 0o644)
	t.Setenv("OUT", dir)
	fixture.ScratchHome(t)
	r := settings.NewRunner(sandbox.Off)
	defer r.Close()
	file, err := settings.Load(hooks, settings.Options{})
	if err != nil {
		t.Fatal(err)
	}
	c := examples(t, path)
	c.Workspace.Runner, c.Workspace.Tail, c.Start.Follow = r, follow.New(path), true
	c.Workspace.Hooks = &workspace.HookSet{Hooks: file.Hooks}
	g := &growing{driver: start(t, c, 160, 45).settle()}
	if g.keys("x y"); g.presenter.decided().Run == nil {
		t.Fatalf("the command did not run:\n%s", g.text())
	}
	os.WriteFile(path, []byte(`{"type":"user","message":{"content":"another"}}`), 0o644)
	g.tick()
	defer g.ws.Session().Close()
	if runs, _ := os.ReadFile(filepath.Join(dir, "runs")); len(runs) != 1 || g.presenter.decided().Run != nil {
		t.Errorf("%d runs:\n%s", len(runs), g.text())
	}
}
