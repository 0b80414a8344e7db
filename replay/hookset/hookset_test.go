package hookset

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const pythonGate = "from captain_hook import gate\ngate('Wait.')\n"

// tree writes files under a new working directory.
func tree(t *testing.T, files map[string]string) string {
	t.Helper()
	root, _ := filepath.EvalSymlinks(t.TempDir())
	t.Chdir(root)
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func load(t *testing.T, o Options) *Set {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("no python3")
	}
	set, err := Load(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { set.Close() })
	return set
}

func bases(paths []string) []string {
	var names []string
	for _, path := range paths {
		names = append(names, filepath.Base(path))
	}
	return names
}

func TestHooksKeepTheOrderOfTheirPathsAndLoadOnce(t *testing.T) {
	root := tree(t, map[string]string{
		"z.py": pythonGate, "more/a.py": pythonGate, "more/_shared.py": "", "more/b.py": "from . import _shared\n" + pythonGate,
		"gates.YML": "{version: 1, hooks: [{kind: gate, message: Wait.}]}",
	})
	set := load(t, Options{Project: root, Paths: []string{"z.py", "gates.YML", "more", "more/a.py", filepath.Join(root, "z.py")}})
	var sources []string
	for _, h := range set.Hooks {
		sources = append(sources, h.Source.File)
	}
	if got, want := bases(sources), []string{"z.py", "gates.YML", "a.py", "b.py"}; !slices.Equal(got, want) {
		t.Errorf("hooks from %q, want %q; %q", got, want, set.Notices())
	}
	for _, name := range []string{"z.py", "gates.YML", "more", "a.py", "b.py", "_shared.py"} {
		if !slices.Contains(bases(set.Files), name) {
			t.Errorf("%s is not among %q", name, set.Files)
		}
	}
}

func TestFoundPythonHooksServeTheClientsThatRunThem(t *testing.T) {
	entry := `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "uvx capt-hook run Stop"}]}]}}`
	for _, c := range []struct {
		settings []string
		named    bool
		want     string
	}{
		{nil, false, "claude"},
		{[]string{".claude/settings.json"}, false, "claude"},
		{[]string{".claude/settings.json", ".codex/hooks.json"}, false, ""},
		{[]string{".claude/settings.json"}, true, ""},
	} {
		files := map[string]string{".claude/hooks/own.py": pythonGate, ".git/HEAD": ""}
		for _, name := range c.settings {
			files[name] = entry
		}
		o := Options{Project: tree(t, files), Trusting: true, Trusts: func(string) bool { return true }}
		if c.named {
			o.Paths = []string{filepath.Join(o.Project, ".claude/hooks")}
		}
		if hooks := load(t, o).Hooks; len(hooks) != 1 || hooks[0].Client != c.want {
			t.Errorf("%v: loaded %+v", c, hooks)
		}
	}
}

func TestEachFoundFolderNeedsItsOwnYes(t *testing.T) {
	root := tree(t, map[string]string{
		".claude/hooks/own.py": pythonGate, "team hooks/team.py": pythonGate,
		".claude/settings.json": `{"hooks": {"Stop": [{"hooks": [
			{"type": "command", "command": "uvx capt-hook run Stop"},
			{"type": "command", "command": "hooktui run --hooks \"$CLAUDE_PROJECT_DIR/team hooks/team.py\""},
			{"type": "command", "command": "hooktui run --hooks gone.yaml"}]}]}}`,
	})
	var asked []string
	set := load(t, Options{Project: root, Homes: map[string]string{"claude": t.TempDir()}, Trusts: func(folder string) bool {
		asked = append(asked, folder)
		return filepath.Base(folder) == "hooks"
	}})
	if want := []string{"hooks", "team hooks"}; !slices.Equal(bases(asked), want) {
		t.Errorf("asked about %q", asked)
	}
	if len(set.Hooks) != 1 || !strings.HasPrefix(set.Hooks[0].Name, "own:") {
		t.Errorf("loaded %+v", set.Hooks)
	}
	notices := strings.Join(set.Notices(), "\n")
	for _, part := range []string{"--hooks 'team hooks/team.py'", "gone.yaml"} {
		if !strings.Contains(notices, part) {
			t.Errorf("%q is not in\n%s", part, notices)
		}
	}
}
