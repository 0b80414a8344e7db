package sandbox

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/hooktui/hooktui/internal/disk"
)

// The limits of a view keep a box quick to start.
const (
	smallFile   = 1 << 20 // a larger file is bound, not copied
	folderBytes = 8 << 20 // copied for one opened folder
	mostEntries = 500     // of one opened folder
)

// view is the tree of files that a box sees. It does an overlay's job without one: its skeleton, under root, is made
// of real folders, links and copies of small files, and everything else is bound onto that.
type view struct {
	root    string
	binds   map[string]bind // by their path in the box
	hidden  []string        // what is left out when a folder is opened
	spent   int64           // bytes copied
	allowed int64           // what spent may grow to
	err     error           // the first that spoils the view

	mu     sync.Mutex
	copies map[string]time.Time // when the original of each copied file was changed
}

type bind struct {
	from     string
	writable bool
	// mirror marks a part of this machine at its own path, which can be opened.
	mirror bool
}

func (v *view) note(err error) { v.err = cmp.Or(v.err, err) }

// cover is the nearest bind at or above a path, or "" if the path is in the skeleton.
func (v *view) cover(path string) string {
	for _, at := range slices.Backward(lineage(path)) {
		if v.binds[at].from != "" {
			return at
		}
	}
	return ""
}

// show puts a link, folder or file of this machine at its own path. A socket, pipe or device is left out.
func (v *view) show(path string) {
	info, err := os.Lstat(path)
	if err != nil || withinAny(path, v.hidden) || v.cover(path) != "" || exists(v.root+path) {
		return
	}
	v.note(os.MkdirAll(filepath.Dir(v.root+path), 0o755))
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		target, _ := os.Readlink(path)
		_ = os.Symlink(target, v.root+path) // it fails for a link that has just gone
	case info.Mode().IsRegular() && info.Size() <= min(smallFile, v.allowed-v.spent):
		content, err := os.ReadFile(path)
		if err == nil {
			v.note(os.WriteFile(v.root+path, content, info.Mode().Perm()))
			v.spent += info.Size()
			v.copies[path] = info.ModTime()
			_ = os.Chtimes(v.root+path, info.ModTime(), info.ModTime())
		}
	case info.IsDir() || info.Mode().IsRegular():
		v.note(placeholder(v.root, path[1:], info.IsDir()))
		v.binds[path] = bind{from: path, mirror: true}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// open turns a mirrored folder into one of the skeleton, with each of its entries shown. So things can be added to it.
func (v *view) open(dir string) {
	if !v.binds[dir].mirror {
		return
	}
	delete(v.binds, dir)
	v.allowed = v.spent + folderBytes
	entries, _ := os.ReadDir(dir) // one that we cannot list is empty
	rank := func(entry fs.DirEntry) int {
		if entry.IsDir() || entry.Name()[0] == '.' {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return rank(a) - rank(b) })
	for _, entry := range entries[:min(len(entries), mostEntries)] {
		v.show(filepath.Join(dir, entry.Name()))
	}
}

// openTo opens every folder down to dir.
func (v *view) openTo(dir string) {
	for _, path := range lineage(dir) {
		v.open(path)
	}
}

// follow shows the symbolic links on the way to a path, so that it leads where it does outside, and gives that place.
func (v *view) follow(path string) string {
	const mostLinks = 40
	next := path
	for range mostLinks {
		steps := lineage(next)
		first := slices.IndexFunc(steps, func(step string) bool {
			_, err := os.Readlink(step)
			return err == nil
		})
		if first < 0 {
			break
		}
		link := steps[first]
		v.show(link)
		target, _ := os.Readlink(link)
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(link), target)
		}
		next = rebase(next, link, target)
	}
	return disk.Resolve(path)
}

// mount binds from at a real path. Inside another mount it needs a placeholder, which only a writable one can be given.
func (v *view) mount(from, at string, writable bool) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	there, err := os.Lstat(at)
	fits := err == nil && there.IsDir() == info.IsDir()
	if !fits || !v.binds[v.cover(at)].mirror {
		v.openTo(filepath.Dir(at))
	}
	outer := v.cover(filepath.Dir(at))
	switch b := v.binds[outer]; {
	case outer == "":
		err = placeholder(v.root, at[1:], info.IsDir())
	case b.writable:
		err = placeholder(b.from, at[len(outer)+1:], info.IsDir())
	case disk.Resolve(rebase(at, outer, b.from)) != rebase(at, outer, b.from):
		err = errors.New(at + " is a symbolic link")
	default:
		_, err = os.Stat(rebase(at, outer, b.from))
	}
	if err != nil {
		return err
	}
	maps.DeleteFunc(v.binds, func(path string, b bind) bool { return b.mirror && within(path, at) })
	v.binds[at] = bind{from: from, writable: writable}
	return nil
}

// placeholder makes sure that there is a folder or a file to mount on at dir/name, with no link on the way.
func placeholder(dir, name string, folder bool) error {
	path := filepath.Join(dir, name)
	for _, step := range lineage(path) {
		if _, err := os.Readlink(step); err == nil {
			return errors.New(step + " is a symbolic link")
		}
	}
	if folder {
		return os.MkdirAll(path, 0o755)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDONLY, 0o644)
	if err != nil {
		return err
	}
	return file.Close()
}

// mask covers a path with an empty folder or file of blanks, wherever a bind would show it.
func (v *view) mask(path, blanks string) {
	info, err := os.Stat(path)
	if err != nil {
		return
	}
	blank := filepath.Join(blanks, "file")
	if info.IsDir() {
		blank = filepath.Join(blanks, "folder")
	}
	for at, b := range maps.Clone(v.binds) {
		if within(path, b.from) && path != b.from && v.cover(rebase(path, b.from, at)) == at {
			v.binds[rebase(path, b.from, at)] = bind{from: blank}
		}
	}
}

// refresh copies again each file whose original has changed. Commands may have put links in the skeleton by now.
func (v *view) refresh() error {
	v.mu.Lock()
	defer v.mu.Unlock()
	root, err := os.OpenRoot(v.root)
	if err != nil {
		return err
	}
	defer root.Close()
	for path, copied := range v.copies {
		info, statErr := os.Lstat(path)
		if statErr != nil || !info.Mode().IsRegular() || info.ModTime().Equal(copied) {
			continue
		}
		content, readErr := os.ReadFile(path)
		if readErr == nil {
			v.copies[path] = info.ModTime()
			_ = root.Remove(path[1:])
			err = errors.Join(err, root.WriteFile(path[1:], content, info.Mode().Perm()))
		}
	}
	return err
}
