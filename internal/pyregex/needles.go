package pyregex

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// needles holds literals of which every match contains at least one. Most
// searches find nothing, and looking for these first is far faster than
// decoding the text for the engine. With no needles, any text may match.
type needles []needle

type needle struct {
	text   string
	folded bool // text is in lower case, and stands for any case of its ASCII letters
}

// maxNeedle keeps the cost of a search for a needle linear.
const maxNeedle = 32

func required(n *node) needles {
	switch n.op {
	case opChar:
		return requiredOfSequence([]*node{n})
	case opSequence:
		return requiredOfSequence(n.subs)
	case opGroup:
		return required(n.subs[0])
	case opRepeat:
		if n.count.min > 0 {
			return required(n.subs[0])
		}
	case opChoice:
		var all needles
		for _, branch := range n.subs {
			some := required(branch)
			if some == nil {
				return nil
			}
			all = append(all, some...)
		}
		return all
	}
	return nil
}

func requiredOfSequence(items []*node) needles {
	var best needles
	consider := func(some needles) {
		if some.shortest() > best.shortest() {
			best = some
		}
	}
	var run needle
	for _, item := range items {
		if next, ok := needleOf(item); !ok {
			run = needle{}
			if item.op != opChar {
				consider(required(item))
			}
		} else if len(run.text) < maxNeedle {
			run = needle{run.text + next.text, run.folded || next.folded}
			consider(needles{run})
		}
	}
	for i, n := range best {
		if n.folded {
			best[i].text = lowerASCII(n.text)
		}
	}
	return best
}

// needleOf recognises one character, or one ASCII letter in all its cases.
func needleOf(n *node) (needle, bool) {
	if n.op != opChar || !n.set.plain() {
		return needle{}, false
	}
	if r, ok := n.set.single(); ok {
		return needle{text: string(r)}, utf8.ValidRune(r) && r != utf8.RuneError
	}
	first := n.set.ranges[0].lo
	if 'A' <= first && first <= 'Z' && slices.Equal(n.set.ranges, literal(first, IgnoreCase).set.ranges) {
		return needle{text: string(first), folded: true}, true
	}
	return needle{}, false
}

func (ns needles) shortest() int {
	if len(ns) == 0 {
		return 0
	}
	return len(slices.MinFunc(ns, func(a, b needle) int { return len(a.text) - len(b.text) }).text)
}

// in reports whether s may hold a needle. It is false only if s has none.
func (ns needles) in(s string) bool {
	folded := false
	for _, n := range ns {
		if n.in(s) {
			return true
		}
		folded = folded || n.folded
	}
	// Beyond ASCII, these four are cases of i, k and s.
	return len(ns) == 0 || folded && slices.ContainsFunc([]string{"\u0130", "\u0131", "\u212a", "\u017f"},
		func(odd string) bool { return strings.Contains(s, odd) })
}

// in scans for the byte that is likely to be rarest, in each of its cases.
func (n needle) in(s string) bool {
	const commonest = " etaoinsrlcdpumhfgbywv"
	rarity := func(c byte) uint { return uint(strings.IndexByte(commonest, c)) }
	at := 0
	for i := range len(n.text) {
		if rarity(n.text[i]) > rarity(n.text[at]) {
			at = i
		}
	}
	cases, hasPrefix := []byte{n.text[at]}, strings.HasPrefix
	if n.folded {
		hasPrefix = hasFoldedPrefix
		if c := n.text[at]; 'a' <= c && c <= 'z' {
			cases = []byte{c, c - 'a' + 'A'}
		}
	}
	for _, c := range cases {
		for rest := s; len(rest) >= len(n.text); rest = rest[1:] {
			i := strings.IndexByte(rest[at:], c)
			if i < 0 {
				break
			}
			rest = rest[i:]
			if hasPrefix(rest, n.text) {
				return true
			}
		}
	}
	return false
}

func hasFoldedPrefix(s, lower string) bool {
	for i := range len(lower) {
		if i == len(s) || lowerByte(s[i]) != lower[i] {
			return false
		}
	}
	return true
}

func lowerASCII(s string) string {
	b := []byte(s)
	for i, c := range b {
		b[i] = lowerByte(c)
	}
	return string(b)
}

func lowerByte(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c - 'A' + 'a'
	}
	return c
}
