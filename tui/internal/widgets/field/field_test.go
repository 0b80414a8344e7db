package field

import (
	"math/rand/v2"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/themes"
)

func typed(text string) tea.KeyMsg { return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)} }

func TestEditing(t *testing.T) {
	var f Field
	for _, step := range []struct {
		key  tea.KeyMsg
		want string
	}{
		{typed("café"), "café"},
		{tea.KeyMsg{Type: tea.KeySpace}, "café "},
		{tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("au\r\nlait\r\n"), Paste: true}, "café au lait"},
		{tea.KeyMsg{Type: tea.KeyCtrlW}, "café au "},
		{tea.KeyMsg{Type: tea.KeyBackspace}, "café au"},
		{tea.KeyMsg{Type: tea.KeyHome}, "café au"},
		{tea.KeyMsg{Type: tea.KeyEnter}, "café au"},
		{typed("!"), "!café au"},
		{tea.KeyMsg{Type: tea.KeyCtrlK}, "!"},
	} {
		before := f.Text()
		if changed := f.Press(step.key); f.Text() != step.want || changed != (before != step.want) {
			t.Fatalf("%v: %q, changed %v; want %q", step.key, f.Text(), changed, step.want)
		}
	}
}

func TestCursorStaysInView(t *testing.T) {
	keys := []tea.KeyMsg{typed("a"), typed("世界 "), typed("x y"), typed(" "), {Type: tea.KeyLeft},
		{Type: tea.KeyLeft}, {Type: tea.KeyRight},
		{Type: tea.KeyHome}, {Type: tea.KeyEnd}, {Type: tea.KeyDelete}, {Type: tea.KeyCtrlW}, {Type: tea.KeyCtrlU},
		{Type: tea.KeyUp}, {Type: tea.KeyDown}, {Type: tea.KeyTab},
		{Type: tea.KeyRunes, Runes: []rune("d"), Alt: true}, {Type: tea.KeyRunes, Runes: []rune("b"), Alt: true},
		{Type: tea.KeyRunes, Runes: []rune("f"), Alt: true}}
	random, f := rand.New(rand.NewPCG(1, 2)), Field{Placeholder: "type something here"}
	for range 20000 {
		f.Press(keys[random.IntN(len(keys))])
		width := random.IntN(16)
		if line := f.View(width); line.Width() > width || width > 4 && line.In(themes.Badge) == "" {
			t.Fatalf("%q at width %d is drawn as %q", f.Text(), width, line)
		}
	}
}

func TestLettersThatSpellAKeyAreText(t *testing.T) {
	var f Field
	for _, word := range []string{"up", "end", "home"} {
		f.Press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(word)})
	}
	if f.Text() != "upendhome" {
		t.Errorf("got %q", f.Text())
	}
}
