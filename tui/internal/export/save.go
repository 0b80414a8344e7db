package export

import (
	"fmt"
	"os"

	"github.com/hooktui/hooktui/internal/atomicfile"
)

// Save writes an export's file whole or not at all. Without overwrite, a name that is taken gives [os.ErrExist].
// It never replaces the transcript or a hook's file.
func (s Subject) Save(path string, doc *Document, overwrite bool) error {
	inputs := []string{s.Session.Path(), s.Event.File}
	for _, h := range s.Engine.Hooks() {
		inputs = append(inputs, h.Source.File)
	}
	if target, err := os.Stat(path); err == nil {
		for _, input := range inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(info, target) {
				return fmt.Errorf("%s is the transcript or a hook's file, which hooktui never writes to", path)
			}
		}
	}
	if overwrite {
		return atomicfile.Replace(path, []byte(doc.Text))
	}
	return atomicfile.Create(path, []byte(doc.Text))
}
