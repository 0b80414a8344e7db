package app

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
)

func (d *driver) lookFor(action string) *driver {
	d.keys(";").send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(action)})
	d.checkSize()
	return d
}

func TestThePaletteRunsWhatItsKeyRuns(t *testing.T) {
	for query, key := range map[string]string{
		"zoom": "z", "flip": "v", "WHOLE scr": "z", "ovrvw": "O", "next clip": "c", "J": "J", "this help": "?",
	} {
		got, want := shop(t, "13", 80, 24).lookFor(query).keys("enter"), shop(t, "13", 80, 24)
		want.checkSize() // drawing scrolls the events, as it did under the palette
		want.keys(key)
		if got.text() != want.text() {
			t.Errorf("%q shows\n%s\nand %s shows\n%s", query, got.text(), key, want.text())
		}
	}
}

func TestThePaletteReachesAnotherPane(t *testing.T) {
	if d := shop(t, "13", 80, 24).lookFor("next file").keys("enter"); d.screen.Focus != frame.Change {
		t.Errorf("the focus is on pane %d", d.screen.Focus)
	}
}

func TestThePaletteSaysWhyAnActionCannotAct(t *testing.T) {
	d := shop(t, "13", 80, 24).lookFor("spellings").keys("enter")
	d.expect(d.text(), "Actions", "not now", "Go to the PreToolUse")
	d.keys("esc").lookFor("trace a shell")
	d.expect(d.text(), "not now", "Only a command hook can be run")
	d.keys("esc").lookFor("qqqq").keys("enter down")
	d.expect(d.text(), "No action matches")
	if text := d.keys("esc").text(); strings.Contains(text, "Actions") {
		t.Errorf("esc left the palette open:\n%s", text)
	}
}
