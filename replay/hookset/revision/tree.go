package revision

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/gitstore"
	"github.com/hooktui/hooktui/internal/shutdown"
	"github.com/hooktui/hooktui/replay/store"
)

const maxBytes = 512 << 20

// Tree is a temporary folder that gets a commit's files as they are needed.
type Tree struct {
	Commit
	// Dir stands for the commit's Root, and has the same base name, which can be part of a hook's name.
	Dir string
	// Notices say which files are today's and not the commit's.
	Notices []string

	repo     *gitstore.Repo
	remove   func() error
	root     *os.Root      // of Dir: no name or link in a commit leads a write out of it
	pending  gitstore.Tree // not copied yet
	bytes    int
	restorer *strings.Replacer
}

// Open makes an empty tree, which the caller closes.
func (c Commit) Open() (t *Tree, err error) {
	t = &Tree{Commit: c, repo: &gitstore.Repo{Git: gitstore.Git{Dir: c.Root}}}
	if t.pending, err = t.repo.Tree(c.Hash); err != nil {
		return nil, err
	}
	temp, remove, err := shutdown.TempDir("hooktui-ref-")
	if err != nil {
		return nil, err
	}
	t.Dir, t.remove = filepath.Join(store.TrustedName(temp), filepath.Base(c.Root)), remove
	if err = os.MkdirAll(t.Dir, 0o700); err == nil {
		t.root, err = os.OpenRoot(t.Dir)
	}
	if err != nil {
		return nil, errors.Join(err, t.remove())
	}
	return t, nil
}

// Close removes the folder.
func (t *Tree) Close() error { return errors.Join(t.root.Close(), t.remove()) }

// within is the path from a real folder to something in it. A link at the path's end is not followed.
func within(folder, path string) (relative string, ok bool) {
	path = disk.Absolute(path)
	inRealParent := filepath.Join(store.TrustedName(filepath.Dir(path)), filepath.Base(path))
	for _, real := range []string{inRealParent, store.TrustedName(path)} {
		if relative, ok := disk.Below(folder, real); ok {
			return relative, true
		}
	}
	return "", false
}

// under reports whether a relative path is folder, or lies below it.
func under(folder, path string) bool {
	rest, ok := strings.CutPrefix(path, folder)
	return folder == "." || ok && (rest == "" || rest[0] == filepath.Separator)
}

// fetch copies the files at or below the relative paths, and those that links among them lead to. It reports whether
// there was any that had not been copied.
func (t *Tree) fetch(paths []string) (fetched bool, err error) {
	slices.Sort(paths)
	paths = slices.Compact(paths)
	var targets []string
	for _, name := range slices.Sorted(maps.Keys(t.pending)) {
		e, file := t.pending[name], filepath.FromSlash(name)
		// A wanted path lies below the file if that is a link or a submodule.
		if !slices.ContainsFunc(paths, func(path string) bool { return under(path, file) || under(file, path) }) {
			continue
		}
		delete(t.pending, name)
		target, err := t.copy(file, e)
		if err != nil {
			return false, fmt.Errorf("reading the files of %s: %s: %w", t.Ref, file, err)
		}
		if target != "" {
			targets = append(targets, target)
		}
		fetched = true
	}
	if len(targets) > 0 {
		_, err = t.fetch(targets)
	}
	return fetched, err
}

// copy writes an entry as it is stored, with none of the filters that a checkout would run. For a link to another path
// of the repository, it gives that path.
func (t *Tree) copy(path string, e gitstore.Entry) (target string, err error) {
	if e.Mode == gitstore.Submodule {
		t.keep(path, "is a submodule")
		return "", nil
	}
	text, err := t.repo.BlobWithin(e.Hash, maxBytes-t.bytes)
	t.bytes += len(text)
	if err == nil {
		err = t.root.MkdirAll(filepath.Dir(path), 0o700)
	}
	switch {
	case errors.Is(err, gitstore.ErrTooLarge):
		return "", fmt.Errorf("the hooks' folders hold more than the limit of %d MiB", maxBytes>>20)
	case errors.Is(err, gitstore.ErrMissing):
		return "", fmt.Errorf("git does not have its content; in a partial clone, `git diff --stat %.12s` fetches it",
			t.Hash)
	case err != nil:
		return "", err
	case e.Mode == gitstore.Link:
		return t.link(path, text)
	case e.Mode == gitstore.Executable:
		return "", t.root.WriteFile(path, []byte(text), 0o700)
	}
	return "", t.root.WriteFile(path, []byte(text), 0o600)
}

// link makes a link that leads to the commit's version of its target, whose path it gives, or else out of the
// repository as the real one would.
func (t *Tree) link(path, target string) (string, error) {
	if !filepath.IsAbs(target) {
		target = filepath.Join(t.Root, filepath.Dir(path), target)
	}
	relative, inside := disk.Below(t.Root, target)
	if !inside {
		return "", t.root.Symlink(target, path)
	}
	target, _ = filepath.Rel(filepath.Dir(path), relative) // both are local
	return relative, t.root.Symlink(target, path)
}

// keep lets today's file or folder stand in the tree, unless the commit has one there.
func (t *Tree) keep(path, why string) {
	_ = t.root.MkdirAll(filepath.Dir(path), 0o700) // then the link fails too
	if t.root.Symlink(filepath.Join(t.Root, path), path) == nil {
		t.Notices = append(t.Notices, fmt.Sprintf("%s %s, so both sides use it as it is today", path, why))
	}
}
