package expr

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/syntax"
)

// A reader parses Starlark extended with f-strings and with reserved words as
// field names. It goes through the tokens and overwrites those two with plain
// Starlark of the same length, so that the parser's positions stay true. What
// they stood for is kept by position, for the rewriter to put back.
type reader struct {
	src      string
	at       int
	fstrings map[place]syntax.Expr
	names    map[place]string
}

type place struct{ line, col int32 }

func placeOf(pos syntax.Position) place { return place{pos.Line, pos.Col} }

func newReader(src string) *reader {
	return &reader{src: src, fstrings: map[place]syntax.Expr{}, names: map[place]string{}}
}

func (r *reader) position(offset int) syntax.Position {
	before, file := r.src[:offset], ""
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return syntax.MakePosition(&file, int32(strings.Count(before, "\n")+1), int32(utf8.RuneCountInString(line)+1))
}

func (r *reader) errorf(offset int, format string, args ...any) error {
	return syntax.Error{Pos: r.position(offset), Msg: fmt.Sprintf(format, args...)}
}

type tokenKind int

const (
	noToken tokenKind = iota
	symbolToken
	keywordToken
	nameToken
	numberToken
	stringToken
)

type token struct {
	kind  tokenKind
	text  string
	start int
}

func (t token) endsOperand() bool { return t.kind >= nameToken || t.closes() }
func (t token) opens() bool       { return t.text == "(" || t.text == "[" || t.text == "{" }
func (t token) closes() bool      { return t.text == ")" || t.text == "]" || t.text == "}" }

func reserved(word string) bool {
	switch word {
	case "and", "as", "async", "await", "break", "class", "continue", "def", "del", "elif", "else", "except",
		"finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "load", "nonlocal", "not",
		"or", "pass", "raise", "return", "try", "while", "with", "yield":
		return true
	}
	return false
}

// A bracket is one that is still open.
type bracket struct {
	token
	colon bool // a colon stands directly inside it
}

// expression reads to the end of the source or, in a field of an f-string, up
// to the character that ends the field's expression.
func (r *reader) expression(inField bool) (syntax.Expr, error) {
	start := r.at
	// The parentheses let an expression be indented and span lines.
	plain := bytes.NewBufferString("(")
	var open []bracket
	var prev token
	for {
		from := r.at
		r.skipSpace()
		plain.WriteString(r.src[from:r.at])
		if r.at == len(r.src) || inField && len(open) == 0 && r.atFieldEnd() {
			break
		}
		tok, masked, err := r.token(prev, inField)
		if err != nil {
			return nil, err
		}
		if hint := pythonOnly(prev, tok, open); hint != "" {
			return nil, r.errorf(tok.start, "%s", hint)
		}
		switch last := len(open) - 1; {
		case tok.opens():
			open = append(open, bracket{token: tok})
		case tok.closes() && last < 0:
			return nil, r.errorf(tok.start, "%s closes nothing", tok.text)
		case tok.closes():
			open = open[:last]
		case tok.text == ":" && last >= 0:
			open[last].colon = true
		}
		plain.WriteString(masked)
		prev = tok
	}
	switch {
	case len(open) > 0:
		return nil, r.errorf(open[len(open)-1].start, "%s is never closed", open[len(open)-1].text)
	case prev.kind == noToken:
		return nil, r.errorf(start, "an expression is missing")
	case !prev.endsOperand() && prev.text != ",":
		return nil, r.errorf(prev.start, "the expression ends too early, after %s", prev.text)
	}
	plain.WriteString("\n)")
	pos := r.position(start)
	portion := syntax.FilePortion{Content: plain.Bytes(), FirstLine: pos.Line, FirstCol: pos.Col - 1}
	tree, err := (&syntax.FileOptions{}).ParseExpr("", portion, 0)
	if fault, ok := err.(syntax.Error); ok && fault.Pos.Line > r.position(r.at).Line {
		fault.Pos = r.position(r.at)
		err = fault
	}
	return tree, err
}

func (r *reader) skipSpace() {
	for r.at < len(r.src) {
		switch rest := r.src[r.at:]; {
		case rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\n':
			r.at++
		case strings.HasPrefix(rest, "\\\n"):
			r.at += 2
		case rest[0] == '#':
			comment, _, _ := strings.Cut(rest, "\n")
			r.at += len(comment)
		default:
			return
		}
	}
}

// token reads one token, and returns with it the text that the parser gets.
func (r *reader) token(prev token, inField bool) (tok token, masked string, err error) {
	tok = token{kind: symbolToken, start: r.at}
	rest := r.src[r.at:]
	word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isWordRune))]
	prefix := strings.ToLower(word)
	quoted := len(word) < len(rest) && (rest[len(word)] == '"' || rest[len(word)] == '\'')
	switch {
	case quoted && (prefix == "f" || prefix == "rf" || prefix == "fr"):
		if inField {
			return tok, "", r.errorf(r.at, "an f-string inside an f-string is not supported; join them with +")
		}
		r.at += len(word)
		r.fstrings[placeOf(r.position(tok.start))], err = r.fstring(len(word) == 2)
		if err != nil {
			return tok, "", err
		}
		tok.kind, tok.text = stringToken, r.src[tok.start:r.at]
		return tok, `""` + strings.Map(blank, tok.text[2:]), nil
	case quoted && slices.Contains([]string{"", "r", "b", "rb"}, word):
		r.at += len(word)
		tok.kind, err = stringToken, r.skipString(inField)
	case isDigit(rest[0]) || len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]):
		tok.kind = numberToken
		r.at += numberLen(rest)
	case word != "":
		tok.kind = nameToken
		r.at += len(word)
		if reserved(word) && prev.text == "." {
			r.names[placeOf(r.position(tok.start))] = word
			tok.text = word
			return tok, "_" + word[1:], nil
		} else if reserved(word) {
			tok.kind = keywordToken
		}
	case len(rest) > 1 && slices.Contains([]string{"**", ":=", "==", "!=", "<=", ">=", "&&", "||"}, rest[:2]):
		r.at += 2
	default:
		_, size := utf8.DecodeRuneInString(rest)
		r.at += size
	}
	tok.text = r.src[tok.start:r.at]
	return tok, tok.text, err
}

func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isWordRune(c rune) bool { return c == '_' || unicode.IsLetter(c) || '0' <= c && c <= '9' }

func blank(c rune) rune {
	if c == '\n' {
		return c
	}
	return ' '
}

// numberLen measures the number that s starts with. The parser judges its form.
func numberLen(s string) int {
	digits := "0123456789_."
	if len(s) > 1 && s[0] == '0' && strings.Contains("xXoObB", s[1:2]) {
		return len(s) - len(strings.TrimLeft(s[2:], "0123456789_abcdefABCDEF"))
	}
	rest := strings.TrimLeft(s, digits)
	if len(rest) > 1 && (rest[0] == 'e' || rest[0] == 'E') && (isDigit(rest[1]) || rest[1] == '+' || rest[1] == '-') {
		rest = strings.TrimLeft(rest[2:], "0123456789_")
	}
	return len(s) - len(rest)
}

// openQuote reads the one or three quotes that open a string.
func (r *reader) openQuote() string {
	quote := r.src[r.at : r.at+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(r.src[r.at:], triple) {
		quote = triple
	}
	r.at += len(quote)
	return quote
}

// accept reads text if it comes next.
func (r *reader) accept(text string) bool {
	found := strings.HasPrefix(r.src[r.at:], text)
	if found {
		r.at += len(text)
	}
	return found
}

// runsOut reports whether a string opened with quote cannot go on.
func (r *reader) runsOut(quote string) bool {
	return r.at >= len(r.src) || len(quote) == 1 && r.src[r.at] == '\n'
}

func (r *reader) skipString(inField bool) error {
	start := r.at
	for quote := r.openQuote(); !r.runsOut(quote); r.at++ {
		if r.accept(quote) {
			return nil
		}
		if r.src[r.at] == '\\' && r.at+1 < len(r.src) {
			r.at++
		}
	}
	if inField {
		return r.errorf(start, unclosedField)
	}
	return r.errorf(start, "the string is never closed")
}
