package disk

import (
	"io/fs"
	"os"
	"sync"
)

// files and folders hold the inputs, by their paths as given. They are looked up only when asked about, since an editor
// that saves a file puts a new one in its place.
var files, folders sync.Map

// NoteInput remembers a file as an input, which no export may replace. The file need not exist.
func NoteInput(path string) { files.Store(path, nil) }

// NoteInputFolder remembers every file below a folder, such as a session's file history, whether it is read yet or not.
func NoteInputFolder(path string) { folders.Store(path, nil) }

// IsInput reports whether path leads to a remembered file, or to standard input. Files are told apart by their identity
// on the disk, so that links, `..` and letter case make no difference.
func IsInput(path string) bool {
	target, err := os.Stat(path)
	if err != nil || !target.Mode().IsRegular() {
		return false
	}
	isTarget := func(info fs.FileInfo, err error) bool { return err == nil && os.SameFile(info, target) }
	found := isTarget(os.Stdin.Stat())
	for file := range files.Range {
		found = found || isTarget(os.Stat(file.(string)))
	}
	for folder := range folders.Range {
		tree := os.DirFS(folder.(string))
		// What cannot be listed was not read.
		_ = fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, _ error) error {
			found = found || isTarget(fs.Stat(tree, name))
			if found {
				return fs.SkipAll
			}
			return nil
		})
	}
	return found
}
