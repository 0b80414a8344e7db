package pyregex

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/runenames"

	"github.com/hooktui/hooktui/internal/py"
)

const octal = "01234567"

// escape reads an escape outside a class.
func (p *parser) escape() *node {
	start := p.pos
	p.token()
	r := p.src[start+1]
	switch {
	case r == 'A':
		return anchor(`\A`)
	case r == 'Z':
		return anchor(`\z`)
	case r == 'b' || r == 'B':
		return &node{op: opBoundary, set: category('w', p.flags), negated: r == 'B'}
	case '1' <= r && r <= '9':
		if r <= '7' && len(p.run(octal, 2)) == 2 {
			p.pos = start + 2
			break // three octal digits are a character
		}
		p.pos = start + 1
		number, _ := strconv.Atoi(p.run(decimal, 2))
		if number > len(p.groups) {
			p.fail(start+1, "invalid group reference %d", number)
		}
		return p.backref(number, start)
	}
	if set := category(r, p.flags); set != nil {
		return char(set)
	}
	return literal(p.escapedChar(start), p.flags)
}

// escapedChar finishes an escape that stands for one character, of which the
// backslash, at start, and the next character have been consumed.
func (p *parser) escapedChar(start int) rune {
	r := p.src[start+1]
	if i := strings.IndexRune("abfnrtv", r); i >= 0 {
		return rune("\a\b\f\n\r\t\v"[i])
	}
	switch i := strings.IndexRune("xuU", r); {
	case i >= 0:
		digits := p.run(decimal+"abcdefABCDEF", 2<<i)
		if len(digits) < 2<<i {
			p.fail(start, "incomplete escape %s", p.since(start))
		}
		if n, _ := strconv.ParseInt(digits, 16, 64); n <= unicode.MaxRune {
			return rune(n)
		}
	case r == 'N':
		return p.namedChar(start)
	case '0' <= r && r <= '7':
		n, _ := strconv.ParseInt(string(r)+p.run(octal, 2), 8, 32)
		if n > 0o377 {
			p.fail(start, "octal escape value %s outside of range 0-0o377", p.since(start))
		}
		return rune(n)
	case !isASCIIAlnum(r):
		return r
	}
	p.fail(start, "bad escape %s", p.since(start))
	return 0
}

func isASCIIAlnum(r rune) bool {
	return '0' <= r && r <= '9' || 'A' <= r && r <= 'Z' || 'a' <= r && r <= 'z'
}

// namedChar reads the rest of \N{EM DASH}. It knows Unicode's listed names,
// but not their aliases, nor those made by rule for ideographs and syllables.
func (p *parser) namedChar(start int) rune {
	if !p.accept('{') {
		p.fail(p.pos, "missing {")
	}
	name := p.name("}", "character name")
	for r := range rune(0x30000) {
		if name[0] != '<' && strings.EqualFold(runenames.Name(r), name) {
			return r
		}
	}
	p.fail(start, "undefined character name %s", py.Repr(name))
	return 0
}

// class reads what follows "[". Python has no nested sets, subtraction or POSIX names.
func (p *parser) class() *node {
	open := p.pos - 1
	set := &charSet{negated: p.accept('^')}
	for first := true; first || !p.accept(']'); first = false {
		lo := p.member(open)
		if rest := p.src[p.pos:]; len(rest) > 0 && rest[0] == '-' && (len(rest) == 1 || rest[1] != ']') {
			p.pos++
			hi := p.member(open)
			if lo.set != nil || hi.set != nil || hi.char < lo.char {
				text := lo.token + "-" + hi.token
				p.fail(p.pos-py.Len(text), "bad character range %s", text)
			}
			set.add(lo.char, hi.char, p.flags)
		} else if lo.set != nil {
			set.addSet(lo.set)
		} else {
			set.add(lo.char, lo.char, p.flags)
		}
	}
	return char(set.tidy())
}

// A member of a class is a character or a category.
type member struct {
	token string
	char  rune
	set   *charSet
}

func (p *parser) member(open int) member {
	start := p.pos
	m := member{char: p.peek()}
	m.token = p.token()
	if m.token == "" {
		p.fail(open, "unterminated character set")
	}
	if m.char == '\\' {
		m.set = category(p.src[start+1], p.flags)
		if m.set == nil {
			m.char = p.escapedChar(start)
		}
	}
	return m
}
