package contexts

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/py"
)

// Fill replaces each {identifier} in template with its value, in one pass. Every other use of braces stays as
// written: {{x}}, ${x}, {} and {x:>3}. A placeholder without a value is an error.
func Fill(template string, vars map[string]string) (string, error) {
	var out strings.Builder
	copied := 0
	for at, name := range placeholders(template) {
		value, ok := vars[name]
		if !ok {
			return "", fmt.Errorf("template variable '%s' not supplied", name)
		}
		out.WriteString(template[copied:at])
		out.WriteString(value)
		copied = at + len(name) + 2
	}
	return out.String() + template[copied:], nil
}

// Placeholders lists the names that [Fill] would replace, in order.
func Placeholders(template string) []string {
	var names []string
	for _, name := range placeholders(template) {
		names = append(names, name)
	}
	return names
}

// FromTemplate is a prompt whose system text is the template, dedented, stripped and then filled.
func FromTemplate(template string, vars map[string]string) (Prompt, error) {
	text, err := Fill(py.Normalise(template), vars)
	return Prompt{system: text}, err
}

// Load is [FromTemplate] for the file name.md in the folder base.
func Load(base, name string, vars map[string]string) (Prompt, error) {
	path := filepath.Join(base, name+".md")
	disk.NoteInput(path)
	data, err := os.ReadFile(path)
	if err != nil {
		return Prompt{}, err
	}
	return FromTemplate(universalNewlines(py.Decode(data)), vars)
}

func universalNewlines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// placeholders yields the offset of each placeholder's brace, and its name.
func placeholders(template string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := range len(template) {
			if template[at] != '{' || at > 0 && (template[at-1] == '{' || template[at-1] == '$') {
				continue
			}
			body := template[at+1:]
			rest := strings.TrimLeftFunc(body, isWordRune)
			name := body[:len(body)-len(rest)]
			closed := strings.HasPrefix(rest, "}") && !strings.HasPrefix(rest, "}}")
			if closed && name != "" && startsIdentifier(name[0]) && !yield(at, name) {
				return
			}
		}
	}
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }

func startsIdentifier(b byte) bool { return b == '_' || 'a' <= b|0x20 && b|0x20 <= 'z' }
