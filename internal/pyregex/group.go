package pyregex

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/hooktui/hooktui/internal/py"
)

// parenthesis reads what follows "(". It returns nil for a comment, and for
// global flags, which are allowed only if it comes first in the pattern.
func (p *parser) parenthesis(first bool) *node {
	open := p.pos - 1
	p.depth++
	if p.depth > maxNesting {
		p.fail(open, "too many nested groups")
	}
	defer func() { p.depth-- }()
	switch {
	case !p.accept('?'):
		return p.capture(open)
	case p.accept(':'):
		return group("(?:", p.body(open))
	case p.accept('>'):
		return group("(?>", p.body(open))
	case p.run("=!", 1) != "":
		return &node{op: opLook, text: p.since(open), subs: []*node{p.body(open)}}
	case p.accept('('):
		return p.condition(open)
	case p.accept('#'):
		if !p.skipPast(")") {
			p.fail(open, "missing ), unterminated comment")
		}
		return nil
	case strings.ContainsRune(flagLetters+"-", p.peek()):
		return p.flagged(open, first)
	case p.accept('<'):
		if p.run("=!", 1) != "" {
			return p.lookBehind(open)
		}
	case p.accept('P'):
		if p.accept('<') {
			return p.namedCapture(open)
		}
		start := p.pos + 1
		if p.accept('=') {
			return p.backref(p.groupNamed(p.name(")", "group name"), start), start)
		}
	}
	if p.token() == "" {
		p.fail(p.pos, "unexpected end of pattern")
	}
	p.fail(open+1, "unknown extension %s", p.since(open+1))
	return nil
}

func (p *parser) body(open int) *node {
	body := p.alternatives()
	p.close(open)
	return body
}

func (p *parser) close(open int) {
	if !p.accept(')') {
		p.fail(open, "missing ), unterminated subpattern")
	}
}

// capture makes a numbered group of a named one too, as .NET would number those last.
func (p *parser) capture(open int) *node {
	i := len(p.groups)
	p.groups = append(p.groups, nil)
	n := group("(", p.body(open))
	p.groups[i] = n
	return n
}

func (p *parser) namedCapture(open int) *node {
	start := p.pos
	name := p.name(">", "group name")
	p.checkName(name, start)
	if was, taken := p.names[name]; taken {
		p.fail(start, "redefinition of group name %s as group %d; was group %d", py.Repr(name), len(p.groups)+1, was)
	}
	p.names[name] = len(p.groups) + 1
	return p.capture(open)
}

func (p *parser) checkName(name string, pos int) {
	for i, r := range name {
		starts := r == '_' || unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start)
		continues := unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Pc, unicode.Other_ID_Continue)
		if !starts && (i == 0 || !continues) {
			p.fail(pos, "bad character in group name %s", py.Repr(name))
		}
	}
}

func (p *parser) groupNamed(name string, pos int) int {
	p.checkName(name, pos)
	number, ok := p.names[name]
	if !ok {
		p.fail(pos, "unknown group name %s", py.Repr(name))
	}
	return number
}

func (p *parser) backref(number, pos int) *node {
	target := p.groups[number-1]
	if target == nil {
		p.fail(pos, "cannot refer to an open group")
	}
	p.checkBehind(number)
	mode := ""
	if p.flags&IgnoreCase != 0 {
		mode = "i"
	}
	return &node{op: opBackref, text: fmt.Sprintf(`(?%s:\%d)`, mode, number), width: target.width}
}

// checkBehind refuses, in a look-behind, a reference to a group that did not close before it.
func (p *parser) checkBehind(number int) {
	switch {
	case p.behind == 0:
	case number > len(p.groups) || p.groups[number-1] == nil:
		p.fail(p.pos, "cannot refer to an open group")
	case number >= p.behind:
		p.fail(p.pos, "cannot refer to group defined in the same lookbehind subpattern")
	}
}

func (p *parser) lookBehind(open int) *node {
	text, outer, groups := p.since(open), p.behind, len(p.groups)
	if outer == 0 {
		p.behind = groups + 1
	}
	body := p.body(open)
	p.behind = outer
	if body.width.min != body.width.max && p.late == nil {
		p.late = &Error{Msg: "look-behind requires fixed-width pattern", Pos: -1}
	}
	if len(p.groups) > groups {
		// .NET matches a look-behind backwards, and would capture other text.
		// So step back first, and look ahead from there.
		ahead := &node{op: opLook, text: "(?=", subs: []*node{body}}
		back := &node{op: opRepeat, subs: []*node{char(&charSet{negated: true})}, count: body.width}
		body = sequence([]*node{ahead, back})
	}
	return &node{op: opLook, text: text, subs: []*node{body}}
}

func (p *parser) condition(open int) *node {
	start := p.pos
	name := p.name(")", "group name")
	number, _ := strconv.Atoi(name)
	if strings.Trim(name, decimal) != "" {
		number = p.groupNamed(name, start)
	} else if number == 0 {
		p.fail(start, "bad group number")
	}
	p.conditions = append(p.conditions, [2]int{number, start})
	p.checkBehind(number)
	yes, no := p.branch(false), sequence(nil)
	if p.accept('|') {
		no = p.branch(false)
		if p.peek() == '|' {
			p.fail(p.pos, "conditional backref with more than two branches")
		}
	}
	p.close(open)
	return &node{
		op: opCondition, text: fmt.Sprintf("(?(%d)", number), subs: []*node{yes, no}, width: yes.width.or(no.width),
	}
}

const (
	flagLetters = "iLmsuxa"
	typeFlags   = ASCII | Unicode | locale
)

var flagValues = [...]Flags{IgnoreCase, locale, Multiline, DotAll, Unicode, Verbose, ASCII}

// flagged reads the rest of (?i) or (?i-s:…).
func (p *parser) flagged(open int, first bool) *node {
	var on, off Flags
	for flag := p.flag(); flag != 0; flag = p.flag() {
		on |= flag
		if flag == locale {
			p.fail(p.pos, "bad inline flags: cannot use 'L' flag with a str pattern")
		} else if on&typeFlags == ASCII|Unicode {
			p.fail(p.pos, "bad inline flags: flags 'a', 'u' and 'L' are incompatible")
		}
	}
	switch {
	case p.accept(')'):
		if !first {
			p.fail(open, "global flags not at the start of the expression")
		}
		p.flags |= on
		return nil
	case p.accept('-'):
		for flag := p.flag(); flag != 0; flag = p.flag() {
			off |= flag
			if flag&typeFlags != 0 {
				p.fail(p.pos, "bad inline flags: cannot turn off flags 'a', 'u' and 'L'")
			}
		}
		if off == 0 {
			p.badFlag("missing flag")
		} else if !p.accept(':') {
			p.badFlag("missing :")
		}
	case !p.accept(':'):
		p.badFlag("missing -, : or )")
	}
	if on&off != 0 {
		p.fail(p.pos-1, "bad inline flags: flag turned on and off")
	}
	if on&typeFlags != 0 {
		off |= typeFlags
	}
	outer := p.flags
	p.flags = outer&^off | on
	body := p.body(open)
	p.flags = outer
	return group("(?:", body)
}

// flag consumes the letter of a flag, if there is one.
func (p *parser) flag() Flags {
	if letter := p.run(flagLetters, 1); letter != "" {
		return flagValues[strings.Index(flagLetters, letter)]
	}
	return 0
}

func (p *parser) badFlag(expected string) {
	if unicode.IsLetter(p.peek()) {
		expected = "unknown flag"
	}
	p.fail(p.pos, "%s", expected)
}
