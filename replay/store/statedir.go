// Package store keeps what hooktui remembers between runs: captures, the fires of the live hook, and trusted folders.
package store

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// statePath joins parts onto $XDG_STATE_HOME/hooktui, or else ~/.local/state/hooktui.
func statePath(parts ...string) (string, error) {
	base := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(base) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		base = filepath.Join(home, ".local", "state")
	}
	return filepath.Join(append([]string{base, "hooktui"}, parts...)...), nil
}

// stateDir is [statePath], made if need be as a folder that only the user can read.
func stateDir(parts ...string) (string, error) {
	dir, err := statePath(parts...)
	if err != nil {
		return "", err
	}
	return dir, os.MkdirAll(dir, 0o700)
}

// fileName is a file name for a session's id, which is untrusted: the id itself if it is plain, or else its hash.
func fileName(id string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	if id != "" && len(id) <= 100 && strings.Trim(id, plain) == "" {
		return id
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(id)))
}
