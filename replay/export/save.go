package export

import (
	"fmt"

	"github.com/hooktui/hooktui/internal/disk"
)

// Save writes an export's file whole or not at all. Without overwrite, a name that is taken gives [io/fs.ErrExist].
// It never replaces a file that the replay read.
func (s Subject) Save(path string, doc *Document, overwrite bool) error {
	for _, h := range s.Engine.Hooks() {
		disk.NoteInput(h.Source.File) // a bundle's hook names a file that was never read
	}
	if disk.IsInput(path) {
		return fmt.Errorf("%s is an input of this replay, which hooktui never writes to; choose another name", path)
	}
	if overwrite {
		return disk.Replace(path, []byte(doc.Text))
	}
	return disk.Create(path, []byte(doc.Text))
}
