package checkout

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// A watcher collects the paths of a copy that are written to, which spares a walk after each hook. A nil watcher
// knows nothing.
type watcher struct {
	top, bell string // bell is a folder beside the copy
	events    *fsnotify.Watcher
	rung      chan string
	rings     int

	mu      sync.Mutex
	touched map[string]bool
	lost    bool // some writes may have been missed
}

// watch is nil if the folders cannot all be watched. Only Linux has a watch that is cheap, and that reports in order.
func watch(top string, dirs map[string]bool) *watcher {
	if runtime.GOOS != "linux" {
		return nil
	}
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil
	}
	w := &watcher{
		top: top, bell: top + ".bell", events: events, rung: make(chan string, 16), touched: map[string]bool{},
	}
	go w.collect()
	err = errors.Join(os.MkdirAll(w.bell, 0o700), events.Add(w.bell), events.Add(top))
	for dir := range dirs {
		err = cmp.Or(err, events.Add(filepath.Join(top, dir)))
	}
	if err != nil {
		w.close()
		return nil
	}
	return w
}

func (w *watcher) collect() {
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			w.note(event)
		case _, open := <-w.events.Errors:
			if !open {
				return
			}
			w.lose()
		}
	}
}

func (w *watcher) note(event fsnotify.Event) {
	if filepath.Dir(event.Name) == w.bell {
		if event.Has(fsnotify.Create) {
			w.rung <- event.Name
		}
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	name, err := filepath.Rel(w.top, event.Name)
	w.touched[name], w.lost = true, w.lost || err != nil
}

func (w *watcher) lose() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lost = true
}

func (w *watcher) add(dir string) {
	if w != nil && w.events.Add(filepath.Join(w.top, dir)) != nil {
		w.lose()
	}
}

// take gives the paths written since the last call, and whether those are all. It makes a file in the bell folder and
// waits for word of it, by which time the earlier writes have been reported.
func (w *watcher) take() (touched map[string]bool, complete bool) {
	if w == nil {
		return nil, false
	}
	w.rings++
	ring := filepath.Join(w.bell, strconv.Itoa(w.rings))
	heard := os.Symlink("-", ring) == nil && w.hear(ring)
	_ = os.Remove(ring) // it goes with the scratch folder otherwise
	w.mu.Lock()
	defer w.mu.Unlock()
	touched, w.touched, w.lost = w.touched, map[string]bool{}, w.lost || !heard
	return touched, !w.lost
}

func (w *watcher) hear(ring string) bool {
	patience := time.After(time.Second) // a full queue drops the ring
	for {
		select {
		case name := <-w.rung:
			if name == ring {
				return true
			}
		case <-patience:
			return false
		}
	}
}

func (w *watcher) close() {
	if w != nil {
		w.events.Close()
	}
}
