// Package watch tells when hook files have been saved, made or removed.
//
// It watches folders, since editors save by renaming a new file into place, and it compares contents, so that a save
// which changes nothing, or an editor's swap file, is no change.
package watch

import (
	"errors"
	"hash/maphash"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/hooktui/hooktui/internal/disk"
)

const (
	// quiet is how long files must rest before they are read: one save may be several writes.
	quiet    = 60 * time.Millisecond
	maxBytes = 16 << 20
)

// Watcher watches files and folders, which need not exist. Of a folder it watches the files that could hold hooks.
type Watcher struct {
	notify *fsnotify.Watcher
	seed   maphash.Seed

	mu     sync.Mutex
	prints map[string]uint64 // of each path's content, when last read
	names  []string          // the paths, and what those that are links point to
}

// New makes a watcher of nothing yet.
func New() (*Watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	return &Watcher{notify: notify, seed: maphash.MakeSeed(), prints: map[string]uint64{}}, nil
}

// Add watches more paths. Its error is about a folder that cannot be watched; the others still are.
func (w *Watcher) Add(paths ...string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, path := range paths {
		path, err := filepath.Abs(path)
		if _, known := w.prints[path]; err == nil && !known {
			w.prints[path] = w.print(path)
		}
	}
	return w.arm()
}

// arm watches the folders in which a change to a path would show. They differ as folders come and go.
func (w *Watcher) arm() (err error) {
	w.names = nil
	for path := range w.prints {
		w.names = append(w.names, path, disk.Resolve(path))
	}
	var folders []string
	for _, name := range w.names {
		folders = append(folders, nearestFolder(name), nearestFolder(filepath.Dir(name)))
	}
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		if failed := w.notify.Add(folder); err == nil && failed != nil && !errors.Is(failed, fs.ErrNotExist) {
			err = &fs.PathError{Op: "watch", Path: folder, Err: failed}
		}
	}
	return err
}

// nearestFolder is the real path of the closest folder that exists, at or above path.
func nearestFolder(path string) string {
	for {
		if info, err := os.Stat(path); err == nil && info.IsDir() || path == filepath.Dir(path) {
			return disk.Resolve(path)
		}
		path = filepath.Dir(path)
	}
}

// Wait blocks until the content of a path has changed. It returns false once the watcher is closed.
func (w *Watcher) Wait() bool {
	var rested <-chan time.Time
	for {
		select {
		case event, open := <-w.notify.Events:
			if !open {
				return false
			}
			if w.concerns(event.Name) {
				rested = time.After(quiet)
			}
		case _, open := <-w.notify.Errors:
			if !open {
				return false
			}
			rested = time.After(quiet) // events were lost
		case <-rested:
			if w.changed() {
				return true
			}
		}
	}
}

// Close ends a Wait.
func (w *Watcher) Close() error { return w.notify.Close() }

func (w *Watcher) concerns(touched string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	const separator = string(filepath.Separator)
	return slices.ContainsFunc(w.names, func(name string) bool {
		return strings.HasPrefix(name+separator, touched+separator) || filepath.Base(name) == filepath.Base(touched) ||
			filepath.Dir(touched) == name && holdsHooks(filepath.Base(touched))
	})
}

func (w *Watcher) changed() (changed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	_ = w.arm() // Add has reported the folders that cannot be watched
	for path, was := range w.prints {
		w.prints[path] = w.print(path)
		changed = changed || w.prints[path] != was
	}
	return changed
}

func holdsHooks(name string) bool {
	return !strings.HasPrefix(name, ".") &&
		slices.Contains([]string{".yaml", ".yml", ".json", ".py"}, strings.ToLower(filepath.Ext(name)))
}

// print is a hash of what path holds. One that is missing or cannot be read holds nothing, as does an empty folder.
func (w *Watcher) print(path string) uint64 {
	files := []string{path}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		files = nil
		entries, _ := os.ReadDir(path)
		for _, entry := range entries {
			if holdsHooks(entry.Name()) {
				files = append(files, filepath.Join(path, entry.Name()))
			}
		}
	}
	var h maphash.Hash
	h.SetSeed(w.seed)
	for _, file := range files {
		if text, err := disk.PeekText(file, maxBytes); err == nil {
			h.WriteString(file + "\x00" + text + "\x00")
		}
	}
	return h.Sum64()
}
