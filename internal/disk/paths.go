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

// Below is the way from a folder to a path in it, which is "." for the folder itself. It goes by the names alone, and
// follows no link. Nothing is below the folder "".
func Below(folder, path string) (name string, ok bool) {
	name, err := filepath.Rel(folder, path)
	return name, folder != "" && err == nil && filepath.IsLocal(name)
}

// Holds reports whether a path is [Below] a folder.
func Holds(folder, path string) bool {
	_, ok := Below(folder, path)
	return ok
}

// Exists reports whether path leads to a file or folder.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// IsFolder reports whether path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Absolute is the path from the root. Without a working directory it is the path as it came.
func Absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
