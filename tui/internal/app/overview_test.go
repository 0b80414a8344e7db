package app

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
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

func TestAFindingsEventsGoByItsNameAndAQueryByItsOwnCount(t *testing.T) {
	d := start(t, stranger(t), 80, 24).burst("O enter").settle()
	d.expect(d.pane(frame.Events), "Timeout, worst case · slow.sh: 1 event")
	d.lacks(d.text(), "event:PreToolUse")
	d.expect(d.keys("&").text(), "&event:PreToolUse")
	d.lacks(d.text(), " 1 event")
	d.expect(d.keys("esc").pane(frame.Events), "slow.sh: 1 event")

	c := stranger(t)
	c.Start = Start{Event: "52", Filter: "event:PreToolUse", Label: "Slow, worst case · slow.sh", Among: []int32{52}}
	d = start(t, c, 80, 24).settle()
	d.restart()
	d.expect(d.settle().pane(frame.Events), "Slow, worst case · slow.sh: 1 event")
}
