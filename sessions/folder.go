package sessions

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
)

// maxSideFile is the size of the largest backup, workflow record or meta file that is read.
const maxSideFile = 64 << 20

// A folder is the config folder that a transcript lies in, or failing that the transcript's own directory.
// Every read goes through open, which keeps it inside.
type folder struct {
	fsys      fs.FS  // nil for a transcript from stdin
	name      string // of the opened transcript, within fsys
	shownDir  string // the path that its directory is shown under
	hasConfig bool   // fsys is a config folder, so file-history may be in it
}

// locate splits a transcript's absolute path into its config folder, if it lies in one, and the rest.
func locate(abs string) (root, name string, hasConfig bool) {
	parts := strings.Split(filepath.ToSlash(abs), "/")
	project := len(parts) - 2
	if inSubagents(abs) {
		for parts[project] != "subagents" {
			project--
		}
		project -= 2
	}
	if project < 2 || parts[project-1] != "projects" {
		return filepath.Dir(abs), filepath.Base(abs), false
	}
	name = path.Join(parts[project-1:]...)
	return abs[:len(abs)-len(name)], name, true
}

// sessionDir is the folder that holds the session's subagents and workflows.
func (f folder) sessionDir() string { return strings.TrimSuffix(f.name, path.Ext(f.name)) }

// protect keeps exports from replacing any file that the session may read. The folder lies at root on the disk.
func (f folder) protect(root string) {
	disk.NoteInput(filepath.Join(root, f.name))
	disk.NoteInput(filepath.Join(root, f.sessionDir()+".meta.json"))
	disk.NoteInputFolder(filepath.Join(root, f.sessionDir(), "subagents"))
	disk.NoteInputFolder(filepath.Join(root, f.sessionDir(), "workflows"))
	if f.hasConfig {
		disk.NoteInputFolder(filepath.Join(root, "file-history"))
	}
}

// shown is the path under which a file beside or below the transcript is shown.
func (f folder) shown(name string) string {
	if dir := path.Dir(f.name); dir != "." {
		name = strings.TrimPrefix(name, dir+"/")
	}
	return filepath.Join(f.shownDir, filepath.FromSlash(name))
}

// plainName reports whether a name from a transcript can stand for one entry of a folder and nothing else.
func plainName(name string) bool {
	return name != "" && name != "." && name != ".." && !strings.ContainsAny(name, "/\\:\x00")
}

// lstat describes a file, if it and the folders that lead to it are no symlinks.
func (f folder) lstat(name string) (info fs.FileInfo, err error) {
	if f.fsys == nil || !fs.ValidPath(name) {
		return nil, fs.ErrNotExist
	}
	for end := range len(name) + 1 {
		// The way to the transcript itself was the user's choice.
		if end < len(name) && (name[end] != '/' || strings.HasPrefix(f.name, name[:end+1])) {
			continue
		}
		if info, err = fs.Lstat(f.fsys, name[:end]); err != nil {
			return nil, err
		}
		if info.Mode()&fs.ModeSymlink != 0 {
			return nil, errors.New("it is behind a symlink, which is not followed")
		}
	}
	return info, nil
}

// A source is an open file.
type source struct {
	io.ReaderAt
	io.Closer
	size int64
}

func memorySource(data []byte) source {
	return source{bytes.NewReader(data), io.NopCloser(nil), int64(len(data))}
}

// open opens a regular file.
func (f folder) open(name string) (source, error) {
	info, err := f.lstat(name)
	if err != nil {
		return source{}, err
	}
	if err := checkRegular(info); err != nil {
		return source{}, err
	}
	file, err := f.fsys.Open(name)
	if err != nil {
		return source{}, err
	}
	if at, ok := file.(io.ReaderAt); ok {
		return source{at, file, info.Size()}, nil
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	return memorySource(data), err
}

// checkRegular is asked before a file is opened, since opening a named pipe would wait for a writer.
func checkRegular(info fs.FileInfo) error {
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

// readFile reads a small regular file whole.
func (f folder) readFile(name string) ([]byte, error) {
	src, err := f.open(name)
	if err != nil {
		return nil, err
	}
	defer src.Close()
	if src.size > maxSideFile {
		return nil, fmt.Errorf("it is larger than %d MiB", maxSideFile>>20)
	}
	data := make([]byte, src.size)
	_, err = io.ReadFull(io.NewSectionReader(src, 0, src.size), data)
	return data, err
}

// agentFiles lists what is named like an agent's transcript under the session's subagents folder, at any depth.
// It leaves out symlinks: after /clear they point to the agents of the session before.
func (f folder) agentFiles() (names []string) {
	dir := path.Join(f.sessionDir(), "subagents")
	if info, err := f.lstat(dir); err != nil || !info.IsDir() {
		return nil
	}
	// A folder that cannot be listed has no agents to give.
	_ = fs.WalkDir(f.fsys, dir, func(name string, entry fs.DirEntry, err error) error {
		if _, ok := agentOfFile(path.Base(name)); ok && err == nil && !entry.IsDir() && entry.Type()&fs.ModeSymlink == 0 {
			names = append(names, name)
		}
		return nil
	})
	return names
}
