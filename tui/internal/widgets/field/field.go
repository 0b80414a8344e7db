// Package field is a one-line text input, with a shell's editing keys and paste.
package field

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// longest is how many characters a field takes. The rest of a longer paste is left out.
const longest = 4096

// Field is a text and a cursor within it. The zero value is empty and ready to use.
type Field struct {
	// Placeholder shows while there is no text.
	Placeholder string

	input textinput.Model
}

func (f *Field) editor() *textinput.Model {
	if !f.input.Focused() {
		f.input = textinput.New()
		f.input.CharLimit = longest
		f.input.Cursor.SetMode(cursor.CursorStatic)
		f.input.Focus()
	}
	return &f.input
}

// Text is what has been typed.
func (f *Field) Text() string { return f.input.Value() }

// Path is the text as the name of a file: trimmed, and with ~/ standing for the home folder.
func (f *Field) Path() string {
	path := strings.TrimSpace(f.Text())
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[2:])
	}
	return path
}

// Set replaces the text, and puts the cursor at its end.
func (f *Field) Set(text string) {
	f.editor().SetValue(text)
	f.input.CursorEnd()
}

// Press edits, and reports whether the text changed. It ignores keys that do not edit, such as enter, esc and tab.
// Line breaks within a paste become spaces.
func (f *Field) Press(key tea.KeyMsg) (changed bool) {
	before := f.Text()
	switch {
	case key.Paste:
		key.Runes = []rune(strings.Trim(strings.ReplaceAll(string(key.Runes), "\r\n", "\n"), "\r\n"))
	case key.Type == tea.KeyRunes && len(key.Runes) > 1:
		key.Paste = true // or letters that arrive in one read and spell "up" would be taken for that key
	case key.Type == tea.KeySpace:
		key.Runes = []rune{' '}
	case (key.String() == "alt+d" || key.String() == "alt+delete") && f.input.Position() == len([]rune(before))-1:
		key = tea.KeyMsg{Type: tea.KeyDelete} // textinput panics on deleting a word from the last character
	}
	f.input, _ = f.editor().Update(key)
	return f.Text() != before
}

// View draws the text and the cursor in at most width cells. A long text scrolls to keep the cursor in view.
func (f *Field) View(width int) styled.Line {
	text, at := []rune(f.Text()+" "), f.input.Position()
	rest := styled.Of(themes.Plain, string(text[at+1:]))
	if len(text) == 1 {
		rest = styled.Of(themes.Faint, f.Placeholder)
	}
	caret := styled.Of(themes.Badge, string(text[at]))
	before := styled.Of(themes.Plain,
		string(text[:at])).TruncateLeft(width - caret.Width() - min(rest.Width(), width/4))
	return styled.Join(before, caret, rest).Truncate(width)
}
