package sandbox

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/hooktui/hooktui/internal/disk"
)

// stateFolders are where hooks keep logs and state. They are always writable.
var stateFolders = []string{".claude", ".codex", ".local/state", ".cache", ".config", ".local/share"}

// Further folders of the home folder are made writable while the view stays within these sizes.
const (
	extraBinds = 64 // each takes bubblewrap a millisecond or two
	mostBytes  = 32 << 20
	mostCopies = 2000
	mostOpened = 64 // in one folder
	stateDepth = 3  // levels below a state folder
)

// showHome shows the home folder with as much of it opened, and so writable, as is quick: first the state folders
// and those that have a credential in them, then the folders below and beside those, the nearest first.
// It returns the folders that are to be writable, of which some may lie outside the home folder.
func (v *view) showHome(home string) (writable []string) {
	opened := func(dir string) string {
		dir = v.follow(dir)
		v.show(dir)
		if exists(dir) {
			v.openTo(dir)
		}
		return dir
	}
	writable = []string{opened(home)}
	var level []string
	for _, name := range stateFolders {
		for _, dir := range []string{os.Getenv(movedBy[name]), filepath.Join(home, name)} {
			if filepath.IsAbs(dir) && exists(dir) && !withinAny(disk.Resolve(dir), v.hidden) {
				level = append(level, opened(filepath.Clean(dir)))
			}
		}
	}
	writable = append(writable, level...)
	for _, secret := range v.hidden {
		if within(secret, writable[0]) {
			v.openTo(filepath.Dir(secret))
		}
	}
	mostBinds := len(v.binds) + extraBinds
	for depth := range stateDepth {
		if depth == 1 {
			level = append(level, writable[0])
		}
		level = v.openChildren(level, mostBinds)
	}
	return writable
}

// openChildren opens those folders in the parents that are small and hold no programs, and lists them.
func (v *view) openChildren(parents []string, mostBinds int) (opened []string) {
	for _, parent := range parents {
		before := len(opened)
		children, _ := os.ReadDir(parent)
		for _, child := range children {
			dir := filepath.Join(parent, child.Name())
			room := len(opened)-before < mostOpened
			if room && child.IsDir() && v.binds[dir].mirror && v.worthOpening(dir, mostBinds) {
				v.open(dir)
				opened = append(opened, dir)
			}
		}
	}
	return opened
}

// worthOpening counts a bind for each subfolder, less the folder's own, so one with a single subfolder is free.
func (v *view) worthOpening(dir string, mostBinds int) bool {
	const few = 128
	folder, err := os.Open(dir)
	if err != nil {
		return false
	}
	defer folder.Close()
	entries, _ := folder.ReadDir(few + 1)
	installed := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return slices.Contains([]string{"bin", ".git", "node_modules"}, entry.Name())
	})
	small := len(entries) <= min(few, mostCopies-len(v.copies)) && v.spent < mostBytes
	added := len(slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() })) - 1
	return small && added <= max(mostBinds-len(v.binds), 0) && !installed && filepath.Base(dir) != "bin"
}
