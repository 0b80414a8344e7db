package pyregex

import (
	"fmt"
	"math"
	"strings"
)

// translate writes a tree in regexp2's syntax, to be compiled with no options.
func translate(tree *node) string {
	var w writer
	w.enclose("(?:", tree)
	return w.String()
}

type writer struct{ strings.Builder }

func (w *writer) enclose(open string, n *node) {
	w.WriteString(open)
	w.node(n)
	w.WriteByte(')')
}

func (w *writer) node(n *node) {
	switch n.op {
	case opChar:
		w.set(n.set)
	case opAnchor, opBackref:
		w.WriteString(n.text)
	case opBoundary:
		w.boundary(n, nil, nil)
	case opSequence:
		for i, sub := range n.subs {
			if sub.op == opBoundary {
				w.boundary(sub, n.subs[:i], n.subs[i+1:])
			} else {
				w.node(sub)
			}
		}
	case opChoice:
		w.branches(n.subs)
	case opGroup, opLook:
		w.enclose(n.text, n.subs[0])
	case opCondition:
		w.WriteString(n.text)
		w.branches(n.subs)
		w.WriteByte(')')
	case opRepeat:
		w.repeat(n)
	}
}

func (w *writer) branches(branches []*node) {
	for i, branch := range branches {
		if i > 0 {
			w.WriteByte('|')
		}
		w.node(branch)
	}
}

func (w *writer) repeat(n *node) {
	if n.text == "+" {
		w.enclose("(?>(?>", n.subs[0]) // Python never goes back into a finished turn either
	} else {
		w.enclose("(?:", n.subs[0])
	}
	const most = math.MaxInt32 - 1
	fmt.Fprintf(w, "{%d,", min(n.count.min, most))
	if n.count.max <= most {
		fmt.Fprint(w, n.count.max)
	}
	w.WriteByte('}')
	if n.text == "+" {
		w.WriteByte(')')
	} else {
		w.WriteString(n.text)
	}
}

// boundary spells out \b or \B, since .NET's word characters include marks and
// connectors and lack some numbers. Next to a letter only one side is in doubt.
func (w *writer) boundary(n *node, before, after []*node) {
	var form string
	switch {
	case n.negated: // which Python does not find in an empty text
		form = `(?:(?<=W)(?=W)|(?<!W)(?!W)(?!\A\z))`
	case len(after) > 0 && isWordChar(after[0]):
		form = `(?<!W)`
	case len(before) > 0 && isWordChar(before[len(before)-1]):
		form = `(?!W)`
	default:
		form = `(?:(?<=W)(?!W)|(?<!W)(?=W))`
	}
	var word writer
	word.set(n.set)
	w.WriteString(strings.ReplaceAll(form, "W", word.String()))
}

// isWordChar reports whether n surely matches an ASCII letter or digit.
func isWordChar(n *node) bool {
	if n.op != opChar || !n.set.plain() {
		return false
	}
	for _, r := range n.set.ranges {
		if r.lo != r.hi || !isASCIIAlnum(r.lo) {
			return false
		}
	}
	return true
}

func (w *writer) set(s *charSet) {
	if r, ok := s.single(); ok {
		w.char(r)
		return
	}
	if len(s.ranges) == 0 {
		w.WriteString(`(?s:.)`)
		return
	}
	w.WriteByte('[')
	if s.negated {
		w.WriteByte('^')
	}
	for _, r := range s.ranges {
		w.char(r.lo)
		if r.hi > r.lo {
			w.WriteByte('-')
			w.char(r.hi)
		}
	}
	if s.alnum {
		w.WriteString(`\p{L}\p{N}`)
	} else if s.digits {
		w.WriteString(`\p{Nd}`)
	}
	w.WriteByte(']')
}

func (w *writer) char(r rune) {
	if isASCIIAlnum(r) {
		w.WriteRune(r)
	} else {
		fmt.Fprintf(w, `\x{%x}`, r)
	}
}
