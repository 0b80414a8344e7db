package live

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/store"
)

const (
	firesVersion  = 1
	maxFiresBytes = 64 << 20
	// keepFor is how long a session's file outlives its last fire.
	keepFor = 30 * 24 * time.Hour
	// One lock serves the whole folder. It is held only to write a file, and is never removed.
	lockName = "lock"
	lockWait = 10 * time.Second
)

// storedFires is the format of a session's file.
type storedFires struct {
	Version int           `json:"version"`
	Fires   []replay.Fire `json:"fires"`
}

// firesFile holds the fires of one session. An event with no session has one with no path, which keeps nothing.
type firesFile struct{ path string }

// snapshot is a firesFile at one moment.
type snapshot struct {
	data    []byte
	fires   []replay.Fire
	damaged bool
}

func firesOf(session string) (firesFile, error) {
	if session == "" {
		return firesFile{}, nil
	}
	dir, err := store.StateDir("fires")
	return firesFile{filepath.Join(dir, store.FileName(session)+".json")}, err
}

func (f firesFile) data() ([]byte, error) {
	data, err := readRegular(f.path, maxFiresBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// read needs no lock, since the file is only ever replaced whole.
func (f firesFile) read() (snapshot, error) {
	data, err := f.data()
	if data == nil || err != nil {
		return snapshot{}, err
	}
	var stored storedFires
	err = json.Unmarshal(data, &stored)
	switch {
	case stored.Version > firesVersion:
		return snapshot{}, fmt.Errorf("%s has version %d, and this hooktui reads version %d", f.path, stored.Version, firesVersion)
	case err != nil || stored.Version < 1:
		return snapshot{data: data, damaged: true}, nil
	}
	return snapshot{data: data, fires: stored.Fires}, nil
}

// swap replaces the fires, unless the file has changed since it was seen.
func (f firesFile) swap(seen snapshot, fires []replay.Fire) (swapped bool, err error) {
	if f.path == "" {
		return true, nil
	}
	data, err := json.Marshal(storedFires{firesVersion, fires})
	if err != nil {
		return false, err
	}
	dir := filepath.Dir(f.path)
	held, err := lock(filepath.Join(dir, lockName), lockWait)
	if err != nil {
		return false, err
	}
	defer held.Close()
	now, err := f.data()
	if err != nil || !bytes.Equal(now, seen.data) {
		return false, err
	}
	if now == nil {
		prune(dir)
	}
	return true, disk.Replace(f.path, append(data, '\n'))
}

// prune removes old sessions' files, and the drafts of writers that were killed. What it cannot remove does no harm.
func prune(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && entry.Name() != lockName && time.Since(info.ModTime()) > keepFor {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

var errLocked = errors.New("another process holds the lock")

// lock takes a lock that ends when it is closed, or when the process dies.
func lock(path string, wait time.Duration) (io.Closer, error) {
	for deadline := time.Now().Add(wait); ; time.Sleep(2 * time.Millisecond) {
		held, err := tryLock(path)
		if err == nil {
			return held, nil
		}
		if !errors.Is(err, errLocked) || time.Now().After(deadline) {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
}
