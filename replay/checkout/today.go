package checkout

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/gitstore"
	"github.com/hooktui/hooktui/internal/sandbox"
)

// Own is a file or a folder of the hooks. The copy has it as it is today, whatever the session did to it, and git in
// the copy does not see it as changed.
type Own struct {
	At   string // relative to [Options.Project], such as ".claude/hooks". It cannot be the whole project.
	From string // by default At in the project. If it does not exist, the copy lacks it too.
}

// ownPaths gives the sources of the hooks' own files, by their paths in the copy.
func (c *Copy) ownPaths() (map[string]string, error) {
	// The session may have begun in a sub-folder of the project, or in another working tree of it.
	if project := gitstore.Open(c.Project); project != nil && c.repo != nil {
		c.ownPrefix = project.Prefix
	}
	paths := map[string]string{}
	for _, own := range c.Own {
		at := path.Join(c.ownPrefix, filepath.ToSlash(own.At))
		if !isPlain(at) || filepath.IsAbs(own.At) {
			return nil, fmt.Errorf("%s is not a path inside the project", own.At)
		}
		paths[at] = own.From
		if own.From == "" {
			paths[at] = filepath.Join(c.Project, own.At)
		}
	}
	return paths, nil
}

// isOwn ignores the letter case, as the file systems of macOS and Windows do.
func (c *Copy) isOwn(name string) bool {
	for at := range c.ownAt {
		if len(name) >= len(at) && strings.EqualFold(name[:len(at)], at) && within(name, name[:len(at)]) {
			return true
		}
	}
	return false
}

// readOwn lists the hooks' own files. A link to a file counts as that file, since its target may not be in the copy.
func (c *Copy) readOwn() (map[string]entry, error) {
	files := map[string]entry{}
	for at, from := range c.ownAt {
		from = disk.Resolve(from)
		err := filepath.WalkDir(from, func(file string, d fs.DirEntry, err error) error {
			name := path.Join(at, filepath.ToSlash(file[len(from):]))
			switch {
			case errors.Is(err, fs.ErrNotExist):
				return nil
			case err != nil:
				return err
			case d.IsDir() && file != from && (c.folder.isShared(name) || disk.Exists(filepath.Join(file, ".git"))):
				return fs.SkipDir
			}
			e, ok := entryOf(disk.Resolve(file))
			if !ok {
				e, ok = entryOf(file)
			}
			if ok && isPlain(name) && !c.folder.isShared(name) {
				files[name] = e
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// Mounts lists what the sandbox must show read-only in the copy: today's ignored folders and files, such as
// node_modules, and git's objects. It is the same at every event, and empty for an unconfined copy.
func (c *Copy) Mounts() (mounts []sandbox.Mount) {
	if c.Unconfined {
		return nil
	}
	for _, at := range slices.Sorted(maps.Keys(c.shared)) {
		mounts = append(mounts, sandbox.Mount{From: c.shared[at], At: filepath.FromSlash(at)})
	}
	return mounts
}

// share finds what the copy leaves to the sandbox, and copies it if there is none.
func (c *Copy) share() error {
	if c.source == "" {
		return nil
	}
	ignored, err := c.listToday("--others", "--ignored", "--directory")
	if err != nil {
		return err
	}
	claimed, err := c.claimed()
	if err != nil {
		return err
	}
	for folders := gitstore.Folders(claimed); len(ignored) > 0; {
		name := strings.TrimSuffix(ignored[0], "/")
		from := filepath.Join(c.source, name)
		ignored = ignored[1:]
		info, err := os.Stat(from)
		switch {
		case err != nil || claimed[name] || !isPlain(name) || c.folder.isShared(name):
		case folders[name]:
			inside, _ := os.ReadDir(from) // what cannot be listed cannot be shown
			for _, child := range inside {
				ignored = append(ignored, name+"/"+child.Name())
			}
		case info.IsDir() || info.Mode().IsRegular() && !c.isOwn(name):
			c.shared[name] = from
		}
	}
	if c.Unconfined {
		return c.copyShared()
	}
	// The stores get paths of their own, since the copy may stand where the project does and hide its .git.
	for i, store := range c.git.stores {
		c.shared[".git/borrowed/"+strconv.Itoa(i)] = store
		c.git.stores[i] = "../borrowed/" + strconv.Itoa(i)
	}
	return nil
}

// claimed is the set of paths that the copy holds itself, even if git ignores them today: the hooks' own, those that
// the session wrote, and those that were tracked then.
func (c *Copy) claimed() (map[string]bool, error) {
	claimed := map[string]bool{}
	for at := range c.ownAt {
		claimed[at] = true
	}
	if c.Session == nil || len(c.Session.Events()) == 0 {
		return claimed, nil
	}
	events := c.Session.Events()
	first, last := c.Session.FilesAt(events[0]), c.Session.FilesAt(events[len(events)-1])
	for _, f := range last.Since(first) {
		if f.Known() && !f.Absent {
			claimed[c.prefix+f.Path] = true
		}
	}
	if first.Head().Hash == "" {
		return claimed, nil
	}
	tracked, err := c.repo.Tree(first.Head().Hash)
	for name := range tracked {
		claimed[name] = true
	}
	return claimed, err
}

// copyShared copies the ignored files. A link to a full path in the project is turned to the copy, or a hook would
// write through it.
func (c *Copy) copyShared() error {
	for at, from := range c.shared {
		from = disk.Resolve(from)
		err := filepath.WalkDir(from, func(file string, _ fs.DirEntry, _ error) error {
			e, ok := entryOf(file) // a socket, or a file that cannot be reached, is left out
			name := path.Join(at, filepath.ToSlash(file[len(from):]))
			if !ok {
				return nil
			}
			if rest, inside := strings.CutPrefix(e.text, c.source+string(filepath.Separator)); inside {
				e.text = filepath.Join(c.Top(), rest)
			}
			if err := c.folder.root.MkdirAll(path.Dir(name), 0o755); err != nil {
				return err
			}
			return c.folder.create(name, e)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// isTranscript reports whether a file of today's project is the session's own record, which was no part of it then.
func (c *Copy) isTranscript(name string) bool {
	if c.Session == nil || path.Base(name) != filepath.Base(c.Session.Path()) {
		return false
	}
	return disk.Resolve(filepath.Join(c.source, name)) == disk.Resolve(c.Session.Path())
}
