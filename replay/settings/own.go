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
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/checkout"
	"github.com/hooktui/hooktui/replay/settings/internal/shelltext"
)

// inside is the way from a folder to a path in it.
func inside(folder, path string) (string, bool) {
	name, err := filepath.Rel(folder, path)
	return name, folder != "" && err == nil && filepath.IsLocal(name)
}

// isInstalled reports whether a path leads into a folder of packages, whose programs are tools and no hook's own.
func isInstalled(path string) bool {
	return slices.ContainsFunc(strings.Split(filepath.ToSlash(path), "/"), func(name string) bool {
		return slices.Contains([]string{"node_modules", ".venv", "venv", "__pycache__", ".git"}, name)
	})
}

// Scripts lists the files that a hook's command names as its scripts, as absolute paths. They need not exist.
func Scripts(hook *replay.Hook) (scripts []string) {
	h := handlerOf(hook)
	if !h.canRun() {
		return nil
	}
	dir := h.project
	for _, argv := range h.commands() {
		argv = unwrap(argv)
		s, ok := scriptOf(argv)
		switch program := argv[0].text; {
		case len(argv) == 2 && program == "cd" && argv[1].known:
			dir, ok = resolve(dir, argv[1].text), false
		case !ok && len(argv) > 1 && (program == "." || program == "source"):
			s.word, ok = argv[1], true
		}
		path := resolve(dir, s.text)
		name, _ := inside(h.project, path)
		if ok && s.known && filepath.IsAbs(path) && !isInstalled(name) && !slices.Contains(scripts, path) {
			scripts = append(scripts, path)
		}
	}
	return scripts
}

// Uses lists a hook's scripts, and the files beside or below them that they mention, directly or through each other.
// A file counts as mentioned by its name, and a module also without its extension, as in `import rules`.
func Uses(hook *replay.Hook) []string {
	used := Scripts(hook)
	var near []string
	for _, script := range used {
		near = append(near, filesNear(script)...)
	}
	for i := 0; i < len(used); i++ {
		text, _ := disk.PeekText(used[i], shelltext.MaxSize) // one that cannot be read mentions nothing
		for _, file := range near {
			if !slices.Contains(used, file) && mentions(text, file) {
				used = append(used, file)
			}
		}
	}
	return used
}

func mentions(text, file string) bool {
	name := filepath.Base(file)
	if strings.Contains(text, name) {
		return true
	}
	module := strings.TrimSuffix(name, filepath.Ext(name))
	if module == "__init__" || module == "index" {
		module = filepath.Base(filepath.Dir(file))
	}
	return hasScriptExtension(name) && strings.Contains(text, module) &&
		regexp.MustCompile(`\b(import|from|require\w*)\b.*\b`+regexp.QuoteMeta(module)+`\b`).MatchString(text)
}

// filesNear lists the files in a script's folder and two levels below it, up to a number that is quick to search.
func filesNear(script string) (files []string) {
	const most, levels = 2000, 2
	dir := filepath.Dir(script)
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // what cannot be listed is left out
		case len(files) >= most:
			return fs.SkipAll
		case !entry.IsDir():
			files = append(files, path)
		case isInstalled(path[len(dir):]) || strings.Count(path[len(dir):], string(filepath.Separator)) > levels:
			return fs.SkipDir
		}
		return nil
	})
	return files
}

// ownFiles lists what a stage is to show as it is today: the hooks' settings, the folders of their scripts, and their
// plugins. project is the session's, or "".
func ownFiles(hooks []*replay.Hook, project string) (own []checkout.Own, outside []string) {
	sources := map[string]string{}
	for _, hook := range hooks {
		h := handlerOf(hook)
		if !h.canRun() {
			continue
		}
		home := cmp.Or(h.project, project) // for the hooks of a commit, a folder that stands for the project
		for _, path := range h.ownPaths(hook, project) {
			name, ok := inside(home, path)
			if !ok {
				name, ok = inside(project, path)
			}
			if !ok {
				outside = append(outside, path)
			} else if name != "." && sources[name] == "" {
				sources[name] = filepath.Join(home, name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		own = append(own, checkout.Own{At: name, From: sources[name]})
	}
	slices.Sort(outside)
	return own, slices.Compact(outside)
}

// ownPaths has each script's whole folder, unless that is the project or more. It then has the script, and the files
// beside it that it uses.
func (h *handler) ownPaths(hook *replay.Hook, project string) []string {
	paths := []string{absolute(hook.Source.File)}
	if h.plugin.root != "" {
		paths = append(paths, h.plugin.root, h.plugin.data)
	}
	for _, script := range Scripts(hook) {
		dir := filepath.Dir(script)
		broad := slices.ContainsFunc([]string{h.project, project, os.TempDir(), "/tmp"}, func(folder string) bool {
			_, holds := inside(dir, folder)
			return holds
		})
		if !broad {
			paths = append(paths, dir)
			continue
		}
		paths = append(paths, script)
		for _, file := range Uses(hook) {
			if filepath.Dir(file) == dir && hasScriptExtension(file) {
				paths = append(paths, file)
			}
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}
