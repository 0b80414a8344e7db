package redact

import (
	"strings"

	"github.com/hooktui/hooktui/internal/lazy"
)

// The kinds of secret.
const (
	kindPassword = "password"
	kindToken    = "token"
	kindRandom   = "random text"
	kindMarked   = "marked"
)

// A span is a secret within a text.
type span struct {
	start, end int
	kind       string
	// whole is the secret that this is a part or a spelling of, if it is one.
	whole string
	// sure means that the same text is a secret elsewhere too.
	sure bool
}

// A scan is one search of a text for secrets.
type scan struct {
	// plain is text with escaped line ends and tabs made real and "password" in English, at the same offsets.
	text, plain string
	public      map[string]bool
	ranks       map[string]rank
	found       []span

	tableEnd int    // of the last table that had a secret column
	valueEnd int    // of the last value that had a name
	base64   string // names the block of base64 that the next line may continue
}

// A line is a line of a scan's plain text, or the rest of one.
type line struct {
	text string
	at   int
}

func (l line) end() int { return l.at + len(l.text) }

// lineFrom is the rest of the line from an offset, as far as a value may reach.
func (s *scan) lineFrom(at int) line {
	const longest = 4096
	text, _, _ := strings.Cut(s.plain[at:min(at+longest, len(s.plain))], "\n")
	return line{text, at}
}

// ahead is the text from an offset, as far as the syntax between a name and its value may reach.
func (s *scan) ahead(at int) string {
	const reach = 256
	return s.plain[at:min(at+reach, len(s.plain))]
}

func (s *scan) add(start, end int, kind string, sure bool) {
	s.found = append(s.found, span{start: start, end: end, kind: kind, sure: sure})
}

// find finds the secrets that a text shows by itself. It notes the ids and checksums that it meets.
func (m *Masker) find(text string) []span {
	s := &scan{text: text, plain: english().Replace(unescaped(text)), public: m.public, ranks: m.ranks}
	at, heading, depth, follows := 0, ordinary, 0, false
	for text := range strings.SplitSeq(s.plain, "\n") {
		l := line{text, at}
		at += len(text) + 1
		r := s.named(l)
		s.placed(l)
		if r > hint && l.at >= s.tableEnd {
			s.columns(l)
		}
		// What follows a line such as "secrets:", or is indented under it, is near that name.
		if margin(text) == len(text) && follows {
			continue
		}
		if margin(text) <= depth && !follows {
			heading = ordinary
		}
		s.nearby(l, max(r, heading))
		follows = r > heading && isHeading(text)
		if follows {
			heading, depth = r, margin(text)
		}
		s.random(l)
	}
	return s.found
}

// isHeading reports whether a line with a secret name leaves its value to the lines that follow.
func isHeading(text string) bool {
	text = strings.TrimRight(text, ` "'`)
	if rankOf(text[strings.LastIndexAny(text, " /=")+1:]) == password {
		return true
	}
	return strings.HasSuffix(text, "(") || strings.HasSuffix(text, `\`) || strings.Contains(text, "<<") ||
		text != "" && strings.IndexByte(":{[", text[len(text)-1]) >= 0 && !strings.Contains(text, "(")
}

var colour = lazy.Regexp(`\x1b\[[\d;]*m`)

// unescaped turns \n into a line end, and \r, tabs, \t and a terminal's colours into spaces. It keeps the length.
func unescaped(text string) string {
	if strings.Contains(text, "\x1b") {
		text = colour().ReplaceAllStringFunc(text, func(code string) string { return strings.Repeat(" ", len(code)) })
	}
	if !strings.ContainsAny(text, "\\\r\t") {
		return text
	}
	plain, slashes := make([]byte, 0, len(text)), 0
	for i := range len(text) {
		c := text[i]
		if slashes > 0 && (c == 'n' || c == 'r' || c == 't') {
			copy(plain[i-slashes:], strings.Repeat(" ", slashes))
			c = "\n  "[strings.IndexByte("nrt", c)]
		}
		if slashes++; c != '\\' {
			slashes = 0
		}
		if c == '\r' || c == '\t' {
			c = ' '
		}
		plain = append(plain, c)
	}
	return string(plain)
}

// margin is the length of what frames a line: its number in a listing, indentation, and the sign of a diff, a list
// or a comment.
func margin(text string) int {
	rest := strings.TrimLeft(text, " ")
	if after := strings.TrimLeft(rest, digits); strings.HasPrefix(after, " ") || strings.HasPrefix(after, "→") {
		rest = after
	}
	return len(text) - len(strings.TrimLeft(rest, " +-#*>→"))
}

// The marks that follow a text which was cut short.
const (
	ellipsis = "…"
	diffCut  = "\n... ["
)

// isCut reports whether rest starts where a text was cut short.
func isCut(rest string) bool {
	return strings.HasPrefix(rest, ellipsis) || strings.HasPrefix(rest, diffCut) ||
		strings.HasPrefix(rest, "\n"+ellipsis)
}

const (
	lowers = "abcdefghijklmnopqrstuvwxyz"
	uppers = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits = "0123456789"
)

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool { return isLower(c) || isUpper(c) }
func isAlnum(c byte) bool  { return isDigit(c) || isLetter(c) }

// runEnd is the end of the letters, digits and extra bytes that start at i.
func runEnd(text string, i int, extra string) int {
	for i < len(text) && (isAlnum(text[i]) || strings.IndexByte(extra, text[i]) >= 0) {
		i++
	}
	return i
}

// upTo is the start of a text, before any of the ASCII stops and before an ellipsis.
func upTo(text, stops string) string {
	for i := range len(text) {
		if !isAlnum(text[i]) && (strings.IndexByte(stops, text[i]) >= 0 || strings.HasPrefix(text[i:], ellipsis)) {
			return text[:i]
		}
	}
	return text
}

// tail is the last n bytes of a text, or all of a shorter one.
func tail(text string, n int) string { return text[max(0, len(text)-n):] }

// startsWord reports whether no letter or digit comes before i, not counting that of an escape such as \n.
func startsWord(text string, i int) bool {
	return i == 0 || !isAlnum(text[i-1]) || i > 1 && text[i-2] == '\\'
}

// next is the index of the first part at or after i, or -1.
func next(text string, i int, part string) int {
	if at := strings.Index(text[i:], part); at >= 0 {
		return i + at
	}
	return -1
}
