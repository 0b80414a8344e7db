package revision

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/shutdown"
	"github.com/hooktui/hooktui/replay/store"
)

const (
	maxBytes       = 512 << 20
	modeExecutable = "100755"
	modeLink       = "120000"
	modeSubmodule  = "160000"
)

// Tree is a temporary folder that gets a commit's files as they are needed.
type Tree struct {
	Commit
	// Dir stands for the commit's Root, and has the same base name, which can be part of a hook's name.
	Dir string
	// Notices say which files are today's and not the commit's.
	Notices []string

	temp    string
	remove  func() error // of temp
	root    *os.Root     // of Dir: no name or link in a commit leads a write out of it
	pending []entry      // not copied yet
	bytes   int64

	restorer *strings.Replacer
}

type entry struct{ mode, object, path string }

// Open makes an empty tree, which the caller closes.
func (c Commit) Open() (*Tree, error) {
	listing, err := output(c.Root, "ls-tree", "-r", "-z", "--full-tree", c.Hash)
	if err != nil {
		return nil, err
	}
	t := &Tree{Commit: c}
	for line := range strings.SplitSeq(listing, "\x00") {
		head, path, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(head); len(fields) == 3 {
			t.pending = append(t.pending, entry{fields[0], fields[2], filepath.FromSlash(path)})
		}
	}
	if t.temp, t.remove, err = shutdown.TempDir("hooktui-ref-"); err != nil {
		return nil, err
	}
	t.Dir = filepath.Join(store.TrustedName(t.temp), filepath.Base(c.Root))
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
	path, _ = filepath.Abs(path) // without a working directory, Rel fails
	inRealParent := filepath.Join(store.TrustedName(filepath.Dir(path)), filepath.Base(path))
	for _, real := range []string{inRealParent, store.TrustedName(path)} {
		if relative, err := filepath.Rel(folder, real); err == nil && filepath.IsLocal(relative) {
			return relative, true
		}
	}
	return "", false
}

// under is the rest of a relative path that is folder, or lies below it.
func under(folder, path string) (rest string, ok bool) {
	if folder == "." {
		return path, true
	}
	rest, ok = strings.CutPrefix(path, folder)
	return rest, ok && (rest == "" || rest[0] == filepath.Separator)
}

// fetch copies the files at or below the relative paths, and those that links among them lead to. It reports whether
// there was any that had not been copied.
func (t *Tree) fetch(paths []string) (fetched bool, err error) {
	slices.Sort(paths)
	paths = slices.Compact(paths)
	var wanted []entry
	t.pending = slices.DeleteFunc(t.pending, func(e entry) bool {
		for _, path := range paths {
			_, below := under(path, e.path)
			if _, through := under(e.path, path); below || through {
				wanted = append(wanted, e)
				return true
			}
		}
		return false
	})
	if len(wanted) == 0 {
		return false, nil
	}
	targets, err := t.copy(wanted)
	if err != nil {
		return false, fmt.Errorf("reading the files of %s: %w", t.Ref, err)
	}
	_, err = t.fetch(targets)
	return true, err
}

// copy writes the entries as they are stored, with none of the filters that a checkout would run.
func (t *Tree) copy(entries []entry) (targets []string, err error) {
	var objects strings.Builder
	for _, e := range entries {
		if e.mode != modeSubmodule {
			objects.WriteString(e.object + "\n")
		}
	}
	cmd := git(t.Root, "cat-file", "--batch")
	cmd.Stdin = strings.NewReader(objects.String())
	pipe, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	defer cmd.Wait()
	defer pipe.Close()
	blobs := bufio.NewReader(pipe)
	for _, e := range entries {
		if err := t.root.MkdirAll(filepath.Dir(e.path), 0o700); err != nil {
			return nil, err
		}
		if e.mode == modeSubmodule {
			t.keep(e.path, "is a submodule")
			continue
		}
		data, err := t.next(blobs)
		switch {
		case err != nil:
		case e.mode == modeLink:
			targets, err = t.link(e.path, string(data), targets)
		case e.mode == modeExecutable:
			err = t.root.WriteFile(e.path, data, 0o700)
		default:
			err = t.root.WriteFile(e.path, data, 0o600)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", e.path, err)
		}
	}
	return targets, nil
}

func (t *Tree) next(blobs *bufio.Reader) ([]byte, error) {
	var object string
	var size int64
	header, _ := blobs.ReadString('\n') // one that is cut short does not scan
	if _, err := fmt.Sscanf(header, "%s blob %d", &object, &size); err != nil {
		return nil, errors.New("git does not have its content")
	}
	t.bytes += size
	if t.bytes > maxBytes {
		return nil, fmt.Errorf("the hooks' folders hold more than the limit of %d MiB", maxBytes>>20)
	}
	data := make([]byte, size+1) // git adds a newline
	_, err := io.ReadFull(blobs, data)
	return data[:size], err
}

// link makes a link that leads to the commit's version of its target, or else out of the repository as the real one
// would.
func (t *Tree) link(path, target string, targets []string) ([]string, error) {
	if !filepath.IsAbs(target) {
		target = filepath.Join(t.Root, filepath.Dir(path), target)
	}
	if relative, err := filepath.Rel(t.Root, target); err == nil && filepath.IsLocal(relative) {
		targets = append(targets, relative)
		target, _ = filepath.Rel(filepath.Dir(path), relative) // both are local
	}
	return targets, t.root.Symlink(target, path)
}

// keep lets today's file or folder stand in the tree, unless the commit has one there.
func (t *Tree) keep(path, why string) {
	_ = t.root.MkdirAll(filepath.Dir(path), 0o700) // then the link fails too
	if t.root.Symlink(filepath.Join(t.Root, path), path) == nil {
		t.Notices = append(t.Notices, fmt.Sprintf("%s %s, so both sides use it as it is today", path, why))
	}
}
