package repo

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestWorktreesOfARealRepository(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	t.Setenv("HOME", dir)
	script := `git init -q main && cd main && mkdir src && git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m a &&
		git worktree add -q ../one && git worktree add -q "../twö. x" -b two`
	cmd := exec.Command("sh", "-c", script)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if err := os.Mkdir(filepath.Join(dir, ".claude"), 0o700); err != nil {
		t.Fatal(err)
	}
	if got := Root(filepath.Join(dir, "main", "src")); got != filepath.Join(dir, "main") {
		t.Errorf("Root = %s", got)
	}
	if got := Root(filepath.Join(dir, "notes")); got != filepath.Join(dir, "notes") {
		t.Errorf("the user's own .claude made %s a project", got)
	}
	for other, want := range map[string]bool{"main/src": true, "one": true, "twö. x": true, "main2": false, ".": false} {
		if got := Holds(filepath.Join(dir, "one"), filepath.Join(dir, other)); got != want {
			t.Errorf("Holds(%s) = %v", other, got)
		}
	}
}
