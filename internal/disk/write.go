package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Create writes a new file. If the name is taken, the error is [fs.ErrExist].
func Create(path string, data []byte) error {
	return write(path, data, 0o600, func(draft string) error {
		err := os.Link(draft, path)
		if err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
		if _, err := os.Lstat(path); err == nil { // a file system without links
			return fs.ErrExist
		}
		return os.Rename(draft, path)
	})
}

// Replace writes a file whether or not it exists. It follows a symbolic link, and keeps the file's permissions.
func Replace(path string, data []byte) error {
	mode := fs.FileMode(0o600)
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return failure(path, errors.New("not a regular file"))
		}
		real, err := filepath.EvalSymlinks(path)
		if err != nil {
			return failure(path, err)
		}
		path, mode = real, info.Mode().Perm()
	}
	return write(path, data, mode, func(draft string) error { return os.Rename(draft, path) })
}

func write(path string, data []byte, mode fs.FileMode, publish func(draft string) error) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".hooktui-*")
	if err != nil {
		return failure(path, err)
	}
	defer os.Remove(draft.Name())
	_ = draft.Chmod(mode) // not every file system has permissions
	if _, err = draft.Write(data); err == nil {
		err = draft.Sync()
	}
	closing := draft.Close()
	if err == nil {
		err = closing
	}
	if err == nil {
		err = publish(draft.Name())
	}
	return failure(path, err)
}

// failure names the file that was asked for, where the system's error names the draft.
func failure(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}

// RemoveAll is [os.RemoveAll] for a folder in which a command may have made folders read-only, as Go does with its
// module cache.
func RemoveAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // the removal reports what is left
		}
		return nil
	})
	return os.RemoveAll(dir)
}
