package settings

import (
	"cmp"
	"crypto/sha256"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/internal/process"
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
	used, near := h.scripts(), map[string]bool{}
	for _, script := range used {
		for _, file := range filesNear(script) {
			near[file] = near[file] || h.isOwnFolder(filepath.Dir(script))
		}
	}
	files := slices.Sorted(maps.Keys(near))
	for i := 0; i < len(used); i++ {
		text, _ := disk.PeekText(used[i], shelltext.MaxSize) // one that cannot be read names nothing
		for _, file := range files {
			named := near[file] && strings.Contains(text, filepath.Base(file))
			if !slices.Contains(used, file) && (named || loads(text, file)) {
				used = append(used, file)
			}
		}
		for _, file := range h.loadedByPath(text, filepath.Dir(used[i])) {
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

// loadedByPath lists the project's scripts that code in dir loads by a path, as `. "$ROOT/lib/log.sh"` and
// `require("../../lib/log")` do. A variable is taken to stand for dir or for the project.
func (h *handler) loadedByPath(code, dir string) (files []string) {
	for _, line := range loadingLine().FindAllString(code, -1) {
		for _, tail := range pathTail().FindAllString(line, -1) {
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
	}
	return files
}

// loads reports whether code sources or imports a file, as `. ./lib.sh` and `import rules` do.
func loads(code, file string) bool {
	module := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	if module == "__init__" || module == "index" {
		module = filepath.Base(filepath.Dir(file))
	}
	const loading = `(?m)(\b(import|from|require\w*|source)\b|(^|[;&|])\s*\.\s).*\b`
	if !HasScriptExtension(file) || !strings.Contains(code, module) {
		return false
	}
	found, _ := regexp.MatchString(loading+regexp.QuoteMeta(module)+`\b`, code) // a name that is no UTF-8 is not found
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

// SameCode reports whether two versions of a hook run the same command, with the same `env`, on the same files.
// That is true of hooks that run no command.
func SameCode(a, b *replay.Hook) bool {
	one, other := handlerOf(a), handlerOf(b)
	if !one.canRun() || !other.canRun() {
		return true
	}
	return one.shown() == other.shown() && maps.Equal(one.Env, other.Env) &&
		slices.Equal(contents(Uses(a)), contents(Uses(b)))
}

// content is the zero value for a file that cannot be read.
type content struct {
	sum        [sha256.Size]byte
	executable bool
}

func contents(files []string) []content {
	all := make([]content, len(files))
	for i, file := range files {
		info, err := os.Stat(file)
		if err == nil && info.Mode().IsRegular() {
			data, _ := os.ReadFile(file) // then it cannot be run either
			all[i] = content{sha256.Sum256(data), process.Executable(info)}
		}
	}
	return all
}
