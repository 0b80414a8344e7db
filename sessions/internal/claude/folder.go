package claude

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// A folder is the config folder that a transcript lies in, or failing that the transcript's own directory.
type folder struct {
	core.Folder
	shownDir  string // the path that its directory is shown under
	hasConfig bool   // FS is a config folder, so file-history may be in it
}

// folderOf finds the folder of a transcript.
func folderOf(file core.Opened) folder {
	if file.DiskPath == "" {
		if file.Folder.FS == nil {
			return folder{}
		}
		return folder{file.Folder, filepath.Dir(file.Path), true}
	}
	root, name, hasConfig := locate(file.DiskPath)
	f := folder{core.Folder{FS: os.DirFS(root), Name: name}, filepath.Dir(file.DiskPath), hasConfig}
	f.protect(root)
	return f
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
func (f folder) sessionDir() string {
	stem, _ := core.Stem(f.Name)
	return stem
}

// protect keeps exports from replacing any file that the session may read. The folder lies at root on the disk.
func (f folder) protect(root string) {
	disk.NoteInput(filepath.Join(root, f.Name))
	disk.NoteInput(filepath.Join(root, f.sessionDir()+".meta.json"))
	disk.NoteInputFolder(filepath.Join(root, f.sessionDir(), "subagents"))
	disk.NoteInputFolder(filepath.Join(root, f.sessionDir(), "workflows"))
	if f.hasConfig {
		disk.NoteInputFolder(filepath.Join(root, "file-history"))
	}
}

// shown is the path under which a file beside or below the transcript is shown.
func (f folder) shown(name string) string {
	if dir := path.Dir(f.Name); dir != "." {
		name = strings.TrimPrefix(name, dir+"/")
	}
	return filepath.Join(f.shownDir, filepath.FromSlash(name))
}

// agentFiles lists what is named like an agent's transcript under the session's subagents folder, at any depth.
// It leaves out symlinks: after /clear they point to the agents of the session before.
func (f folder) agentFiles() (names []string) {
	dir := path.Join(f.sessionDir(), "subagents")
	if info, err := f.Lstat(dir); err != nil || !info.IsDir() {
		return nil
	}
	// A folder that cannot be listed has no agents to give.
	_ = fs.WalkDir(f.FS, dir, func(name string, entry fs.DirEntry, err error) error {
		_, ok := agentOfFile(path.Base(name))
		// gzip -k leaves a packed copy, which is listed right after its original.
		copied := len(names) > 0 && names[len(names)-1] == core.TrimGzip(name)
		if ok && !copied && err == nil && !entry.IsDir() && entry.Type()&fs.ModeSymlink == 0 {
			names = append(names, name)
		}
		return nil
	})
	return names
}
