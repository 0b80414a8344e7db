package core

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
)

// maxSideFile is the size of the largest backup, workflow record or meta file that is read.
const maxSideFile = 64 << 20

// A Folder holds a transcript and the files that belong to it. Every read goes through Open, which keeps it inside.
type Folder struct {
	FS   fs.FS  // nil for a transcript from stdin
	Name string // of the transcript, within FS
}

// PlainName reports whether a name from a transcript can stand for one entry of a folder and nothing else.
func PlainName(name string) bool {
	return name != "" && name != "." && name != ".." && !strings.ContainsAny(name, "/\\:\x00")
}

// Lstat describes a file, if it and the folders that lead to it are no symlinks.
func (f Folder) Lstat(name string) (info fs.FileInfo, err error) {
	if f.FS == nil || !fs.ValidPath(name) {
		return nil, fs.ErrNotExist
	}
	for end := range len(name) + 1 {
		// The way to the transcript itself was the user's choice.
		if end < len(name) && (name[end] != '/' || strings.HasPrefix(f.Name, name[:end+1])) {
			continue
		}
		info, err = fs.Lstat(f.FS, name[:end])
		if err != nil {
			return nil, err
		}
		if info.Mode()&fs.ModeSymlink != 0 {
			return nil, errors.New("it is behind a symlink, which is not followed")
		}
	}
	return info, nil
}

// A Handle is an open file.
type Handle struct {
	io.ReaderAt
	io.Closer
	Size int64
}

// InMemory is a handle on data.
func InMemory(data []byte) Handle {
	return Handle{bytes.NewReader(data), io.NopCloser(nil), int64(len(data))}
}

// Open opens a regular file.
func (f Folder) Open(name string) (Handle, error) {
	info, err := f.Lstat(name)
	if err != nil {
		return Handle{}, err
	}
	if err := CheckRegular(info); err != nil {
		return Handle{}, err
	}
	file, err := f.FS.Open(name)
	if err != nil {
		return Handle{}, err
	}
	if at, ok := file.(io.ReaderAt); ok {
		return Handle{at, file, info.Size()}, nil
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	return InMemory(data), err
}

// CheckRegular is asked before a file is opened, since opening a named pipe would wait for a writer.
func CheckRegular(info fs.FileInfo) error {
	switch mode := info.Mode(); {
	case mode.IsRegular():
		return nil
	case mode.IsDir():
		return errors.New("it is a folder, not a file")
	case mode&fs.ModeNamedPipe != 0:
		return errors.New("it is a named pipe, not a file; pipe it to stdin instead")
	}
	return errors.New("it is not a regular file")
}

// ReadFile reads a small regular file whole.
func (f Folder) ReadFile(name string) ([]byte, error) {
	src, err := f.Open(name)
	if err != nil {
		return nil, err
	}
	defer src.Close()
	if src.Size > maxSideFile {
		return nil, fmt.Errorf("it is larger than %d MiB", maxSideFile>>20)
	}
	data := make([]byte, src.Size)
	_, err = io.ReadFull(io.NewSectionReader(src, 0, src.Size), data)
	return data, err
}

// Cause drops the path from an error of the file system, since the message names the file already.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
