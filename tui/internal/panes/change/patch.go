package change

import (
	"slices"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/diffview"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// patchPage shows each file of a patch under a heading of its own.
func patchPage(at pane.Moment) page {
	p := newPage(at.Event.Label())
	var constructs []contexts.Construct
	if at.Decision != nil {
		constructs = at.Decision.Constructs
		_, p.legend = diffview.Marks(constructs)
	}
	var oldPath string // of the file that the next one was moved from
	for _, file := range eventBefore(at).PerFile() {
		call := file.Call()
		if call.Section == nil {
			return fieldsPage(at.Event)
		}
		if call.Section.MovedTo != "" {
			oldPath = file.Label()
			continue
		}
		var state styled.Line
		switch {
		case call.Section.MovedFrom != "":
			state = styled.Brief(themes.Muted, "was "+oldPath)
		case call.Section.Deletes:
			state = styled.Of(themes.Removed, "deleted")
		case call.Kind == sessions.KindWrite:
			state = styled.Of(themes.Added, "added")
		}
		p.heading(styled.Brief(themes.Key, file.Label()), state)
		p.files, p.paths = append(p.files, p.doc.Len()-1), append(p.paths, file.Label())
		marks, _ := diffview.Marks(slices.DeleteFunc(slices.Clone(constructs), func(c contexts.Construct) bool {
			return c.File != call.Path
		}))
		p.edit(file, call, marks)
	}
	if len(p.files) > 1 {
		p.note = styled.Of(themes.Muted, display.Thousands(len(p.files))+" files")
	}
	return p
}
