package change

import (
	"strings"
	"testing"

	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

func TestANotebookEditIsHighlightedCode(t *testing.T) {
	for _, c := range []struct{ fields, heading, keywords string }{
		{`"cell_id":"c1"`, "Replaces cell c1", "return"},
		{`"cell_id":7,"edit_mode":"insert","cell_type":"markdown"`, "Inserts a cell", ""},
		{`"cell_id":"c1","edit_mode":"delete"`, "Deletes cell c1", ""},
	} {
		ev, err := sessions.NewEvent([]byte(`{"hook_event_name":"PreToolUse","tool_name":"NotebookEdit",
			"tool_input":{"notebook_path":"/a.ipynb","new_source":"return x",`+c.fields+`}}`), sessions.Inputs{})
		if err != nil {
			t.Fatal(err)
		}
		var p Pane
		p.Resize(60, 10)
		p.Prepare(pane.Moment{Event: ev})()
		all := styled.Join(p.View(true).Lines...)
		if !strings.Contains(all.String(), c.heading) || all.In(themes.Keyword) != c.keywords {
			t.Errorf("%s: got %q with the keywords %q", c.fields, all, all.In(themes.Keyword))
		}
	}
}
