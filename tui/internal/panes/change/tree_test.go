package change

import (
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

func TestAStopNamesItsUncertainFiles(t *testing.T) {
	diff := sessions.Diff{
		Input:     sessions.Input{Origin: sessions.Rebuilt},
		Files:     []sessions.FileDiff{{Path: "a.py", Before: "1\n", After: "2\n"}},
		Uncertain: []string{"a.py", "b.py"},
	}
	ev, err := sessions.NewEvent([]byte(fixture.JSON(fixture.Object{"hook_event_name": sessions.Stop})),
		sessions.Inputs{Diff: func(string) sessions.Diff { return diff }})
	if err != nil {
		t.Fatal(err)
	}
	var p Pane
	p.Resize(80, 20)
	p.Prepare(pane.Moment{Event: ev})()
	view := p.View(true)
	got := styled.Join(append(view.Lines, view.Legend)...).String()
	for _, want := range []string{"? a.py · may be wrong", "? b.py · may be missing", "? 2 uncertain"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in %q", want, got)
		}
	}
}
