package app

import (
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/tui/internal/funnel"
)

// openOverview counts the recorded runs afresh, since the session may have grown or the hooks changed. narrow filters
// the timeline to some events.
func (t *tools) openOverview(narrow func(filter string, among []int32)) {
	run, session := t.ws.Run(), t.ws.Session()
	if run == nil {
		t.toast = "The hooks are still loading"
		return
	}
	t.overview.Open(func(row funnel.Row) {
		events := row.Places[0].Events
		narrow(row.Filter, events)
		t.selection.visit(spot{int(events[0]), row.Hook})
		t.selection.pinned = row.Hook
		t.toast = row.Label + ": " + display.Count(len(events), "event") + "; esc shows all again"
	})
	t.open(&t.overview)
	replayed := run.Done()
	t.Go(func() workspace.Step {
		totals := history.OverviewOf(session, run.Engine, replayed)
		return func() { t.overview.Show(totals) }
	})
}
