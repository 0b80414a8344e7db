package hint

// The rules here vary the pattern's text as real code varies.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/astdiff/internal/pattern"
)

// variant compiles a changed text of the pattern. It fails if that is another kind of construct, or has more syntax
// errors.
func (s subject) variant(text string) (subject, bool) {
	v, err := study(text, s.grammar)
	return v, err == nil && s.Root.Form == pattern.Branch && v.Root.Kind == s.Root.Kind &&
		v.SyntaxErrors <= s.SyntaxErrors
}

// extendedBy reports whether text is the same construct with more parts.
func (s subject) extendedBy(text string) bool {
	v, ok := s.variant(text)
	return ok && len(v.Root.Children) > len(s.Root.Children)
}

// findsText reports whether the pattern matches anywhere in the text of another.
func (s subject) findsText(text string) bool {
	tree, err := s.grammar.Parse(pattern.WithSigil(text, s.grammar))
	if err != nil {
		return false
	}
	found, _ := s.Find(tree, 0)
	return len(found) > 0
}

func (s subject) namedKinds() (kinds []uint16) {
	s.Root.Walk(func(n *pattern.Node) {
		if n.Form != pattern.Token {
			kinds = append(kinds, n.Kind)
		}
	})
	return kinds
}

func otherQuotes(s subject) string {
	swapped := swapQuotes(s.text)
	if v, ok := s.variant(swapped); !ok || swapped == s.text || !slices.Equal(v.namedKinds(), s.namedKinds()) ||
		s.findsText(swapped) {
		return ""
	}
	return fmt.Sprintf("quotes must match, so this misses `%s`; use a pattern for each, "+
		"or a metavariable for the whole string", oneLine(swapped))
}

func optionalPart(s subject) string {
	text := strings.TrimSpace(s.text)
	var variants []string
	for _, modifier := range []string{"pub", "public"} {
		if len(s.grammar.KindIDs(modifier)) > 0 {
			variants = append(variants, modifier+" "+text)
		}
	}
	// A result type follows the parameters, which a receiver may precede.
	for at, lists := 0, 0; lists < 2 && strings.Contains(text[at:], ")"); lists++ {
		at += strings.IndexByte(text[at:], ')') + 1
		for _, result := range []string{" -> $R", ": $R", " $R"} {
			variants = append(variants, text[:at]+result+text[at:])
		}
	}
	for _, v := range variants {
		if s.extendedBy(v) && !s.findsText(v) {
			return fmt.Sprintf("a part that the pattern leaves out, such as a modifier or a result type, "+
				"is not skipped, so this misses `%s`; add a pattern for that form, or select `kind: %s`", oneLine(v),
				s.kind())
		}
	}
	return ""
}

func longerForm(s subject) string {
	parts := s.Root.Children
	if len(parts) == 0 || parts[len(parts)-1].Form != pattern.One {
		return ""
	}
	for _, more := range []string{" x", ", x", "\nelse x"} {
		if longer := strings.TrimSpace(s.text) + more; s.extendedBy(longer) && s.findsText(longer) {
			return fmt.Sprintf("what follows the end of a pattern is ignored, so this also finds `%s`; "+
				"filter with `keep` if that is unwanted", oneLine(longer))
		}
	}
	return ""
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
