// Package display makes untrusted text safe to print on a terminal, where an
// escape sequence could repaint the screen or set the clipboard, and a
// bidirectional override could reorder what is read.
//
// Use it only at the edge: counts and exports need the original text.
package display

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/hooktui/hooktui/internal/py"
)

// Text shows every character that a terminal would obey, except "\n" and "\t".
// C0 controls and DEL become control pictures such as ␛. C1 controls,
// bidirectional controls and the line and paragraph separators become <U+202E>
// and the like, and a byte that is not UTF-8 becomes <0xFF>.
// It allocates nothing when nothing changes.
func Text(s string) string { return show(s, true) }

// Line is [Text] with "\n" and "\t" shown too, so that the result is one line.
func Line(s string) string { return show(s, false) }

// Uncoloured drops the sequences that set colours and styles, such as ESC [31m, from a program's output. It leaves any
// other escape for [Text] to show.
func Uncoloured(s string) string {
	if !strings.Contains(s, "\x1b") {
		return s
	}
	return colours().ReplaceAllString(s, "")
}

// colours has the forms that tput and grep add to each colour too.
var colours = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\x1b\(B)?\x1b\[[0-9;:]*m(\x1b\[K)?`) })

func show(s string, multiline bool) string {
	var b strings.Builder
	copied := 0
	for i := 0; i < len(s); {
		c := s[i]
		if ' ' <= c && c <= '~' || multiline && (c == '\n' || c == '\t') {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if size > 1 && !obeyed(r) {
			i += size
			continue
		}
		if copied == 0 {
			b.Grow(len(s) + 16)
		}
		b.WriteString(s[copied:i])
		switch {
		case c < ' ':
			b.WriteRune('␀' + r)
		case c == 0x7f:
			b.WriteRune('␡')
		case size == 1:
			b.WriteString(fmt.Sprintf("<0x%02X>", c))
		default:
			b.WriteString(fmt.Sprintf("<%U>", r))
		}
		i += size
		copied = i
	}
	if copied == 0 {
		return s
	}
	b.WriteString(s[copied:])
	return b.String()
}

// obeyed reports whether a character beyond ASCII moves the cursor or reorders text.
func obeyed(r rune) bool {
	return r <= 0x9f || r == 0x61c || r == 0x200e || r == 0x200f ||
		0x2028 <= r && r <= 0x202e || 0x2066 <= r && r <= 0x2069
}

// lookahead is how many bytes of whitespace [Brief] will pass over in all.
const lookahead = 1 << 16

// Brief returns the start of s as one line of at most max code points, with
// each run of whitespace as one space, ending in "…" if there is more. Its
// cost does not grow with s. It escapes nothing: pass the result to [Line].
func Brief(s string, max int) string {
	if max <= 0 {
		return ""
	}
	var b strings.Builder
	b.Grow(min(len(s), max))
	length, skipped, gap := 0, 0, false
	for len(s) > 0 && length <= max && skipped < lookahead {
		r, size := utf8.DecodeRuneInString(s)
		if py.IsSpace(r) {
			gap = length > 0
			skipped += size
		} else {
			if gap {
				b.WriteByte(' ')
				length++
			}
			b.WriteString(s[:size])
			length, gap = length+1, false
		}
		s = s[size:]
	}
	if s == "" && length <= max {
		return b.String()
	}
	return strings.TrimSuffix(py.Head(b.String(), max-1), " ") + "…"
}
