package app

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// burst presses keys, named with spaces between, and lets no background work end between them.
func (d *driver) burst(names string) *driver {
	for name := range strings.FieldsSeq(names) {
		d.send(key(name))
	}
	return d
}

// stalled opens the shop recording with a replay that never comes to an event.
func stalled(t *testing.T) *driver {
	c := examples(t, fixture.Shop)
	c.Start.Event = "13"
	d := start(t, c, 80, 24)
	for d.ws.Run() == nil {
		d.step()
	}
	d.ws.Run().Next()() // The engine is now ahead of the run, so the replay stands still.
	return d.settle()
}

func TestKeysTypedAheadDoWhatTheyDoWhenTypedSlowly(t *testing.T) {
	open := func() *driver {
		c := examples(t, fixture.Shop)
		c.Workspace.Hooks.Export.Text = func(string) (string, error) { return "", nil }
		return start(t, c, 160, 45)
	}
	shown := func(d *driver) string {
		if d.top() != nil {
			return styled.Join(d.top().View(true).Lines...).String()
		}
		return d.pane(frame.Hook)
	}
	for _, keys := range []string{
		"v", ":13 enter v", ":13 enter v v", ":13 enter v .", "g n n l", "/coupon enter n p", "g f 2 p",
		";zoom enter tab", ";Go space to space an space event enter 13 enter v", ":13 enter b space n q",
		":13 enter e a quq enter", ":13 enter e s q", "? q j", "/q enter", "/coupon enter j", "/coupon enter tab",
	} {
		want := shown(open().settle().keys(keys))
		for _, d := range []*driver{open().burst(keys).settle(), open().settle().burst(keys).settle()} {
			if d.quit || len(d.typeahead.strokes) > 0 {
				t.Fatalf("%s: quit is %v, and %d keys wait", keys, d.quit, len(d.typeahead.strokes))
			}
			if got := shown(d); got != want {
				t.Errorf("%s shows\n%s\nand typed slowly\n%s", keys, got, want)
			}
		}
	}
}

func TestEnterFromBeforeTheTerminalWasRawIsEnter(t *testing.T) {
	d := start(t, examples(t, fixture.Shop), 160, 45).burst(":13 ctrl+j v").settle().standsOn(13)
	d.expect(d.pane(frame.Hook), "chosen verdict")
}

func TestTheFooterNamesALongWaitAndEscEndsIt(t *testing.T) {
	d := stalled(t).keys("v :20 enter j")
	d.expect(d.text(), "Waiting for the replay to come to this event, then v :20 enter j · esc cancels")
	d.expect(d.keys("esc").standsOn(13).text(), "the keys that were waiting did nothing")
	d.keys("j").standsOn(14)
}

func TestAShortWaitDoesNotShowAndEscTakesItsTurn(t *testing.T) {
	d := shop(t, "13", 80, 24)
	d.typeahead.sleep = func(time.Duration) {}
	d.lacks(d.burst("j k l z esc").burst("v v").text(), "Waiting")
	if d.settle().screen.Zoom || d.selection.pinned == nil {
		t.Errorf("the zoom is %v, and the pin %v", d.screen.Zoom, d.selection.pinned)
	}
}

func TestQuittingWaitsForNothing(t *testing.T) {
	for keys, quits := range map[string]bool{
		"v q": true, "v ctrl+c": true, "v :1 enter q": true, "v /a ctrl+c": true, "e ctrl+c": true,
		"v /q": false, "e q": false, "m q": false,
	} {
		if d := stalled(t).keys(keys); d.quit != quits {
			t.Errorf("%s: quit is %v", keys, d.quit)
		}
	}
	d := start(t, examples(t, fixture.Shop), 80, 24)
	d.queue = nil // so that the transcript is never read
	if !d.keys("v q").quit {
		t.Error("q waits for the transcript")
	}
}

func TestEveryKeyThatOpensSomethingIsListed(t *testing.T) {
	for _, b := range shop(t, "13", 80, 24).bindings() {
		for _, name := range b.Keys {
			d := shop(t, "13", 80, 24).burst(name)
			inBar, inOverlay := slices.Contains(barKeys, name), slices.Contains(overlayKeys, name)
			if inBar != (d.finder.bar != nil) || d.top() != nil && !inOverlay {
				t.Errorf("%s opens the bar %v and the overlay %T", name, d.finder.bar, d.top())
			}
		}
	}
}
