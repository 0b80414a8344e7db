package app

import (
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay/workspace/ask"

	"github.com/hooktui/hooktui/replay/workspace"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
)

// judge asks the model at every edit until it has fired once.
const judge = `version: 1
hooks:
  - name: judge
    kind: llm_nudge
    events: [PreToolUse]
    only_if: [{tool: Edit}]
    max_fires: 1
    prompt: Is this edit sound?
    message: Think again.
`

// A desk is the app with a gate file that a test can save.
type desk struct {
	*driver
	file string
	open int // loads that have not been closed
}

func newDesk(t *testing.T, width, height int) *desk {
	k := &desk{file: judge}
	var load func() (*workspace.HookSet, error)
	load = func() (*workspace.HookSet, error) {
		hooks, err := gatefile.Parse("gates.yaml", k.file)
		if err != nil {
			return nil, err
		}
		k.open++
		return &workspace.HookSet{Hooks: hooks, Reload: load, Close: func() error { k.open--; return nil }}, nil
	}
	hooks, err := load()
	if err != nil {
		t.Fatal(err)
	}
	c := examples(t, fixture.Shop)
	c.Start.Event, c.Workspace.Hooks, c.Workspace.Judge = "13", hooks, new(ask.Judge{MaxCalls: -1})
	k.driver = start(t, c, width, height).settle()
	return k
}

func (k *desk) save(edits ...string) {
	k.file = strings.NewReplacer(edits...).Replace(judge)
	k.send(workspace.Step(k.ws.Reload))
	k.settle()
}

// expectChanged fails unless exactly the edits from one event on are marked.
func (k *desk) expectChanged(from int) {
	k.Helper()
	var got, want []int
	for _, ev := range k.ws.Session().Events() {
		if k.ws.Run().Changed(ev) {
			got = append(got, ev.Number)
		}
		if ev.Name == sessions.PreToolUse && ev.Tool == "Edit" && ev.Number >= from {
			want = append(want, ev.Number)
		}
	}
	if !slices.Equal(got, want) {
		k.Errorf("events %v are marked, want %v", got, want)
	}
}

func TestAFlipChangesLaterEvents(t *testing.T) {
	k := newDesk(t, 160, 45)
	k.expect(k.keys("v").text(), "1 flip", "Δ", "Think again.", "The model now fires")
	k.expectChanged(13)
	k.expect(k.keys(".").text(), "judge: was asked, now skipped", "max_fires")
	k.expect(k.keys("v").text(), "The model was not asked here")
	k.expect(k.keys(",").text(), "event 13", "was asked, now fired")
	if text := k.keys("V").text(); strings.Contains(text, "1 flip") || strings.Contains(text, "Think again.") {
		t.Errorf("the flip is still in force:\n%s", text)
	}
}

func TestAReloadKeepsThePlaceAndTheFlips(t *testing.T) {
	k := newDesk(t, 80, 24)
	k.keys("v p 2 j j j")
	rows := func() []string { return strings.Split(k.pane(frame.Hook), "\n")[2:8] }
	before := rows()
	k.save("name: judge", "name: umpire")
	if after := rows(); !slices.Equal(before, after) {
		t.Errorf("the pane showed\n%q\nand shows\n%q", before, after)
	}
	k.expect(k.text(), "umpire", "1 flip", "no event changed")
	if !k.ws.Run().Engine.Options().Verdicts.Chosen[replay.Choice{Hook: "umpire", Event: 13}] || k.open != 1 {
		t.Errorf("flips are %v, and %d loads are open", k.ws.Run().Engine.Options().Verdicts.Chosen, k.open)
	}
}

func TestAChangedPromptIsMarkedAndABrokenSaveIsNot(t *testing.T) {
	k := newDesk(t, 160, 45)
	k.save("sound", "wise")
	k.expectChanged(1)
	k.expect(k.keys(".").text(), "its prompt changed")
	k.save("max_fires", "max_fries")
	k.expect(k.keys("j k p 2 G").text(), "gates.yaml:7", "max_fries", "Is this edit wise?")
	k.expectChanged(1)
	k.save("sound", "wise")
	k.expectChanged(1 << 30)
	if strings.Contains(k.text(), "max_fries") {
		t.Error("the mistake still shows")
	}
}

func TestAReplayThatNeverFinishedCanBeComparedWith(t *testing.T) {
	k := newDesk(t, 160, 45)
	k.reset(replay.Options{Verdicts: replay.Verdicts{Chosen: map[replay.Choice]bool{{Hook: "judge", Event: 13}: true}}})
	k.keys("V")
	k.expectChanged(13)
}

func TestAnExampleSaysHowToGetACopy(t *testing.T) {
	d := shop(t, "13", 80, 24).keys("o")
	d.expect(d.text(), "cp docs/examples/stray_prints.yaml", "--hooks gates.yaml")
}

func TestTheMouse(t *testing.T) {
	d := shop(t, "13", 160, 45)
	press := func(button tea.MouseButton, slot frame.Slot) {
		r := frame.Arrange(d.screen).Panes[slot]
		d.send(tea.MouseMsg{X: r.X + r.W/2, Y: r.Y + r.H/2, Button: button})
	}
	press(tea.MouseButtonLeft, frame.Change)
	for range 10 {
		press(tea.MouseButtonWheelDown, frame.Events)
	}
	if n := d.timeline.Event().Number; n != 14 {
		t.Errorf("the first notch of a burst, and no other, moves at once: at event %d", n)
	}
	if n := d.settle().timeline.Event().Number; n != 23 || d.screen.Focus != frame.Change {
		t.Errorf("at event %d, with the focus on %d", n, d.screen.Focus)
	}
	x, y := 10, slices.IndexFunc(strings.Split(d.text(), "\n"),
		func(line string) bool { return strings.Contains(line, " 17 pre") })
	if d.send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft}); d.timeline.Event().Number != 17 ||
		d.screen.Focus != frame.Events {
		t.Errorf("a click on event 17 went to %d", d.timeline.Event().Number)
	}
	d.keys("3 M")
	if press(tea.MouseButtonLeft, frame.Events); d.screen.Focus != frame.Change {
		t.Error("a click counted with the mouse off")
	}
}

func TestAVerdictThatIsNeverUsedGivesANotice(t *testing.T) {
	c := examples(t, fixture.Shop)
	chosen := map[replay.Choice]bool{{Hook: "stray_prints", Event: 9}: true, {Hook: "stray_prints", Event: 13}: false}
	c.Workspace.Options = given(replay.Options{Verdicts: replay.Verdicts{Chosen: chosen}})
	d := start(t, c, 160, 45).settle()
	d.expect(d.keys("!").text(), "--fire stray_prints@9 changes nothing", "(only_if)")
	if len(d.ws.Notices()) != 1 {
		t.Errorf("notices: %q", d.ws.Notices())
	}
}
