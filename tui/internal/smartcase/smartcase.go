// Package smartcase looks for literal text, and ignores letter case until the text has a capital.
package smartcase

import (
	"strings"
	"unicode/utf8"
)

// Needle is a text to look for.
type Needle struct {
	text  string
	exact bool
}

// New makes a needle.
func New(text string) Needle { return Needle{text, text != strings.ToLower(text)} }

func (n Needle) fold(s string) string {
	if n.exact {
		return s
	}
	return strings.ToLower(s)
}

// In reports whether s holds the needle.
func (n Needle) In(s string) bool { return strings.Contains(n.fold(s), n.text) }

// Cut splits s around the first match.
func (n Needle) Cut(s string) (before, match, after string, found bool) {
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
		if n--; n < 0 {
			return i
		}
	}
	return len(s)
}
