package pyregex

import (
	"cmp"
	"slices"
	"unicode"
)

type charRange struct{ lo, hi rune }

// A charSet is a set of characters. The two large Unicode classes are kept by
// name, since hundreds of ranges would be slow to compile.
type charSet struct {
	ranges  []charRange
	alnum   bool // with all letters and numbers
	digits  bool // with all decimal digits
	negated bool
}

func literal(r rune, flags Flags) *node {
	set := &charSet{}
	set.add(r, r, flags)
	return char(set.tidy())
}

// category returns the set of \d, \s, \w or their capitals, or nil for another letter.
func category(letter rune, flags Flags) *charSet {
	var set charSet
	switch ascii := flags&ASCII != 0; letter {
	case 'd', 'D':
		set = charSet{ranges: []charRange{{'0', '9'}}, digits: !ascii}
	case 'w', 'W':
		set = charSet{ranges: []charRange{{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}, alnum: !ascii}
	case 's', 'S':
		set.ranges = []charRange{{'\t', '\r'}, {' ', ' '}}
		if !ascii {
			set.ranges = append(set.ranges, charRange{0x1c, 0x1f})
			set.addTable(unicode.White_Space)
		}
	default:
		return nil
	}
	set.negated = letter < 'a'
	return set.tidy()
}

// oddCases lists the characters that Python takes for each other and
// [unicode.SimpleFold] does not, or that [unicode.CaseRanges] lacks.
var oddCases = [...]string{"iI\u0130\u0131", "\u00df\u1e9e", "\u0390\u1fd3", "\u03b0\u1fe3", "\ufb05\ufb06"}

// add adds a range and, when case is ignored, the other cases of its members.
func (s *charSet) add(lo, hi rune, flags Flags) {
	s.ranges = append(s.ranges, charRange{lo, hi})
	if flags&IgnoreCase == 0 {
		return
	}
	limit := unicode.MaxRune
	if flags&ASCII != 0 {
		limit = unicode.MaxASCII
	}
	addCase := func(of, other rune) {
		if lo <= of && of <= hi && (other < lo || hi < other) && max(of, other) <= limit {
			s.ranges = append(s.ranges, charRange{other, other})
		}
	}
	for _, cased := range unicode.CaseRanges {
		if rune(cased.Lo) > hi {
			break
		}
		for r := max(lo, rune(cased.Lo)); r <= min(hi, rune(cased.Hi)); r++ {
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				addCase(r, other)
			}
		}
	}
	for _, cases := range oddCases {
		for _, r := range cases {
			for _, other := range cases {
				addCase(r, other)
			}
		}
	}
}

func (s *charSet) addTable(table *unicode.RangeTable) {
	add := func(lo, hi, stride rune) {
		for ; stride > 1 && lo < hi; lo += stride {
			s.ranges = append(s.ranges, charRange{lo, lo})
		}
		s.ranges = append(s.ranges, charRange{lo, hi})
	}
	for _, r := range table.R16 {
		add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
	}
	for _, r := range table.R32 {
		add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
	}
}

// addSet adds the members of other, which it may change.
func (s *charSet) addSet(other *charSet) {
	if !other.negated {
		s.ranges = append(s.ranges, other.ranges...)
		s.alnum, s.digits = s.alnum || other.alnum, s.digits || other.digits
		return
	}
	if other.alnum {
		other.addTable(unicode.L)
		other.addTable(unicode.N)
	}
	if other.digits {
		other.addTable(unicode.Nd)
	}
	next := rune(0)
	for _, r := range other.tidy().ranges {
		s.ranges = append(s.ranges, charRange{next, r.lo - 1})
		next = r.hi + 1
	}
	s.ranges = append(s.ranges, charRange{next, unicode.MaxRune})
}

// tidy sorts the ranges and merges those that touch.
func (s *charSet) tidy() *charSet {
	slices.SortFunc(s.ranges, func(a, b charRange) int { return cmp.Compare(a.lo, b.lo) })
	merged := s.ranges[:0]
	for _, r := range s.ranges {
		if last := len(merged) - 1; last >= 0 && r.lo <= merged[last].hi+1 {
			merged[last].hi = max(merged[last].hi, r.hi)
		} else {
			merged = append(merged, r)
		}
	}
	s.ranges = merged
	return s
}

// plain reports whether the set is just its ranges.
func (s *charSet) plain() bool { return !s.negated && !s.alnum && !s.digits }

// single returns the set's member, if it has only one.
func (s *charSet) single() (rune, bool) {
	if s.plain() && len(s.ranges) == 1 && s.ranges[0].lo == s.ranges[0].hi {
		return s.ranges[0].lo, true
	}
	return 0, false
}
