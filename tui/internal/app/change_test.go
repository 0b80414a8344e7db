package app

import (
	"fmt"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
)

func (d *driver) lacks(text, part string) {
	d.Helper()
	if strings.Contains(text, part) {
		d.Errorf("%q is in\n%s", part, text)
	}
}

// query replaces the playground's text, key by key, with no pause between them.
func (d *driver) query(text string) string {
	d.send(key("ctrl+u"))
	d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)})
	return d.settle().text()
}

func TestADiffIsSideBySideWhenWideOrAskedFor(t *testing.T) {
	d := shop(t, "13", 160, 45)
	sides := func() bool {
		for line := range strings.Lines(d.pane(frame.Change)) {
			if strings.Count(line, "if coupon:") == 2 {
				return true
			}
		}
		return false
	}
	for _, step := range []struct {
		keys string
		want bool
	}{{"3", false}, {"z", true}, {"z", false}, {"z |", false}, {"| z", true}} {
		if d.keys(step.keys); sides() != step.want {
			t.Errorf("after %q:\n%s", step.keys, d.text())
		}
	}
	d.expect(shop(t, "8", 80, 24).keys("|").text(), "Nothing here has both an old and a new side")
}

func TestLongLinesWrapOrScrollSideways(t *testing.T) {
	d := shop(t, "13", 44, 24).keys("3")
	d.expect(d.text(), "↪", "handling")
	d.lacks(d.keys("W").text(), "handling")
	d.expect(d.keys("> > > > > >").text(), "handling", "The end of each line is in view")
	d.lacks(d.text(), "if coupon")
	d.expect(d.keys("< < < < < <").text(), "if coupon", "The start of each line is in view")
	d.expect(d.keys("W").text(), "↪")
}

func TestFileHoppingKeepsItsPlaceInBothLayouts(t *testing.T) {
	d := shop(t, "Stop:2", 100, 11).keys("3")
	for _, step := range [][2]string{{"}", "src/cart.py"}, {"|", "src/cart.py"}, {"{", "README.md"},
		{"} |", "src/cart.py"}} {
		d.expect(strings.Split(d.keys(step[0]).pane(frame.Change), "\n")[1], step[1])
	}
}

func TestThePlaygroundOpensWithTheHooksQuery(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {160, 45}} {
		d := shop(t, "13", size[0], size[1]).keys("*")
		d.expect(d.text(), "pattern › print($$$)", "✓ Catches this edit", "from stray_prints", "◆ 1 introduced")
		lines := strings.Split(d.text(), "\n")
		d.expect(lines[len(lines)-1], "ctrl+t tree", "esc close")
	}
}

func TestThePlaygroundAnswersForAChangedQuery(t *testing.T) {
	d := shop(t, "14", 100, 40).keys("*")
	d.expect(d.query("print($A)"), "✗ Misses this edit", "event 13")
	d.expect(d.query("print($A, $B)"), "✓ Catches this edit")
	d.expect(d.query("coupon.value"), "✗ Misses this edit", "all there before", "◇")
	d.expect(d.query("print($a)"), "Hint:")
	d.expect(d.query("comment"), "kind › comment", "✓ Catches this edit")
	d.expect(d.keys("tab").text(), "pattern › comment", "✗ Misses this edit")
	d.expect(d.query("function_def"), "Hint: as a kind")
	d.query("max($$$)")
	d.expect(d.keys("ctrl+t").text(), "◆ │ │ │ call  max(", "syntax tree")
	d.expect(d.keys("esc *").text(), "› max($$$)")
}

func TestThePlaygroundListsWhatTheHookFinds(t *testing.T) {
	d := shop(t, "13", 160, 45).keys("*")
	hook := d.selection.hook()
	var want []int
	for _, ev := range d.ws.Session().Events() {
		for _, decision := range d.ws.Run().Engine.Explain(ev).Decisions {
			for _, block := range decision.Blocks {
				if decision.Hook == hook && block.Tag == "introduced" && block.Text != "" {
					want = append(want, ev.Number)
				}
			}
		}
	}
	if len(want) < 2 {
		t.Fatalf("the hook finds prints at %v", want)
	}
	for _, number := range want {
		d.expect(d.text(), fmt.Sprintf("%5d %s", number, d.ws.Session().Events()[number-1].Label()))
	}
	if d.keys("down enter"); d.timeline.Event().Number != want[1] || len(d.overlays) > 0 {
		t.Errorf("not at event %d:\n%s", want[1], d.text())
	}
}

func TestThePlaygroundAppliesKeepUnlessToldNotTo(t *testing.T) {
	d := shop(t, "13", 120, 40).keys("l *")
	d.expect(d.text(), "kind › comment_types", "with its keep")
	d.expect(d.query("call"), "✗ Misses this edit", "dropped by keep")
	d.expect(d.keys("ctrl+o").text(), "✓ Catches this edit", "without its keep")
}

func TestThePlaygroundFitsAnyScreen(t *testing.T) {
	d := shop(t, "13", 80, 24).keys("* down")
	for _, width := range []int{0, 1, 3, 9, 40, 121, 122, 200} {
		for _, height := range []int{0, 1, 2, 4, 6, 7, 9, 24, 70} {
			d.send(tea.WindowSizeMsg{Width: width, Height: height})
			d.keys("ctrl+t pgdown").checkSize()
		}
	}
}
