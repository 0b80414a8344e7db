package py

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Glob is a compiled glob. It is safe for concurrent use.
type Glob struct {
	source string
	runs   []run // what stands between the stars
}

// A run matches a fixed number of characters.
type run struct {
	classes []class
	literal string // its text, if it has no "?" and no class
}

// CompileGlob compiles a glob. Every string is a valid one.
func CompileGlob(glob string) *Glob {
	g := &Glob{source: glob}
	var current run
	plain := true
	endRun := func() {
		if !plain {
			current.literal = ""
		}
		g.runs = append(g.runs, current)
		current, plain = run{}, true
	}
	runes := []rune(glob)
	start, unclosed := 0, false
	for i := 0; i <= len(runes); i++ {
		if i == len(runes) || runes[i] == '*' {
			current.literal = string(runes[start:i])
			endRun()
			start = i + 1
			continue
		}
		c := class{ranges: [][2]rune{{runes[i], runes[i]}}}
		switch {
		case runes[i] == '?':
			c, plain = class{negated: true}, false
		case runes[i] == '[' && !unclosed:
			n := classLength(runes[i+1:])
			unclosed = n < 0
			if !unclosed {
				c, plain = parseClass(runes[i+1:i+1+n]), false
				i += n + 1
			}
		case runes[i] == utf8.RuneError:
			plain = false // stands for an invalid byte too
		}
		current.classes = append(current.classes, c)
	}
	return g
}

// String returns the glob as it was written.
func (g *Glob) String() string { return g.source }

// Match reports whether all of s matches. It never backtracks over a star, so
// its time is linear in the length of s.
func (g *Glob) Match(s string) bool {
	s, ok := g.runs[0].cutPrefix(s)
	last := len(g.runs) - 1
	if !ok || last == 0 {
		return ok && s == ""
	}
	tail := Tail(s, len(g.runs[last].classes))
	if _, ok := g.runs[last].cutPrefix(tail); !ok {
		return false
	}
	s = s[:len(s)-len(tail)]
	for _, r := range g.runs[1:last] {
		if s, ok = r.cutThrough(s); !ok {
			return false
		}
	}
	return true
}

// MatchPath reports whether the whole path matches, or its basename does.
func (g *Glob) MatchPath(p string) bool { return g.Match(p) || g.Match(Base(p)) }

// Under reports whether path starts with prefix, or has it after a slash.
func Under(path, prefix string) bool {
	return strings.HasPrefix(path, prefix) || strings.Contains(path, "/"+prefix)
}

func (r run) cutPrefix(s string) (rest string, ok bool) {
	if r.literal != "" {
		return strings.CutPrefix(s, r.literal)
	}
	for _, c := range r.classes {
		ch, size := utf8.DecodeRuneInString(s)
		if size == 0 || !c.has(ch) {
			return "", false
		}
		s = s[size:]
	}
	return s, true
}

// cutThrough returns what follows the first match of r in s.
func (r run) cutThrough(s string) (rest string, ok bool) {
	if r.literal != "" || len(r.classes) == 0 {
		_, rest, ok = strings.Cut(s, r.literal)
		return rest, ok
	}
	for i := range s {
		if rest, ok := r.cutPrefix(s[i:]); ok {
			return rest, true
		}
	}
	return "", false
}

// A class matches one character.
type class struct {
	ranges  [][2]rune
	negated bool
}

func (c class) has(ch rune) bool {
	for _, r := range c.ranges {
		if r[0] <= ch && ch <= r[1] {
			return !c.negated
		}
	}
	return c.negated
}

// classLength returns the number of characters before the "]" that closes a
// class, or -1. A "]" that comes first is a member.
func classLength(s []rune) int {
	skip := 1
	if len(s) > 0 && s[0] == '!' {
		skip = 2
	}
	if skip < len(s) {
		if n := slices.Index(s[skip:], ']'); n >= 0 {
			return skip + n
		}
	}
	return -1
}

func parseClass(s []rune) class {
	var c class
	if s[0] == '!' {
		c.negated, s = true, s[1:]
	}
	for len(s) > 0 {
		switch {
		case s[0] == '!' && !c.negated && len(c.ranges) == 0:
			// Python drops backward ranges first and looks for the "!" afterwards.
			c.negated, s = true, s[1:]
			if len(s) > 1 && s[0] == '-' {
				if s[1] >= '!' {
					c.ranges = append(c.ranges, [2]rune{'-', '-'}, [2]rune{s[1], s[1]})
				} else {
					c.negated = false
				}
				s = s[2:]
			}
		case len(s) > 2 && s[1] == '-':
			if s[0] <= s[2] {
				c.ranges = append(c.ranges, [2]rune{s[0], s[2]})
			}
			s = s[3:]
		default:
			c.ranges, s = append(c.ranges, [2]rune{s[0], s[0]}), s[1:]
		}
	}
	return c
}
