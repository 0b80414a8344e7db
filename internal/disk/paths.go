// Package disk reads and writes the small files of users and of hooktui itself. A text is read within a limit, a file
// is written whole or not at all, and no file that was read as input is written over.
package disk

import (
	"os"
	"path/filepath"
	"strings"
)

// Resolve follows the symbolic links of a path as far as the path exists. For example, with /tmp a link to
// /private/tmp, /tmp/new/file gives /private/tmp/new/file.
func Resolve(path string) string {
	for head := path; ; {
		if real, err := filepath.EvalSymlinks(head); err == nil {
			return filepath.Join(real, path[len(head):])
		}
		last := strings.LastIndexAny(head, "/"+string(filepath.Separator))
		if last <= 0 {
			return filepath.Clean(path)
		}
		head = head[:last]
	}
}

// Exists reports whether path leads to a file or folder.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Absolute is the path from the root. Without a working directory it is the path as it came.
func Absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
