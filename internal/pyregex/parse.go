package pyregex

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	whitespace = " \t\n\r\v\f"
	decimal    = "0123456789"
	maxNesting = 490 // about where Python runs out of stack
	eof        = -1
)

// A parser reads a pattern. It panics with an *Error, which parse recovers.
type parser struct {
	src   []rune
	pos   int
	flags Flags // in force at pos
	depth int

	groups     []*node // from group 1 on; nil while one is open
	names      map[string]int
	conditions [][2]int // the group that each one tests, and its position
	behind     int      // the first group of the outermost open look-behind, or 0
	late       *Error   // what Python finds only once the pattern has parsed
}

func parse(pattern string, flags Flags) (tree *node, groups int, err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *Error:
			err = fault
		default:
			panic(fault)
		}
	}()
	p := &parser{src: []rune(pattern), flags: flags, names: map[string]int{}}
	tree = p.alternatives()
	switch {
	case p.flags&locale != 0:
		p.fail(-1, "cannot use LOCALE flag with a str pattern")
	case p.flags&ASCII != 0 && p.flags&Unicode != 0:
		p.fail(-1, "ASCII and UNICODE flags are incompatible")
	case p.peek() != eof:
		p.fail(p.pos, "unbalanced parenthesis")
	}
	for _, c := range p.conditions {
		if c[0] > len(p.groups) {
			p.fail(c[1], "invalid group reference %d", c[0])
		}
	}
	if p.late != nil {
		return nil, 0, p.late
	}
	return tree, len(p.groups), nil
}

func (p *parser) fail(pos int, format string, args ...any) {
	panic(&Error{Msg: fmt.Sprintf(format, args...), Pos: pos})
}

func (p *parser) peek() rune {
	if p.pos == len(p.src) {
		return eof
	}
	return p.src[p.pos]
}

func (p *parser) accept(r rune) bool {
	if p.peek() != r {
		return false
	}
	p.pos++
	return true
}

// token consumes a character, or a backslash and a character. It is "" at the end.
func (p *parser) token() string {
	start := p.pos
	if p.accept('\\') && p.peek() == eof {
		p.fail(start, "bad escape (end of pattern)")
	}
	p.pos = min(p.pos+1, len(p.src))
	return p.since(start)
}

func (p *parser) since(start int) string { return string(p.src[start:p.pos]) }

// run consumes up to limit characters of chars.
func (p *parser) run(chars string, limit int) string {
	start := p.pos
	for p.pos-start < limit && strings.ContainsRune(chars, p.peek()) {
		p.pos++
	}
	return p.since(start)
}

// skipPast consumes tokens through the first that is end, and reports whether there was one.
func (p *parser) skipPast(end string) bool {
	for p.peek() != eof {
		if p.token() == end {
			return true
		}
	}
	return false
}

// name consumes a name and the character that ends it.
func (p *parser) name(end, what string) string {
	start := p.pos
	closed := p.skipPast(end)
	if text := p.since(start); text == "" || text == end {
		p.fail(start, "missing %s", what)
	}
	if !closed {
		p.fail(start, "missing %s, unterminated name", end)
	}
	return string(p.src[start : p.pos-1])
}

func (p *parser) alternatives() *node {
	branches := []*node{p.branch(p.depth == 0)}
	for p.accept('|') {
		branches = append(branches, p.branch(false))
	}
	return choice(branches)
}

// branch reads up to "|", ")" or the end. Only the first may begin with global flags.
func (p *parser) branch(first bool) *node {
	var items []*node
	for !slices.Contains([]rune{'|', ')', eof}, p.peek()) {
		start := p.pos
		if p.flags&Verbose != 0 {
			if p.run(whitespace, len(p.src)) != "" {
				continue
			}
			if p.accept('#') {
				p.skipPast("\n")
				continue
			}
		}
		if count, ok := p.quantifier(); ok {
			if len(items) == 0 {
				p.fail(start, "nothing to repeat")
			}
			items[len(items)-1] = p.repeat(items[len(items)-1], count, start)
		} else if item := p.atom(first && len(items) == 0); item != nil {
			items = append(items, item)
		}
	}
	return sequence(items)
}

// atom returns nil for a comment or global flags.
func (p *parser) atom(first bool) *node {
	r := p.peek()
	if r == '\\' {
		return p.escape()
	}
	p.pos++
	switch multiline := p.flags&Multiline != 0; {
	case r == '(':
		return p.parenthesis(first)
	case r == '[':
		return p.class()
	case r == '.' && p.flags&DotAll != 0:
		return char(&charSet{negated: true})
	case r == '.':
		return char(&charSet{negated: true, ranges: []charRange{{'\n', '\n'}}})
	case r == '^' && multiline:
		return anchor(`(?m:^)`)
	case r == '^':
		return anchor(`\A`)
	case r == '$' && multiline:
		return anchor(`(?m:$)`)
	case r == '$':
		return anchor(`\Z`) // in .NET, the end or just before a final newline
	}
	return literal(r, p.flags)
}

// quantifier consumes a "*", "+", "?" or "{m,n}", if one is next. A "{" that starts no count, as in "a{x", is a
// literal.
func (p *parser) quantifier() (bounds, bool) {
	start := p.pos
	switch {
	case p.accept('*'):
		return bounds{0, unbounded}, true
	case p.accept('+'):
		return bounds{1, unbounded}, true
	case p.accept('?'):
		return bounds{0, 1}, true
	case p.accept('{') && p.peek() != '}':
		least := p.run(decimal, len(p.src))
		most := least
		if p.accept(',') {
			most = p.run(decimal, len(p.src))
		}
		if p.accept('}') {
			count := bounds{p.count(least, 0), p.count(most, unbounded)}
			if count.min > count.max {
				p.fail(start+1, "min repeat greater than max repeat")
			}
			return count, true
		}
	}
	p.pos = start
	return bounds{}, false
}

func (p *parser) count(digits string, otherwise int64) int64 {
	if digits == "" {
		return otherwise
	}
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil || n >= unbounded {
		p.fail(-1, "the repetition number is too large")
	}
	return n
}

func (p *parser) repeat(item *node, count bounds, start int) *node {
	switch item.op {
	case opAnchor, opBoundary:
		p.fail(start, "nothing to repeat")
	case opRepeat:
		p.fail(start, "multiple repeat")
	}
	return &node{op: opRepeat, subs: []*node{item}, count: count, text: p.run("?+", 1), width: item.width.times(count)}
}
