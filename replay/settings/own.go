package settings

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/checkout"
	"github.com/hooktui/hooktui/replay/stage"
)

// isInstalled reports whether a path leads into a folder of packages, whose programs are tools and no hook's own.
func isInstalled(path string) bool {
	return slices.ContainsFunc(strings.Split(filepath.ToSlash(path), "/"), func(name string) bool {
		return slices.Contains([]string{"node_modules", ".venv", "venv", "__pycache__", ".git"}, name)
	})
}

// showOwn gives a stage's options the files of the hooks.
func showOwn(o *stage.Options, hooks []*replay.Hook) {
	o.Own, o.Outside, o.Aliases = nil, nil, nil
	sources := map[string]string{}
	for _, hook := range hooks {
		h := handlerOf(hook)
		if !h.canRun() {
			continue
		}
		home := cmp.Or(h.project, o.Project) // for the hooks of a commit, a folder that stands for the project
		for _, path := range OwnPaths(hook) {
			name, ok := disk.Below(home, path)
			if ok && name != "." {
				sources[name] = path
				o.Aliases = append(o.Aliases, cmp.Or(h.today, home))
			} else if name, ok = disk.Below(o.Project, path); !ok {
				o.Outside = append(o.Outside, path)
			} else if name != "." {
				sources[name] = path
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		o.Own = append(o.Own, checkout.Own{At: name, From: sources[name]})
	}
	o.Outside = slices.Compact(slices.Sorted(slices.Values(o.Outside)))
	o.Aliases = slices.Compact(o.Aliases)
}

// OwnPaths lists a command hook's own files and folders: its settings, its plugin, each script's whole folder unless
// that holds the project or the home folder, and what the scripts use from elsewhere.
func OwnPaths(hook *replay.Hook) []string {
	h := handlerOf(hook)
	if !h.canRun() {
		return nil
	}
	paths := []string{disk.Absolute(hook.Source.File)}
	if h.Plugin.Root != "" {
		paths = append(paths, h.Plugin.Root)
	}
	for _, script := range h.scripts() {
		if dir := filepath.Dir(script); h.isOwnFolder(dir) {
			paths = append(paths, dir)
		}
	}
	for _, file := range Uses(hook) {
		covers := func(folder string) bool { return disk.Holds(folder, file) && folder != h.project }
		if !slices.ContainsFunc(paths, covers) {
			paths = append(paths, file)
		}
	}
	return paths
}

// isOwnFolder reports whether all that is in a script's folder can count as the hook's.
func (h *handler) isOwnFolder(dir string) bool {
	home, _ := os.UserHomeDir() // without one, nothing holds it
	shared := []string{h.project, home, os.TempDir(), "/tmp"}
	return !slices.ContainsFunc(shared, func(folder string) bool { return disk.Holds(dir, folder) })
}

// PluginFolder is the folder of the plugin that a hook comes from, or "".
func PluginFolder(hook *replay.Hook) string {
	if h := handlerOf(hook); h != nil {
		return h.Plugin.Root
	}
	return ""
}
