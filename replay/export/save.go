package export

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/hooktui/hooktui/internal/disk"
)

// Save writes an export's file whole or not at all. Without overwrite, a name that is taken gives [io/fs.ErrExist].
// It makes the folders that are missing, and never replaces a file that the replay read.
func (s Subject) Save(path string, doc *Document, overwrite bool) error {
	s.addNamed()
	if disk.IsInput(path) {
		return fmt.Errorf("%s is an input of this replay, which hooktui never writes to; choose another name", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	if overwrite {
		return disk.Replace(path, []byte(doc.Text))
	}
	return disk.Create(path, []byte(doc.Text))
}

// addNamed counts among the inputs the files that the replay names: those of a bundle's hook, and workflow scripts.
// A script is protected whether or not a hook has read it.
func (s Subject) addNamed() {
	for _, h := range s.Engine.Hooks() {
		disk.NoteInput(h.Source.File)
	}
	project := s.Engine.Options().Machine.Project
	if project == nil || project.Dir() == "" {
		return
	}
	for _, ev := range s.Session.Events() {
		if ev.Tool != "Workflow" || ev.Call() == nil {
			continue
		}
		if relative, ok := project.Locate(ev, ev.Call().ScriptPath); ok {
			disk.NoteInput(filepath.Join(project.Dir(), relative))
		}
	}
}
