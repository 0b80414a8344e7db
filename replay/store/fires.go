package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay"
)

const (
	firesVersion  = 1
	maxFiresBytes = 64 << 20
	// One lock serves the whole folder. It is held only to write a file, and is never removed.
	lockName = "lock"
)

// storedFires is the format of a session's file.
type storedFires struct {
	Version int           `json:"version"`
	Fires   []replay.Fire `json:"fires"`
}

// FiresFile holds the fires of one session. For an event with no session its Path is "", and it keeps nothing.
type FiresFile struct{ Path string }

// FiresSnapshot is a FiresFile at one moment.
type FiresSnapshot struct {
	data  []byte
	Fires []replay.Fire
	// Damaged means that the file is not in our format, and so counts as having no fires.
	Damaged bool
}

// FiresOf is the file for a session's id. It makes the folder, but not the file.
func FiresOf(session string) (FiresFile, error) {
	if session == "" {
		return FiresFile{}, nil
	}
	dir, err := stateDir("fires")
	return FiresFile{filepath.Join(dir, fileName(session)+".json")}, err
}

func (f FiresFile) data() ([]byte, error) {
	data, err := disk.ReadHead(f.Path, maxFiresBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// Read needs no lock, since the file is only ever replaced whole.
func (f FiresFile) Read() (FiresSnapshot, error) {
	data, err := f.data()
	if data == nil || err != nil {
		return FiresSnapshot{}, err
	}
	var stored storedFires
	err = json.Unmarshal(data, &stored)
	switch {
	case stored.Version > firesVersion:
		return FiresSnapshot{}, fmt.Errorf("%s has version %d, and this hooktui reads version %d", f.Path,
			stored.Version, firesVersion)
	case err != nil || stored.Version < 1:
		return FiresSnapshot{data: data, Damaged: true}, nil
	}
	return FiresSnapshot{data: data, Fires: stored.Fires}, nil
}

// Swap replaces the fires, unless the file has changed since it was seen.
func (f FiresFile) Swap(seen FiresSnapshot, fires []replay.Fire) (swapped bool, err error) {
	if f.Path == "" {
		return true, nil
	}
	data, err := json.Marshal(storedFires{firesVersion, fires})
	if err != nil {
		return false, err
	}
	dir := filepath.Dir(f.Path)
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
		pruneOld(dir)
	}
	return true, disk.Replace(f.Path, append(data, '\n'))
}
