//go:build unix

package terminal

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEachEditorGetsItsOwnLineSyntax(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "My Apps")
	os.Mkdir(dir, 0o755)
	for _, name := range []string{"vi", "nvim", "code", "hx", "idea", "env", "odd"} {
		os.WriteFile(filepath.Join(dir, name), nil, 0o755)
	}
	t.Setenv("PATH", dir)
	for _, c := range []struct{ visual, editor, want string }{
		{"", "", "vi|+7|/a b.py"},
		{"nvim", "code", "nvim|+7|/a b.py"},
		{" ", "code --wait", "code|--wait|--goto|/a b.py:7"},
		{dir + "/hx", "", dir + "/hx|/a b.py:7"},
		{`"` + dir + `/idea" -w`, "", dir + "/idea|-w|--line|7|/a b.py"},
		{"env A=1 nvim", "", "env|A=1|nvim|+7|/a b.py"},
		{"odd", "", "odd|/a b.py"},
		{"absent", "", ""},
		{`nvim "`, "", ""},
	} {
		t.Setenv("VISUAL", c.visual)
		t.Setenv("EDITOR", c.editor)
		got := ""
		if cmd, err := Editor("/a b.py", 7); err == nil {
			got = strings.Join(cmd.Args, "|")
		}
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
