package checkout

import (
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/gitstore"
)

// A Change is a file that a hook wrote. For a symbolic link, the texts are its targets.
type Change struct {
	Path             string
	Before, After    string // equal if only the mode changed
	Created, Deleted bool
	TooLarge         bool // the texts are left out
}

// maxText is the size of the largest file whose texts a Change has.
const maxText = 4 << 20

// A survey finds how a folder differs from its lists.
type survey struct {
	*folder
	touched map[string]bool // the paths that the watcher named, whose stamps prove nothing
	seen    map[string]bool
	wrong   []string // to be removed, and written again if they are listed
	changes []Change
}

func (f *folder) restore() ([]Change, error) {
	touched, complete := f.watcher.take()
	if complete && len(touched) == 0 {
		return nil, nil
	}
	// A watch follows a folder that is moved, so a change to one of our folders takes a walk and new watches.
	for name := range touched {
		complete = complete && name != "." && !f.dirs[name]
	}
	s := survey{folder: f, touched: touched, seen: map[string]bool{}}
	expected := slices.Collect(maps.Keys(touched))
	if complete {
		for _, name := range expected {
			s.visit(name)
		}
	} else {
		s.visit(".")
		expected = slices.AppendSeq(slices.Collect(maps.Keys(f.files)), maps.Keys(f.dirs))
	}
	for _, name := range expected {
		e, isFile := f.files[name]
		if !s.seen[name] && !f.isShared(name) && (isFile && !f.missing[e.blob] || f.dirs[name]) {
			s.differs(name, nil)
		}
	}
	slices.SortFunc(s.changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return s.changes, s.repair(!complete)
}

func (s *survey) repair(rewatch bool) error {
	defer func() {
		if rewatch && s.watcher != nil {
			s.watcher.close()
			s.watcher = watch(s.root.Name(), s.dirs)
		}
		s.watcher.take()
	}()
	if len(s.wrong) == 0 {
		return nil
	}
	files := maps.Clone(s.files)
	slices.Sort(s.wrong) // a link that replaced a folder goes before the paths that now lead through it
	for _, name := range s.wrong {
		if parent := path.Dir(name); parent != "." && !s.dirs[parent] {
			continue
		}
		if err := s.remove(name); err != nil {
			return err
		}
	}
	return s.apply(files, time.Time{})
}

// visit compares a path, and all below it, with the lists. It follows no link.
func (s *survey) visit(name string) {
	info, err := s.root.Lstat(name)
	if err != nil || s.seen[name] || s.isShared(name) {
		return
	}
	_, isFile := s.files[name]
	if !info.IsDir() {
		s.seen[name] = true
		if !isFile || s.touched[name] || stampOf(info) != s.stamps[name] {
			s.differs(name, info)
		}
		return
	}
	if name == "." || s.dirs[name] {
		s.seen[name] = true
	} else {
		s.wrong = append(s.wrong, name)
	}
	if info.Mode().Perm()&0o700 != 0o700 {
		_ = s.root.Chmod(name, 0o755) // if it stays locked, the repair says so
	}
	inside, _ := fs.ReadDir(s.root.FS(), name)
	for _, child := range inside {
		s.visit(path.Join(name, child.Name()))
	}
}

// differs notes a path that may not be as listed. info is nil if it is gone.
func (s *survey) differs(name string, info fs.FileInfo) {
	e, listed := s.files[name]
	s.wrong = append(s.wrong, name)
	if within(name, ".git") || info == nil && (!listed || e.mode == gitstore.Submodule) {
		return
	}
	change := Change{Path: name, Created: !listed, Deleted: info == nil}
	change.TooLarge = listed && s.stamps[name].size > maxText || info != nil && info.Size() > maxText
	if listed && !change.TooLarge {
		change.Before, _ = e.read(s.repo) // today's file may be gone; the repair says so
	}
	if info != nil && !change.TooLarge {
		change.After = s.textOf(name, info)
	}
	rewritten := listed && info != nil && !change.TooLarge && change.Before == change.After
	if !rewritten || info.Mode() != s.stamps[name].mode {
		s.changes = append(s.changes, change)
	}
}

// textOf is "" for what is neither a file nor a link, such as a named pipe.
func (f *folder) textOf(name string, info fs.FileInfo) string {
	if !info.Mode().IsRegular() {
		target, _ := f.root.Readlink(name)
		return target
	}
	file, err := f.root.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, maxText))
	return string(text)
}
