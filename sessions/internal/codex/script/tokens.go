package script

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

type tokenKind uint8

const (
	punctuation tokenKind = iota
	word                  // a name, a keyword or a number
	literal               // a string whose text is known
	computed              // a regex, or a template with a substitution
)

type token struct {
	kind tokenKind
	text string // of a literal, without its quotes and with its escapes
}

func (t token) is(text string) bool { return t.kind <= word && t.text == text }

// tokenize splits JavaScript, and drops its comments. The code within a template's ${} is tokenized too.
func tokenize(source string) (tokens []token) {
	var braces []bool // for each open brace: does it close a substitution?
	for rest := source; rest != ""; {
		t, n := token{punctuation, rest[:1]}, 1
		switch ch := rest[0]; {
		case ch <= ' ':
			rest = rest[1:]
			continue
		case strings.HasPrefix(rest, "//"):
			_, rest, _ = strings.Cut(rest, "\n")
			continue
		case strings.HasPrefix(rest, "/*"):
			_, rest, _ = strings.Cut(rest[2:], "*/")
			continue
		case ch == '"' || ch == '\'' || ch == '`':
			t, n = quoted(rest, ch)
		case ch == '}' && len(braces) > 0:
			if braces[len(braces)-1] {
				t, n = quoted(rest, '`')
				t.kind = computed
			}
			braces = braces[:len(braces)-1]
		case ch == '/' && expectsValue(tokens):
			t, n = quoted(rest, '/')
			t.kind = computed
		case inWord(ch):
			for n < len(rest) && (inWord(rest[n]) || rest[n] == '.' && ch <= '9' && ch >= '0') {
				n++
			}
			t = token{word, rest[:n]}
		}
		if t.is("{") || t.kind == computed && strings.HasSuffix(rest[:n], "${") {
			braces = append(braces, t.kind == computed)
		}
		tokens, rest = append(tokens, t), rest[n:]
	}
	return tokens
}

func inWord(ch byte) bool {
	return ch == '_' || ch == '$' || ch >= utf8.RuneSelf || '0' <= ch && ch <= '9' || 'a' <= ch|0x20 && ch|0x20 <= 'z'
}

// expectsValue tells a slash that opens a regex from one that divides.
func expectsValue(before []token) bool {
	if len(before) == 0 {
		return true
	}
	last := before[len(before)-1]
	return last.kind == punctuation && !strings.Contains(")]}", last.text) || last.is("return")
}

// quoted reads from the opening character up to the closing one, or in a template up to a substitution.
func quoted(text string, closing byte) (t token, length int) {
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == closing:
			return token{literal, text[1:i]}, i + 1
		case closing == '`' && strings.HasPrefix(text[i:], "${"):
			return token{kind: computed}, i + 2
		case closing != '`' && text[i] == '\n':
			return token{kind: computed}, i
		}
	}
	return token{kind: computed}, len(text)
}

var escapes = map[byte]string{'n': "\n", 't': "\t", 'r': "\r", 'b': "\b", 'f': "\f", 'v': "\v", '0': "\x00", '\n': ""}

// unescape is the text of a string literal.
func unescape(raw string) string {
	var text strings.Builder
	for {
		plain, rest, _ := strings.Cut(raw, `\`)
		text.WriteString(plain)
		if rest == "" {
			return text.String()
		}
		if r, after, ok := codePoint(rest); ok {
			if low, next, ok := codePoint(strings.TrimPrefix(after, `\`)); ok && utf16.IsSurrogate(r) {
				r, after = utf16.DecodeRune(r, low), next
			}
			text.WriteRune(r)
			raw = after
			continue
		}
		meant, special := escapes[rest[0]]
		if !special {
			meant = rest[:1]
		}
		text.WriteString(meant)
		raw = rest[1:]
	}
}

// codePoint reads what follows the backslash of \x41, \u0041 or \u{41}.
func codePoint(text string) (r rune, rest string, ok bool) {
	var digits string
	switch {
	case strings.HasPrefix(text, "u{"):
		digits, _, _ = strings.Cut(text[2:min(len(text), 12)], "}")
		rest = text[min(len(text), len(digits)+3):]
	case strings.HasPrefix(text, "u") && len(text) >= 5:
		digits, rest = text[1:5], text[5:]
	case strings.HasPrefix(text, "x") && len(text) >= 3:
		digits, rest = text[1:3], text[3:]
	default:
		return 0, "", false
	}
	n, err := strconv.ParseUint(digits, 16, 21)
	return rune(n), rest, err == nil
}
