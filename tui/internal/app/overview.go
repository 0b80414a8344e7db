package app

import (
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/tui/internal/funnel"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
)

// openOverview counts the recorded runs afresh, since the session may have grown or the hooks changed. narrow filters
// the timeline to some events.
func (t *tools) openOverview(narrow func(filter, label string, among []int32)) {
	t.overview.Open(func(row funnel.Row) {
		events := row.Places[0].Events
		narrow(row.Filter, row.Label, events)
		t.selection.visit(spot{int(events[0]), row.Hook})
		t.focus(frame.Events)
		t.selection.pinned = row.Hook
		t.offerEsc(row.Label+": "+display.Count(len(events), "event")+"; esc shows all again", t.endFilter)
	})
	t.open(&t.overview)
	t.countOverview()
}

// countOverview counts in the background. Only a replay tells whose some runs are, so an early count is repeated.
func (t *tools) countOverview() {
	run, session := t.ws.Run(), t.ws.Session()
	replayed := run.Done()
	t.overviewEarly = !run.Finished()
	t.Go(func() workspace.Step {
		totals := history.OverviewOf(session, run.Engine, replayed)
		return func() { t.overview.Show(totals) }
	})
}
