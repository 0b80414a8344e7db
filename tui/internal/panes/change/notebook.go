package change

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/diffview"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// notebookPage shows a cell's new source. The call names no language, so code is highlighted as Python.
func notebookPage(ev *sessions.Event, call *sessions.Call) page {
	var cell struct {
		ID   string `json:"cell_id"`
		Type string `json:"cell_type"`
		Mode string `json:"edit_mode"`
	}
	_ = json.Unmarshal(call.Input, &cell) // a field of another type is left out, and the others are still read
	p := newPage(cmp.Or(ev.Label(), ev.Tool))
	p.note = styled.Of(themes.Warning, "new text only")
	p.failure(ev)
	which, language := cmp.Or(cell.ID, "(not named)"), "cell.py"
	what := "Replaces cell " + which
	switch {
	case cell.Mode == "delete":
		what = "Deletes cell " + which
	case cell.Mode == "insert" && cell.ID == "":
		what = "Inserts a cell at the start"
	case cell.Mode == "insert":
		what = "Inserts a cell after " + which
	}
	if strings.EqualFold(cell.Type, "markdown") {
		language = "cell.md"
	}
	p.heading(styled.Brief(themes.Strong, what), styled.Brief(themes.Muted, cell.Type))
	if cell.Mode != "delete" {
		p.addDiff(p.diff(diffview.File{Path: language, After: call.Content, Whole: true}))
	}
	return p
}
