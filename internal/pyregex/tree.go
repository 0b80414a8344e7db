package pyregex

import "math"

type op uint8

const (
	opChar      op = iota // one character of set
	opAnchor              // text is its translation
	opBoundary            // \b, or \B if negated; set is the word characters
	opSequence            // of subs
	opChoice              // of subs
	opGroup               // around subs[0]; text opens it
	opLook                // around subs[0]; text opens it
	opRepeat              // subs[0], count times; text is "", "?" (lazy) or "+" (possessive)
	opBackref             // text is its translation
	opCondition           // subs[0] if a group took part, else subs[1]; text opens it
)

// A node is a part of a parsed pattern.
type node struct {
	op      op
	text    string
	negated bool
	set     *charSet
	subs    []*node
	count   bounds
	width   bounds // in characters
}

// unbounded is no limit on a count or a width. It is Python's MAXREPEAT.
const unbounded = math.MaxUint32

type bounds struct{ min, max int64 }

func (b bounds) plus(c bounds) bounds {
	return bounds{min(b.min+c.min, unbounded), min(b.max+c.max, unbounded)}
}

func (b bounds) or(c bounds) bounds { return bounds{min(b.min, c.min), max(b.max, c.max)} }

func (b bounds) times(c bounds) bounds {
	product := func(x, y int64) int64 { return int64(min(uint64(x)*uint64(y), unbounded)) }
	return bounds{product(b.min, c.min), product(b.max, c.max)}
}

func char(set *charSet) *node { return &node{op: opChar, set: set, width: bounds{1, 1}} }

func anchor(translation string) *node { return &node{op: opAnchor, text: translation} }

func group(open string, body *node) *node {
	return &node{op: opGroup, text: open, subs: []*node{body}, width: body.width}
}

func sequence(items []*node) *node {
	n := &node{op: opSequence, subs: items}
	for _, item := range items {
		n.width = n.width.plus(item.width)
	}
	return n
}

func choice(branches []*node) *node {
	if len(branches) == 1 {
		return branches[0]
	}
	n := &node{op: opChoice, subs: branches, width: branches[0].width}
	for _, branch := range branches {
		n.width = n.width.or(branch.width)
	}
	return n
}
