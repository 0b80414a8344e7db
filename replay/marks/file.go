package marks

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
)

const (
	version  = 1
	maxBytes = 16 << 20
)

// file is the stored form. A transcript under the file's folder has a relative path, so that the two can move together.
type file struct {
	Version int    `json:"hooktui_marks"`
	Marks   []Mark `json:"marks"`
}

// Read reads a file of marks.
func Read(path string) ([]Mark, error) {
	text, err := disk.ReadText(path, maxBytes)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text) == "" {
		return nil, fmt.Errorf("%s is empty; name a file of marks, or one that does not exist yet", path)
	}
	if _, err := jsontree.Parse(text); err != nil {
		return nil, fmt.Errorf("%s is no file of marks: %w", path, err)
	}
	var f file
	switch err := json.Unmarshal([]byte(text), &f); {
	case f.Version > version:
		return nil, fmt.Errorf("%s is of version %d, and this hooktui reads version %d", path, f.Version, version)
	case err != nil:
		return nil, fmt.Errorf("%s is no file of marks: %w", path, err)
	case f.Version != version:
		return nil, fmt.Errorf("%s is no file of marks: it lacks \"hooktui_marks\": %d", path, version)
	}
	for i, m := range f.Marks {
		if err := m.check(); err != nil {
			return nil, fmt.Errorf("%s: mark %d: %w", path, i+1, err)
		}
		if !filepath.IsAbs(m.Transcript) {
			f.Marks[i].Transcript = filepath.Join(folderOf(path), m.Transcript)
		}
	}
	return f.Marks, nil
}

// check finds what an edit by hand has left out of a mark, which could then never be graded.
func (m Mark) check() error {
	for _, key := range [][2]string{
		{"hook.name", m.Hook.Name}, {"transcript", m.Transcript}, {"at.session", m.Place.Session},
		{"at.name", m.Place.Name},
	} {
		if key[1] == "" {
			return fmt.Errorf("%q is missing", key[0])
		}
	}
	if m.Should != Fire && m.Should != Pass {
		return fmt.Errorf(`"should" is %q, and takes %q or %q`, m.Should, Fire, Pass)
	}
	return nil
}

// Update applies changes to the file at path as it is now, or makes the file, and returns all its marks. A file that
// holds anything but marks is left alone.
func Update(path string, hooks []*replay.Hook, changes []Mark) ([]Mark, error) {
	all, err := Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	all = Apply(all, hooks, changes...)
	f := file{version, append([]Mark{}, all...)}
	for i, m := range f.Marks {
		if relative, ok := disk.Below(folderOf(path), m.Transcript); ok {
			f.Marks[i].Transcript = filepath.ToSlash(relative)
		}
	}
	data, _ := json.MarshalIndent(f, "", " ") // strings and numbers always encode
	return all, disk.Replace(path, append(data, '\n'))
}

// Apply puts each change in the place of its hook's earlier mark at that event. One with no Should only removes that.
func Apply(all []Mark, hooks []*replay.Hook, changes ...Mark) []Mark {
	all = slices.Clone(all)
	for _, change := range changes {
		h := change.Hook.In(hooks)
		all = slices.DeleteFunc(all, func(m Mark) bool {
			return m.Place == change.Place && (m.Hook == change.Hook || h != nil && m.Hook.In(hooks) == h)
		})
		if change.Should != "" {
			all = append(all, change)
		}
	}
	return all
}

func folderOf(path string) string { return disk.Absolute(filepath.Dir(path)) }
