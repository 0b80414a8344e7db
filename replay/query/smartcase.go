package query

import (
	"strings"
	"unicode/utf8"
)

// A needle is a literal text to look for. It ignores letter case until it has a capital: "cart" finds "Cart", but
// "Cart" does not find "cart".
type needle struct {
	text  string
	exact bool
}

func newNeedle(text string) needle { return needle{text, text != strings.ToLower(text)} }

func (n needle) fold(s string) string {
	if n.exact {
		return s
	}
	return strings.ToLower(s)
}

// In reports whether s holds the needle.
func (n needle) In(s string) bool { return strings.Contains(n.fold(s), n.text) }

// Cut splits s around the first match.
func (n needle) Cut(s string) (before, match, after string, found bool) {
	head, _, found := strings.Cut(n.fold(s), n.text)
	if !found {
		return s, "", "", false
	}
	// Lowering a letter may change its size in bytes, but not the number of characters.
	start := offset(s, utf8.RuneCountInString(head))
	end := start + offset(s[start:], utf8.RuneCountInString(n.text))
	return s[:start], s[start:end], s[end:], true
}

// offset is how many bytes the first n characters of s take.
func offset(s string, n int) int {
	for i := range s {
		n--
		if n < 0 {
			return i
		}
	}
	return len(s)
}
