// Package py has the string, path and glob operations of Python 3.13 that hooks
// rest on, where Go's own differ: lengths and slices count code points,
// and more characters count as whitespace or end a line.
//
// A byte that is not valid UTF-8 counts as one code point and is kept as it is.
package py

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	utf "golang.org/x/text/encoding/unicode"
)

// Len is len(s): the number of code points.
func Len(s string) (n int) {
	for ; len(s) > 0; n++ {
		ascii := asciiLen(s)
		if ascii == len(s) {
			return n + ascii
		}
		_, size := utf8.DecodeRuneInString(s[ascii:])
		s, n = s[ascii+size:], n+ascii
	}
	return n
}

// asciiLen is how many bytes at the start of s are ASCII, as nearly all of a prompt's are.
func asciiLen(s string) int {
	i := 0
	for i+8 <= len(s) && binary.LittleEndian.Uint64([]byte(s[i:i+8]))&0x8080808080808080 == 0 {
		i += 8
	}
	for i < len(s) && s[i] < utf8.RuneSelf {
		i++
	}
	return i
}

// Head returns the first n code points of s, and "" if n is not positive.
func Head(s string, n int) string {
	end := 0
	for ; n > 0; n-- {
		if n >= len(s)-end {
			return s
		}
		ascii := asciiLen(s[end : end+n-1])
		_, size := utf8.DecodeRuneInString(s[end+ascii:])
		end, n = end+ascii+size, n-ascii
	}
	return s[:end]
}

// Tail returns the last n code points of s, and "" if n is not positive.
func Tail(s string, n int) string {
	if n >= len(s) {
		return s
	}
	i := len(s)
	for ; n > 0 && i > 0; n-- {
		_, size := utf8.DecodeLastRuneInString(s[:i])
		i -= size
	}
	return s[i:]
}

// IsSpace is str.isspace: [unicode.IsSpace] and the separators U+001C to U+001F.
func IsSpace(r rune) bool { return unicode.IsSpace(r) || 0x1c <= r && r <= 0x1f }

// Strip is s.strip().
func Strip(s string) string { return strings.TrimFunc(s, IsSpace) }

// LStrip is s.lstrip().
func LStrip(s string) string { return strings.TrimLeftFunc(s, IsSpace) }

// RStrip is s.rstrip().
func RStrip(s string) string { return strings.TrimRightFunc(s, IsSpace) }

// Blank reports whether s is empty or all whitespace.
func Blank(s string) bool { return LStrip(s) == "" }

// Squash is " ".join(s.split()).
func Squash(s string) string {
	var b strings.Builder
	b.Grow(len(s))
	for word := range strings.FieldsFuncSeq(s, IsSpace) {
		if b.Len() > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(word)
	}
	return b.String()
}

// SplitLines is s.splitlines().
func SplitLines(s string) []string { return slices.Collect(Lines(s)) }

// Lines yields what [SplitLines] lists.
func Lines(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := printableEnd(s, 0); i < len(s); {
			r, size := utf8.DecodeRuneInString(s[i:])
			switch r {
			case '\n', '\v', '\f', '\r', 0x1c, 0x1d, 0x1e, 0x85, 0x2028, 0x2029:
				if (r != '\n' || i == 0 || s[i-1] != '\r') && !yield(s[start:i]) {
					return
				}
				start = i + size
			}
			i = printableEnd(s, i+size)
		}
		if start < len(s) {
			yield(s[start:])
		}
	}
}

// printableEnd passes the ASCII from s[i] on that is no control character. It may stop short in the last 8 bytes.
func printableEnd(s string, i int) int {
	for ; i+8 <= len(s); i += 8 {
		word := binary.LittleEndian.Uint64([]byte(s[i : i+8]))
		if hit := (word | (word - 0x2020202020202020)) & 0x8080808080808080; hit != 0 {
			return i + bits.TrailingZeros64(hit)>>3
		}
	}
	return i
}

// Dedent is textwrap.dedent(s). Only "\n" ends a line, so an empty line of
// CRLF text holds a "\r" and leaves no common margin.
func Dedent(s string) string {
	margin, padded := marginOf(s)
	if margin == "" && !padded {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	for line := range strings.Lines(s) {
		if indent, empty := indentOf(line); empty {
			b.WriteString(line[len(indent):])
		} else {
			b.WriteString(line[len(margin):])
		}
	}
	return b.String()
}

// marginOf returns the indentation that all lines with content share, and
// whether some line has indentation and nothing else.
func marginOf(s string) (margin string, padded bool) {
	first := true
	for line := range strings.Lines(s) {
		switch indent, empty := indentOf(line); {
		case empty:
			padded = padded || indent != ""
		case first:
			margin, first = indent, false
		default:
			n := 0
			for n < min(len(margin), len(indent)) && margin[n] == indent[n] {
				n++
			}
			margin = margin[:n]
		}
	}
	return margin, padded
}

func indentOf(line string) (indent string, empty bool) {
	n := 0
	for n < len(line) && (line[n] == ' ' || line[n] == '\t') {
		n++
	}
	return line[:n], n == len(line) || line[n] == '\n'
}

// Normalise is textwrap.dedent(s).strip().
func Normalise(s string) string { return Strip(Dedent(s)) }

// Decode is b.decode("utf-8", "replace"): each maximal invalid subsequence
// becomes one U+FFFD, and a byte order mark stays.
func Decode(b []byte) string {
	if !utf8.Valid(b) {
		b, _ = utf.UTF8.NewDecoder().Bytes(b) // it replaces, and never fails
	}
	return string(b)
}
