package app

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
)

func (d *driver) space() *driver {
	d.send(tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{' '}})
	return d.settle()
}

func (d *driver) hookPaneLacks(part string) {
	d.Helper()
	if text := d.pane(frame.Hook); strings.Contains(text, part) {
		d.Errorf("%q is in\n%s", part, text)
	}
}

// firing opens the shop recording with a model that always says yes.
func firing(t *testing.T, event, hook string) *driver {
	c := examples(t, fixture.Shop)
	c.Start.Event, c.Start.Hook, c.Workspace.Options = event, hook,
		given(replay.Options{Verdicts: replay.Verdicts{Default: replay.VerdictsFire}})
	return start(t, c, 240, 45).settle()
}

func TestWhyOneKeyReachesEachCauseAndAnotherComesBack(t *testing.T) {
	d := firing(t, "77", "diff_review")
	d.expect(d.pane(frame.Hook), "▶ ✗ max_fires", "w jumps")
	d.expect(d.keys("w").text(), "Stop, event 67", "fired · block", "ctrl+o goes back to event 77")
	d.expect(d.keys("w").text(), "51 of 86")
	d.expect(d.keys("ctrl+o").text(), "Stop, event 67")
	d.expect(d.keys("backspace").text(), "Stop, event 77")
	d.expect(d.keys("w").text(), "51 of 86", "TouchedFile")
	d.expect(d.keys("ctrl+o ctrl+o").text(), "Stop, event 77", "no jump to undo")
}

func TestWhyTheCauseOfASilencedHookIsTheOneThatFired(t *testing.T) {
	d := firing(t, "37", "stray_prints").keys("w")
	d.expect(d.text(), "event 27")
	d.expect(d.in(themes.Badge), "scope_check")
	d.expect(d.keys("ctrl+o").in(themes.Badge), "stray_prints")
	d.expect(d.keys("g w").text(), "No step of this trace")
}

func TestWhyRevealShowsWhatTheModelDidNotSee(t *testing.T) {
	const kept, size = 2000, 3000
	content := strings.Repeat("seen....\n", size)[:kept] + "UNSEEN tail"
	for _, view := range []string{"", "p"} {
		d := start(t, examples(t, transcript(t, "go", "/p/a.txt", content, 1)), 80, 24).settle().keys(view)
		d.hookPaneLacks("UNSEEN")
		d.expect(d.keys("r").pane(frame.Hook), "…(+11ch)", "cut, not sent: 11 chars", "┊✂ UNSEEN tail",
			"end of the cut")
		if _, text := d.decision.Text(); strings.Contains(text, "UNSEEN") != (view == "") {
			t.Errorf("view %q copies\n%s", view, text)
		}
		d.keys("r 2 G").hookPaneLacks("UNSEEN")
	}
	d := shop(t, "51", 80, 24)
	d.expect(d.text(), "clipped r reveals")
	d.expect(d.keys("r").in(themes.Selected), "112 chars")
	d.expect(d.keys("] ]").in(themes.Selected), "25,130 chars")
	d.expect(d.keys("J J J J r").in(themes.Selected), "18,350 chars")
	d = shop(t, "25", 160, 45)
	d.expect(d.keys("r").text(), "Nothing was clipped")
}

func TestWhyBlocksFoldAndStayFolded(t *testing.T) {
	d := shop(t, "13", 200, 60)
	d.expect(d.pane(frame.Hook), "▸ <transcript>", "lines render", "▾ <introduced>", "optional")
	d.expect(d.keys("2").in(themes.Selected), "<transcript>")
	d.expect(d.space().pane(frame.Hook), "▾ <transcript>")
	for range 5 {
		if strings.Contains(d.keys("]").in(themes.Selected), "<introduced>") {
			break
		}
	}
	d.expect(d.space().pane(frame.Hook), "▸ <introduced>", "29/2,000")
	d.expect(d.keys("J K t").pane(frame.Hook), "▸ <introduced>", "▸ <transcript>")
	d = shop(t, "55", 200, 100)
	d.expect(d.pane(frame.Hook), "empty · this event is no edit")
}

func TestWhyAClickPicksAHookOrFoldsABlock(t *testing.T) {
	d := shop(t, "13", 200, 60)
	click := func(part string) {
		for y, line := range strings.Split(d.text(), "\n") {
			if before, _, found := strings.Cut(line, part); found {
				d.send(tea.MouseMsg{X: len([]rune(before)), Y: y, Button: tea.MouseButtonLeft})
				d.settle()
				return
			}
		}
	}
	click("▾ <introduced>")
	d.expect(d.pane(frame.Hook), "▸ <introduced>")
	click("tombstone_comments")
	d.expect(d.in(themes.Badge), "tombstone_comments")
}

func TestWhyViewsCycleAndCopyExactly(t *testing.T) {
	d := firing(t, "67", "diff_review")
	result := d.presenter.result
	for _, want := range []struct{ label, text, shown string }{
		{"prompt", result.Decisions[0].Prompt, "What the model would get"},
		{"payload", string(result.Event.Payload()), `   "session_id": "`},
		{"stdout", result.Stdout, `   "decision": "block"`},
	} {
		d.expect(d.keys("p").pane(frame.Hook), want.shown)
		if label, text := d.decision.Text(); label != want.label || text != want.text {
			t.Errorf("%s: copies %s %q", want.label, label, text)
		}
	}
	_, text := d.keys("p").decision.Text()
	d.expect(text, "diff_review: fired", "✓ max_fires", "\ndiff --git a/src/cart.py")

	d = shop(t, "14", 80, 24).keys("3 p") // no hook listens, and the pane is behind a tab
	if _, text := d.decision.Text(); !json.Valid([]byte(text)) {
		t.Errorf("the payload is %q", text)
	}
	d.expect(d.keys("p").text(), "no hook replies")
}

func TestWhyAPreviewIsLabelledWhereverItIsScrolled(t *testing.T) {
	d := shop(t, "60", 80, 24)
	d.expect(d.text(), "P previews")
	d.expect(d.keys("P").text(), "Preview: not sent in this replay", "has not reported back")
	d.expect(d.keys("2 G").text(), "Preview: not sent in this replay", "</task>")
	d.expect(d.keys("r").text(), "Preview: not sent in this replay", "cut, not sent")
	if label, _ := d.decision.Text(); label != "previewed prompt" {
		t.Errorf("it is copied as %q", label)
	}
	d.keys("P").hookPaneLacks("Preview")
	d.expect(shop(t, "55", 80, 24).keys("P").text(), "did send a prompt")
}

func TestWhyAPromptIsDiffedWithTheHooksPreviousOne(t *testing.T) {
	d := shop(t, "67", 160, 45).keys("d") // the hook was skipped at event 60
	d.expect(d.pane(frame.Hook), "Since its prompt at event 55")
	d = shop(t, "45", 160, 45).keys("d")
	_, text := d.decision.Text()
	d.expect(text, "--- event 23\n+++ event 45\n@@", "\n++    print(len(rows))")
	d.expect(shop(t, "23", 160, 45).keys("d").text(), "no prompt before this one")
}

func TestWhyEveryViewFillsEverySize(t *testing.T) {
	d := shop(t, "60", 80, 24)
	for _, keys := range []string{"2 P", "r", "] ] [", "d", "] G [", "d t", "p p", "p", "w"} {
		for _, size := range [][2]int{{0, 0}, {3, 3}, {9, 5}, {30, 4}, {80, 24}} {
			d.send(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
			d.keys(keys).space().checkSize()
		}
	}
}

func TestWhyGoldenFrames(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {160, 45}} {
		shop(t, "55", size[0], size[1]).keys("r").golden(fmt.Sprintf("reveal-%dx%d", size[0], size[1]))
	}
}

func TestTheStepThatStoppedAHookIsInViewOnASmallScreen(t *testing.T) {
	c := examples(t, fixture.Shop)
	c.Start.Event, c.Start.Hook = "15", "stray_prints"
	d := start(t, c, 80, 20).settle()
	d.expect(d.text(), "▶ ✗ <introduced>", "before")
}
