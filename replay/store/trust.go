package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/hooktui/hooktui/internal/disk"
)

const (
	trustVersion = 1
	maxBytes     = 1 << 20
)

// Trust is the file that lists the folders whose Python hooks may be loaded, and the files whose grammars may. An entry
// covers one path, and none above or beside it.
type Trust struct{ Path string }

type document struct {
	Version int      `json:"version"`
	Folders []string `json:"folders"`
}

// DefaultTrust is the store in the user's config folder.
func DefaultTrust() (Trust, error) {
	dir, err := os.UserConfigDir()
	return Trust{filepath.Join(dir, "hooktui", "trust.json")}, err
}

// Folders lists the trusted folders, sorted.
func (s Trust) Folders() ([]string, error) {
	text, err := disk.ReadText(s.Path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var doc document
	if err := json.Unmarshal([]byte(text), &doc); err != nil {
		return nil, fmt.Errorf("%s: %w; mend or delete the file", s.Path, err)
	}
	if doc.Version != trustVersion {
		return nil, fmt.Errorf("%s: this hooktui reads version %d, not %d", s.Path, trustVersion, doc.Version)
	}
	return doc.Folders, nil
}

// Has reports whether the folder is trusted.
func (s Trust) Has(folder string) (bool, error) {
	folders, err := s.Folders()
	return slices.Contains(folders, TrustedName(folder)), err
}

// Grant trusts the folder from now on.
func (s Trust) Grant(folder string) error {
	return s.change(func(folders []string) []string { return append(folders, TrustedName(folder)) })
}

// Revoke forgets the folder, which need not exist any more, and reports whether it was trusted.
func (s Trust) Revoke(folder string) (was bool, err error) {
	written := disk.Absolute(folder)
	err = s.change(func(folders []string) []string {
		kept := slices.DeleteFunc(folders, func(f string) bool { return f == written || f == TrustedName(folder) })
		was = len(kept) < len(folders)
		return kept
	})
	return was, err
}

// TrustedName is the name under which a folder is kept: its real path, so that a link which is pointed elsewhere needs
// a new yes.
func TrustedName(folder string) string {
	// The links go first: in a folder that was entered by a link, `..` is the parent of the link's target.
	real, err := filepath.EvalSymlinks(folder)
	if err == nil {
		folder = real
	}
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	rooted := filepath.VolumeName(folder) != "" || folder != "" && os.IsPathSeparator(folder[0])
	if err == nil && !rooted {
		return filepath.Join(here, folder)
	}
	return disk.Absolute(folder)
}

// change replaces the file in one step, under a lock, so that another process's yes cannot undo a revocation.
func (s Trust) change(edit func([]string) []string) error {
	if err := os.MkdirAll(filepath.Dir(s.Path), 0o700); err != nil {
		return err
	}
	held, err := lock(s.Path+".lock", lockWait)
	if err != nil {
		return err
	}
	defer held.Close()
	folders, err := s.Folders()
	if err != nil {
		return err
	}
	folders = append([]string{}, edit(folders)...)
	slices.Sort(folders)
	data, _ := json.MarshalIndent(document{trustVersion, slices.Compact(folders)}, "", "  ") // strings always encode
	return disk.Replace(s.Path, append(data, '\n'))
}
