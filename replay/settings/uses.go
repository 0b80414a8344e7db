package settings

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings/internal/shelltext"
)

// scripts lists the files that a command names as its scripts, as absolute paths. They need not exist.
func (h *handler) scripts() (scripts []string) {
	dir := h.project
	for _, argv := range h.commands() {
		argv = unwrap(argv)
		s, ok := scriptOf(argv)
		switch program, file := argv[0].text, slices.IndexFunc(argv, func(w word) bool { return w.text == "-f" })+1; {
		case len(argv) == 2 && program == "cd" && argv[1].known:
			dir = resolve(dir, argv[1].text)
		case len(argv) > 1 && (program == "." || program == "source"):
			s.word, ok = argv[1], true
		case file > 0 && file < len(argv) && slices.Contains([]string{"jq", "awk", "sed", "grep"}, program):
			s.word, ok = argv[file], true
		}
		path := resolve(dir, s.text)
		if name, written := disk.Below(h.today, path); written { // a full path means the commit's version too
			path = filepath.Join(h.project, name)
		}
		name, _ := disk.Below(h.project, path)
		if ok && s.known && filepath.IsAbs(path) && !isInstalled(name) && !slices.Contains(scripts, path) {
			scripts = append(scripts, path)
		}
	}
	return scripts
}

// Uses lists a command hook's scripts, and the files that they use, directly or through each other. In a folder of
// hooks, a file is used if it is named. Elsewhere it has to be sourced or imported.
func Uses(hook *replay.Hook) []string {
	h := handlerOf(hook)
	if !h.canRun() {
		return nil
	}
	return h.uses()
}

func (h *handler) uses() []string {
	used, near := h.scripts(), map[string]bool{}
	for _, script := range used {
		for _, file := range filesNear(script) {
			near[file] = near[file] || h.isOwnFolder(filepath.Dir(script))
		}
	}
	files := slices.Sorted(maps.Keys(near))
	for i := 0; i < len(used); i++ {
		text, _ := disk.PeekText(used[i], shelltext.MaxSize) // one that cannot be read names nothing
		loading := strings.Join(loadingLine().FindAllString(text, -1), "\n")
		for _, file := range files {
			named := near[file] && strings.Contains(text, filepath.Base(file))
			if !slices.Contains(used, file) && (named || loads(loading, file)) {
				used = append(used, file)
			}
		}
		for _, file := range h.loadedByPath(loading, filepath.Dir(used[i])) {
			if !slices.Contains(used, file) {
				used = append(used, file)
			}
		}
	}
	return used
}

var (
	// loadingLine matches the rest of a line that sources or imports something.
	loadingLine = lazy.Regexp(`(?m)(?:\b(?:import|from|require\w*|source)\b|(?:^|[;&|]|\bthen)\s*\.\s).*`)
	// pathTail matches a variable, or a path without the variable that it starts from.
	pathTail = lazy.Regexp(`\$\w+|[\w./@+-]+`)
)

// loadedByPath lists the project's scripts that the loading lines of a file in dir name by a path, as
// `. "$ROOT/lib/log.sh"` and `require("../../lib/log")` do. A variable is taken to stand for dir or for the project.
func (h *handler) loadedByPath(loading, dir string) (files []string) {
	for _, tail := range pathTail().FindAllString(loading, -1) {
		if name, written := disk.Below(cmp.Or(h.today, h.project), tail); written {
			tail = name
		}
		paths := []string{filepath.Join(dir, tail), filepath.Join(h.project, tail)}
		if strings.HasPrefix(tail, "../") {
			for _, ending := range []string{".js", ".ts", ".rb", "/index.js", "/index.ts"} {
				paths = append(paths, filepath.Join(dir, tail+ending))
			}
		}
		for _, path := range paths {
			name, ok := disk.Below(h.project, path)
			if ok && HasScriptExtension(name) && !isInstalled(name) && disk.Exists(path) {
				files = append(files, path)
			}
		}
	}
	return files
}

// loads reports whether a file's loading lines name another file, as `. ./lib.sh` and `import rules` do.
func loads(loading, file string) bool {
	module := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	if module == "__init__" || module == "index" {
		module = filepath.Base(filepath.Dir(file))
	}
	if !HasScriptExtension(file) || !strings.Contains(loading, module) {
		return false
	}
	found, _ := regexp.MatchString(`\b`+regexp.QuoteMeta(module)+`\b`, loading) // a name that is no UTF-8 is not found
	return found
}

// filesNear lists the files in a script's folder and two levels below it, up to a number that is quick to search.
func filesNear(script string) (files []string) {
	const most, levels = 2000, 2
	for dirs, level := []string{filepath.Dir(script)}, 0; level <= levels; level++ {
		var below []string
		for _, dir := range dirs {
			entries, _ := os.ReadDir(dir) // what cannot be listed is left out
			for _, entry := range entries {
				if path := filepath.Join(dir, entry.Name()); entry.Type() != fs.ModeDir {
					files = append(files, path)
				} else if !isInstalled(entry.Name()) {
					below = append(below, path)
				}
			}
			if len(files) >= most {
				return files
			}
		}
		dirs = below
	}
	return files
}
