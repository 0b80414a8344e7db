package checkout

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/hooktui/hooktui/internal/gitstore"
)

// A folder keeps a real folder equal to a list of entries. It writes through an [os.Root], and only into folders that
// it has made or checked, so no symbolic link leads it astray.
type folder struct {
	root    *os.Root
	repo    *gitstore.Repo
	shared  map[string]string // the paths that it leaves alone
	watched bool              // hooks will write to it
	watcher *watcher          // nil where there is none

	filled  bool
	files   map[string]entry
	dirs    map[string]bool
	stamps  map[string]stamp // of each file when it was written
	missing map[string]bool  // the blobs that the repository lacks
}

func openFolder(dir string, repo *gitstore.Repo, shared map[string]string) (*folder, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o755)
	}
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	return &folder{
		root: root, repo: repo, shared: shared, files: map[string]entry{}, dirs: map[string]bool{},
		stamps: map[string]stamp{}, missing: map[string]bool{},
	}, err
}

func (f *folder) close() {
	f.watcher.close()
	f.root.Close()
}

// clear removes what a failed write has left.
func (f *folder) clear() {
	inside, _ := fs.ReadDir(f.root.FS(), ".")
	for _, child := range inside {
		_ = f.root.RemoveAll(child.Name()) // the write's error is the one to tell
	}
}

func (f *folder) isShared(name string) bool {
	_, below := above(name, f.shared)
	return below || f.shared[name] != ""
}

// fill writes the first files, and dates them back. Git then notices any later write, even one of the same size in
// the same second.
func (f *folder) fill(files map[string]entry) error {
	if err := f.apply(files, time.Now().Add(-time.Hour)); err != nil {
		return err
	}
	f.filled = true
	if f.watched {
		f.watcher = watch(f.root.Name(), f.dirs)
	}
	return nil
}

// show writes what differs from the last list.
func (f *folder) show(files map[string]entry) error {
	err := f.apply(files, time.Time{})
	f.watcher.take() // those writes were ours
	return err
}

func (f *folder) apply(files map[string]entry, modified time.Time) error {
	dirs, changed := gitstore.Folders(files), gitstore.Differences(f.files, files)
	maps.Copy(dirs, gitstore.Folders(f.shared))
	for name, e := range files {
		if e.mode == gitstore.Submodule {
			dirs[name] = true
		}
	}
	for _, name := range slices.Concat(changed, gitstore.Differences(f.dirs, dirs)) {
		if _, had := f.files[name]; had || f.dirs[name] {
			if err := f.remove(name); err != nil {
				return err
			}
		}
	}
	for _, dir := range gitstore.Differences(f.dirs, dirs) {
		if !dirs[dir] {
			continue
		}
		if err := f.mkdir(dir); err != nil {
			return err
		}
	}
	for _, name := range changed {
		e, wanted := files[name]
		if !wanted {
			continue
		}
		if err := f.put(name, e, modified); err != nil {
			return err
		}
	}
	return nil
}

// remove deletes a path and all below it, from the disk and from the lists.
func (f *folder) remove(name string) error {
	if f.dirs[name] {
		maps.DeleteFunc(f.dirs, func(dir string, _ bool) bool { return within(dir, name) })
		maps.DeleteFunc(f.files, func(file string, _ entry) bool { return within(file, name) })
	}
	delete(f.files, name)
	if f.root.RemoveAll(name) == nil {
		return nil
	}
	f.unlock(name)
	return f.root.RemoveAll(name)
}

// unlock makes the folders at and below a path writable again.
func (f *folder) unlock(name string) {
	if info, err := f.root.Lstat(name); err != nil || !info.IsDir() {
		return
	}
	_ = f.root.Chmod(name, 0o755) // what follows reports a folder that stays locked
	inside, _ := fs.ReadDir(f.root.FS(), name)
	for _, child := range inside {
		if child.IsDir() {
			f.unlock(filepath.Join(name, child.Name()))
		}
	}
}

func (f *folder) mkdir(dir string) error {
	if err := f.root.Mkdir(dir, 0o755); err != nil {
		if info, _ := f.root.Lstat(dir); info == nil || !info.IsDir() {
			return err
		}
	}
	f.dirs[dir] = true
	f.watcher.add(dir)
	return nil
}

// put writes a file where there is none. A file whose content git lacks is left out.
func (f *folder) put(name string, e entry, modified time.Time) error {
	err := f.create(name, e)
	if errors.Is(err, gitstore.ErrMissing) {
		f.files[name], f.missing[e.blob] = e, true
		return nil
	}
	if err == nil && !modified.IsZero() && e.mode != gitstore.Link {
		err = f.root.Chtimes(name, modified, modified)
	}
	// On macOS, two names that differ only in letter case are one file. The first stays.
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	info, err := f.root.Lstat(name)
	if err == nil {
		f.files[name], f.stamps[name] = e, stampOf(info)
	}
	return err
}

func (f *folder) create(name string, e entry) error {
	switch e.mode {
	case gitstore.Submodule: // it is one of the folders
		return nil
	case gitstore.Link:
		target, err := e.read(f.repo)
		if err != nil {
			return err
		}
		return f.root.Symlink(target, name)
	}
	content, err := e.open(f.repo)
	if err != nil {
		return err
	}
	defer content.Close()
	mode := fs.FileMode(0o644)
	if e.mode == gitstore.Executable {
		mode = 0o755
	}
	file, err := f.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
