package app

import (
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
)

// ask opens a query and types a text into it.
func (d *driver) ask(opener, text string) *driver {
	d.keys(opener).send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)})
	return d.settle()
}

func (d *driver) standsOn(event int) *driver {
	d.Helper()
	if got := d.timeline.Event().Number; got != event {
		d.Fatalf("on event %d, want %d:\n%s", got, event, d.text())
	}
	return d
}

// visits lists the events that a key reaches from the first one, until it stays or goes back.
func (d *driver) visits(name string) (events []int) {
	for at := d.keys("g").timeline.Event().Number; d.keys(name).timeline.Event().Number > at; {
		at = d.timeline.Event().Number
		events = append(events, at)
	}
	return events
}

// where lists the events after the first at which the engine, asked afresh, has such a decision.
func (d *driver) where(holds func(replay.Decision) bool) (events []int) {
	for _, ev := range d.ws.Session().Events()[1:] {
		if slices.ContainsFunc(d.ws.Run().Engine.Explain(ev).Decisions, holds) {
			events = append(events, ev.Number)
		}
	}
	return events
}

func TestJumpsReachEveryDecisionOfTheirKind(t *testing.T) {
	c := examples(t, fixture.Shop)
	c.Workspace.Options = given(replay.Options{Verdicts: replay.Verdicts{Default: replay.VerdictsFire}})
	d := start(t, c, 160, 45).settle()
	for name, holds := range map[string]func(replay.Decision) bool{
		"a": func(x replay.Decision) bool { return x.Prompt != "" },
		"f": func(x replay.Decision) bool { return x.Outcome == replay.Fired },
		"s": func(x replay.Decision) bool { return x.Outcome == replay.Skipped },
		"c": func(x replay.Decision) bool { return x.Clipped() },
		"u": func(x replay.Decision) bool { return x.Outcome == replay.Unknown || x.Outcome == replay.Error },
	} {
		want := d.where(holds)
		if got := d.keys("-").visits(name); !slices.Equal(got, want) || len(want) == 0 && name != "u" {
			t.Fatalf("%s reaches %v, want %v", name, got, want)
		}
		if d.expect(d.text(), "No later event where a hook"); len(want) > 0 &&
			!holds(d.presenter.result.Decisions[d.presenter.shown.hook]) {
			t.Errorf("%s shows another hook:\n%s", name, d.text())
		}
		if len(want) > 1 {
			d.keys(strings.ToUpper(name)).standsOn(want[len(want)-2])
		}
	}
}

func TestJumpsFollowThePinnedHookUntilEsc(t *testing.T) {
	d := shop(t, "13", 160, 45).keys("l")
	want := d.where(func(x replay.Decision) bool { return x.Hook.Name == "tombstone_comments" && x.Prompt != "" })
	if got := d.visits("a"); !slices.Equal(got, want) {
		t.Errorf("a reaches %v, want %v", got, want)
	}
	d.expect(d.text(), "No later event where tombstone_comments sent", "esc unpins")
	if got := d.keys("esc").visits("a"); len(got) <= len(want) {
		t.Errorf("after esc, a reaches %v", got)
	}
}

func TestASearchKeepsThePinnedHookThoughAnotherHasTheText(t *testing.T) {
	d := shop(t, "13", 160, 45).keys("l")
	d.ask("/", "<introduced>").keys("enter").standsOn(13).expect(d.in(themes.Badge), "tombstone_comments")
}

func TestTurnsFold(t *testing.T) {
	d := shop(t, "13", 160, 45)
	if events := d.keys("space").pane(frame.Events); !strings.Contains(events, "▌▸ A coupon") ||
		strings.Contains(events, " 13 pre") {
		t.Errorf("the turn is not folded:\n%s", events)
	}
	d.keys("space").standsOn(13).keys("- g j").standsOn(2).keys("j").standsOn(8)
	d.keys("k ]").standsOn(8).keys("[").standsOn(2)
	d.expect(d.ask(":", "15").keys("enter").pane(frame.Events), "▌ 15 pre", "▾ A coupon", " ▸ ")
	if events := d.keys("=").pane(frame.Events); strings.Contains(events, "▸") {
		t.Errorf("a turn is still folded:\n%s", events)
	}
}

func TestGoToAnEvent(t *testing.T) {
	d := shop(t, "1", 80, 24)
	for ref, event := range map[string]int{"40": 40, " last ": 86, "stop:2": 23,
		d.ws.Session().Events()[12].ToolUseID: 13} {
		d.ask(":", ref).keys("enter").standsOn(event)
	}
	d.expect(d.keys("g").ask(":", "999").keys("enter").text(), "give a number from 1 to 86", ":999")
	d.keys("backspace backspace enter").standsOn(9)
}

func TestSearch(t *testing.T) {
	d := shop(t, "1", 160, 45).ask("/", `print("coupon"`).standsOn(13)
	d.expect(d.text(), `tool_input: print("coupon", coupon.value)`, "match 1/")
	d.expect(d.keys("enter n").standsOn(14).pane(frame.Events), "▌»14", " »13", "match 2/")
	last := d.keys("N N").timeline.Event().Number
	if d.keys("n").standsOn(13); last <= 14 {
		t.Errorf("N from the first match went to %d", last)
	}
	if events := d.keys("esc").pane(frame.Events); strings.Contains(events, "»") {
		t.Errorf("esc left the search on:\n%s", events)
	}
	d.keys("g / enter").standsOn(13)
	d.keys("g").ask("/", "COUPON LARGER").keys("enter n").standsOn(1).expect(d.text(), "no match", "Nothing matches")
	d.ask("/", "a coupon larger").standsOn(8).keys("esc").standsOn(1)

	d.ask("/", "<introduced>").keys("enter").standsOn(13).expect(d.in(themes.Badge), "stray_prints")
	d.expect(d.text(), "stray_prints's prompt:")
	want := d.where(func(x replay.Decision) bool { return x.Reason == "required_context" })
	if got := d.keys("G").ask("/", "required_context").keys("enter").visits("n"); !slices.Equal(got, want) {
		t.Errorf("n reaches %v, want %v", got, want)
	}
}

func TestAFilterHoldsForStepsJumpsAndSearchesAndOutlastsAReplay(t *testing.T) {
	d := shop(t, "1", 160, 45).ask("&", "tool:edit event:pre").keys("enter").standsOn(5)
	edits := d.visits("j")
	for _, number := range edits {
		if ev := d.ws.Session().Events()[number-1]; ev.Tool != "Edit" || ev.Name != "PreToolUse" {
			t.Errorf("event %d is a %s of %s", number, ev.Name, ev.Tool)
		}
	}
	if got := d.visits("s"); !slices.Equal(got, edits) || len(got) == 0 {
		t.Errorf("s reaches %v, want %v", got, edits)
	}
	d.ask("/", "old_string").keys("enter").restart()
	if got := d.settle().visits("n"); !slices.Equal(got, edits) {
		t.Errorf("n reaches %v, want %v", got, edits)
	}
	d.expect(d.ask(":", "14").keys("enter").pane(frame.Events), "filtered out", "&tool:edit")
	d.keys("k j").standsOn(15).keys("esc esc j").standsOn(16)
}

func TestTypingAFilter(t *testing.T) {
	d := shop(t, "1", 80, 24)
	d.expect(d.keys("&").text(), "event: tool: file: hook: outcome: reason:", "!term not")
	d.expect(d.keys("out tab").text(), "&outcome:", "fired blocked asked passed")
	d.expect(d.keys("skiped enter").text(), "the nearest is skipped")
	d.keys("esc").standsOn(1).ask("&", "hook:tomb reason:required").keys("enter")
	d.expect(d.pane(frame.Hook), "required_context")
	d.expect(d.in(themes.Badge), "tombstone_comments")
	d.expect(d.ask("&", "file:nowhere").text(), "no event")
}

func TestFindingFitsEverySize(t *testing.T) {
	d := shop(t, "", 80, 24)
	for _, keys := range []string{"- & tool:B", "enter / echo", "enter", ": zzz enter"} {
		d.keys(keys)
		for _, width := range []int{0, 1, 2, 3, 5, 10, 26, 80, 140} {
			for _, height := range []int{0, 1, 2, 3, 5, 24} {
				d.send(tea.WindowSizeMsg{Width: width, Height: height})
				d.checkSize()
			}
		}
	}
}

// BenchmarkFinding is the UI goroutine's share of each key, at 200,000 events.
func BenchmarkFinding(b *testing.B) {
	d := start(b, examples(b, transcript(b, "go", "/p/a.txt", "x", 100_000)), 160, 45).settle()
	for _, c := range []struct{ name, setup, keys string }{
		{"step", "", "j k"},
		{"fold", "", "space space"},
		{"jump-to-nothing", "", "f f"},
		{"filter", "& outcome:skipped space tool:Write space !file:tes", "t backspace"},
		{"match", "esc / a.txt enter", "n N"},
	} {
		d.keys(c.setup)
		b.Run(c.name, func(b *testing.B) {
			keys := strings.Fields(c.keys)
			for i := 0; b.Loop(); i++ {
				d.send(key(keys[i%2]))
				d.View()
			}
		})
	}
}

func TestAFilterKeepsToTheEventsItWasOpenedWith(t *testing.T) {
	c := examples(t, fixture.Shop)
	c.Start.Filter, c.Start.Among, c.Start.Event = "tool:Edit", []int32{13}, "13"
	d := start(t, c, 160, 45).settle()
	if others := d.standsOn(13).visits("j"); len(others) > 0 {
		t.Errorf("it lists %v too", others)
	}
	d.restart()
	if others := d.settle().standsOn(13).visits("j"); len(others) > 0 {
		t.Errorf("after another replay it lists %v too", others)
	}
}
