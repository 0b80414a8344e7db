package change

import (
	"strings"
	"testing"

	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/widgets/diffview"
)

// unmark takes the « and » out of a text, and returns the marks that they stood for.
func unmark(marked string) (text string, marks []diffview.Mark) {
	for {
		before, rest, found := strings.Cut(marked, "«")
		if text += before; !found {
			return text, marks
		}
		var inside string
		inside, marked, _ = strings.Cut(rest, "»")
		marks, text = append(marks, diffview.Mark{Start: len(text), End: len(text) + len(inside)}), text+inside
	}
}

func TestPlace(t *testing.T) {
	type edits = []sessions.Replacement
	for name, c := range map[string]struct {
		before string
		edits  edits
		after  string
	}{
		"not the same text elsewhere": {"p()\né\nx\n", edits{{Old: "x", New: "«p()»"}}, "p()\né\n«p()»\n"},
		"replace all": {"x\ny\nx\n", edits{{Old: "x", New: "a «p()»", All: true}},
			"a «p()»\ny\na «p()»\n"},
		"a later edit further up": {"x\ny\n", edits{{Old: "y", New: "«p()»"}, {Old: "x", New: "long «q()»"}},
			"long «q()»\n«p()»\n"},
		"a later edit inside":         {"x\n", edits{{Old: "x", New: "«p(a)»"}, {Old: "a", New: "abc"}}, "«p(abc)»\n"},
		"a later edit that undoes it": {"x\n", edits{{Old: "x", New: "«p()»"}, {Old: "p()", New: "y"}}, "y\n"},
		"a later edit next to it":     {"xy", edits{{Old: "x", New: "«p()»"}, {Old: "y", New: "zz"}}, "«p()»zz"},
		"a CRLF file": {"a\r\nb\r\nc\r\n", edits{{Old: "b\nc", New: "b\n«p(\n)»\nc"}},
			"a\r\nb\r\n«p(\r\n)»\r\nc\r\n"},
		"CRLF in the edit": {"a\r\nb\r\n", edits{{Old: "a\r\nb", New: "a\r\n\r\n«p()»"}},
			"a\r\n\r\n«p()»\r\n"},
		"a new file":    {"", edits{{New: "a\n«p()»"}}, "a\n«p()»"},
		"a loose match": {"a\n“x”\n", edits{{Old: `"x"`, New: "«p()»"}}, "a\n«p()»\n"},
	} {
		var texts []string
		for i, edit := range c.edits {
			texts = append(texts, edit.New)
			c.edits[i].New, _ = unmark(edit.New)
		}
		_, marks := unmark(strings.Join(texts, "\n"))
		after, want := unmark(c.after)
		got := map[diffview.Mark]bool{}
		for _, m := range place(marks, c.edits, c.before, after) {
			got[m] = true
		}
		for _, m := range want {
			if !got[m] {
				t.Errorf("%s: %v is not among %v", name, m, got)
			}
		}
		if len(got) != len(want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
