package revision

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/replay/store"
)

// Folder is where to look for the repository of the hooks that o asks for. It is "" for the examples alone.
func Folder(o hookset.Options) string {
	if len(o.Paths) == 0 {
		return o.Project
	}
	for _, path := range o.Paths {
		if path == hookset.Examples {
			continue
		}
		if disk.IsFolder(path) {
			return path
		}
		return filepath.Dir(path)
	}
	return ""
}

// Load loads what o would have loaded at the commit. today is what o loads now. A path that did not exist has no hooks.
// Python runs under the consent of its real path. The caller closes the set before the tree.
func (t *Tree) Load(o hookset.Options, today *hookset.Set) (*hookset.Set, error) {
	root := t.spell(Folder(o))
	t.restorer = strings.NewReplacer(t.Dir, root, root, root, t.Root, root)
	wanted := append(needs(t.Root, o.Project, slices.Concat(o.Paths, today.Files)), scriptsOf(t.Root, today)...)
	for _, client := range settings.Clients() {
		if relative, ok := within(t.Root, filepath.Join(o.Project, client.Folder)); ok && len(o.Paths) == 0 {
			wanted = append(wanted, relative)
		}
	}
	if _, err := t.fetch(wanted); err != nil {
		return nil, err
	}
	for _, file := range today.Files {
		relative, ok := within(t.Root, file)
		if ok && filepath.Base(file) == "settings.local.json" && !slices.Contains(o.Paths, file) {
			t.keep(relative, "is personal and not in "+t.Ref)
		}
	}
	t.keepUntracked(today)
	then := t.options(o)
	for len(then.Paths) > 0 || len(o.Paths) == 0 {
		set, err := hookset.Load(then)
		if empty, ok := errors.AsType[hookset.EmptyFolderError](err); ok {
			then.Paths = slices.DeleteFunc(then.Paths, func(path string) bool { return path == string(empty) })
			continue
		} else if err != nil {
			return nil, err
		}
		// The old hooks may be built from files that today's no longer mention.
		more, err := t.fetch(append(needs(t.Dir, then.Project, set.Files), scriptsOf(t.Dir, set)...))
		if err == nil && !more && len(set.Failures) > 0 { // Python may read any file of the project as it loads
			more, err = t.fetch([]string{"."})
		}
		if err == nil && !more {
			return set, nil
		}
		set.Close()
		if err != nil {
			return nil, err
		}
	}
	return &hookset.Set{}, nil
}

// options moves o into the tree.
func (t *Tree) options(o hookset.Options) hookset.Options {
	then := o
	then.Paths = nil
	for _, path := range o.Paths {
		relative, ok := within(t.Root, path)
		if path == hookset.Examples {
			then.Paths = append(then.Paths, path)
		} else if !ok {
			then.Paths = append(then.Paths, path)
			t.Notices = append(t.Notices,
				fmt.Sprintf("%s is outside %s, so both sides use it as it is today", path, t.Root))
		} else if disk.Exists(filepath.Join(t.Dir, relative)) {
			then.Paths = append(then.Paths, filepath.Join(t.Dir, relative))
		} else {
			t.Notices = append(t.Notices, fmt.Sprintf("%s is not in %s, so it has no hooks there", path, t.Ref))
		}
	}
	if relative, ok := within(t.Root, o.Project); ok {
		then.Project = filepath.Join(t.Dir, relative)
		then.Today = disk.Absolute(o.Project)
	}
	then.Trusts = func(folder string) bool {
		if relative, ok := within(t.Dir, folder); ok {
			folder = store.TrustedName(filepath.Join(t.Root, relative))
		}
		return o.Trusts != nil && o.Trusts(folder)
	}
	return then
}

// scriptsOf lists the files and folders that a set's commands need, as paths from root.
func scriptsOf(root string, set *hookset.Set) (paths []string) {
	for _, hook := range set.Hooks {
		for _, path := range settings.OwnPaths(hook) {
			if relative, ok := within(root, path); ok {
				paths = append(paths, relative)
			}
		}
	}
	return paths
}

// keepUntracked lets today's scripts stand in where git does not track them, since they have no other version.
func (t *Tree) keepUntracked(today *hookset.Set) {
	for _, hook := range today.Hooks {
		for _, path := range settings.Uses(hook) {
			relative, ok := within(t.Root, path)
			if !ok || !disk.Exists(path) || disk.Exists(filepath.Join(t.Dir, relative)) {
				continue
			}
			tracked, err := t.repo.Run("", "ls-files", "--", ":(literal)"+relative)
			if err == nil && tracked == "" {
				t.keep(relative, "is not tracked by git")
			}
		}
	}
}

// needs lists what loading those files may read, as paths from root.
func needs(root, project string, files []string) (paths []string) {
	add := func(parts ...string) {
		if relative, ok := within(root, filepath.Join(parts...)); ok {
			paths = append(paths, relative)
		}
	}
	addFile := func(file string) {
		file = disk.Absolute(file)
		if strings.EqualFold(filepath.Ext(file), ".py") {
			file = filepath.Dir(file) // with its siblings and prompts
		}
		// These two name a pack or a plugin.
		add(file, "..", "pack.toml")
		add(file, "..", "..", ".claude-plugin")
		add(file)
	}
	for _, file := range files {
		addFile(file)
		if !settings.IsSettings(file) {
			continue
		}
		owner := project
		if dir := disk.Absolute(filepath.Dir(file)); settings.IsClientFolder(dir) {
			owner = filepath.Dir(dir)
		}
		if loaded, err := settings.Load(file, settings.Options{Project: owner}); err == nil {
			for _, d := range loaded.Dispatchers {
				for _, gates := range hookset.GateFiles(owner) {
					add(filepath.Dir(gates))
				}
				for _, path := range d.Hooks {
					addFile(path)
				}
			}
		}
	}
	return paths
}

// spell is the commit's Root as the user reaches it through folder, which may lead through a link.
func (t *Tree) spell(folder string) string {
	for dir := disk.Absolute(folder); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if store.TrustedName(dir) == t.Root {
			return dir
		}
	}
	return t.Root
}

// Restore writes the paths of the tree and of the real files alike, in a text of either side. It follows Load.
func (t *Tree) Restore(text string) string { return t.restorer.Replace(text) }

// Source writes a place in the tree as git would, such as main:gates.yaml:3.
func (t *Tree) Source(s replay.Source) string {
	if relative, ok := within(t.Dir, s.File); ok {
		s.File = t.Ref + ":" + filepath.ToSlash(relative)
	}
	return s.String()
}
