package settings

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/replay/settings/internal/shelltext"
)

// pathJoint matches what stands between the parts of a path in `join("docs", "a.md")` and `root / "docs" / "a.md"`.
var pathJoint = lazy.Regexp(`["']\s*[,/]\s*["']`)

// namedFiles lists the files in today's folder of the project that a handler's command or scripts name, as
// `cat "$ROOT/STYLE.md"` does, by their paths there. A variable stands for the project or the script's folder.
func (h *handler) namedFiles(project string) []string {
	home, names := cmp.Or(h.project, project), map[string]bool{}
	read := func(code, dir string) {
		code = commentLine().ReplaceAllString(code, "")
		for _, tail := range pathTail().FindAllString(code+"\n"+pathJoint().ReplaceAllString(code, "/"), -1) {
			if name, written := disk.Below(project, tail); written {
				tail = name
			}
			for _, start := range []string{home, dir} {
				if name, inside := disk.Below(home, filepath.Join(start, tail)); inside {
					names[filepath.ToSlash(name)] = true
				}
			}
		}
	}
	read(h.line(), home)
	for _, file := range h.uses() {
		text, _ := disk.PeekText(file, shelltext.MaxSize) // one that cannot be read names nothing
		read(text, filepath.Dir(file))
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(names)), func(name string) bool {
		info, err := os.Lstat(filepath.Join(project, name))
		return err != nil || !info.Mode().IsRegular()
	})
}
