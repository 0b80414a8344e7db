// Package statedir locates what hooktui keeps between runs of the live hook.
package statedir

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Path joins parts onto $XDG_STATE_HOME/hooktui, or else ~/.local/state/hooktui.
func Path(parts ...string) (string, error) {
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

// Dir is [Path], made if need be as a folder that only the user can read.
func Dir(parts ...string) (string, error) {
	dir, err := Path(parts...)
	if err != nil {
		return "", err
	}
	return dir, os.MkdirAll(dir, 0o700)
}

// Name is a file name for a session's id, which is untrusted: the id itself if it is plain, or else its hash.
func Name(id string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	if id != "" && len(id) <= 100 && strings.Trim(id, plain) == "" {
		return id
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(id)))
}
