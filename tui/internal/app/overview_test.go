package app

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/sessions"
)

func TestTheOverviewAnswersAtAGlanceAndLeadsToEvents(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(fixture.Recording("orchard"), "projects", "*", "*.jsonl"))
	d := start(t, examples(t, paths[0]), 80, 24).settle()
	d.expect(d.text(), "O overview")
	d.expect(d.keys("O").text(), "Most blocks: done.sh (2)", "Slowest run: slow.sh", "at its limit of 2 s",
		"handbook.sh at SessionStart had its text cut")
	d.checkSize()
	timedOut := func(run sessions.HookRun) bool { return run.TimedOut }
	if ev := d.keys("enter").timeline.Event(); !slices.ContainsFunc(ev.Recorded(), timedOut) {
		t.Errorf("the timeout leads to event %v, with the runs %+v", ev.ID(), ev.Recorded())
	}
	d.expect(d.keys("O S S").text(), "▾chars")
	if ev := d.keys("enter").timeline.Event(); len(ev.Delivered()) == 0 {
		t.Errorf("the hook with the most text leads to event %v, which has none", ev.ID())
	}
}
