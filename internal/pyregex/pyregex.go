// Package pyregex runs regular expressions written for Python 3.13's re.
//
// A pattern is parsed by Python's rules, with Python's errors, into a tree in
// which flags, classes and case folding are already resolved. The tree is then
// written in the part of regexp2's .NET syntax that leaves nothing to a dialect.
//
// One difference remains: a backreference that ignores case compares by
// Unicode folding and not by lower case, which shows on letters such as ſ and ς.
package pyregex

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dlclark/regexp2/v2"
)

// Flags has the values of Python's re.RegexFlag.
type Flags int

// The flags that can change what a pattern means.
const (
	IgnoreCase Flags = 2
	locale     Flags = 4
	Multiline  Flags = 8
	DotAll     Flags = 16
	Unicode    Flags = 32 // the default
	Verbose    Flags = 64
	ASCII      Flags = 256
)

// Timeout is about how long one search may take.
const Timeout = time.Second

// maxBacktrack bounds a search's memory, in words of its backtracking stack.
const maxBacktrack = 1 << 23

// ErrTimeout is the error of a search that ran out of time or of memory.
var ErrTimeout = errors.New("the regular expression took too long")

// Error is a fault in a pattern, in the words of Python's re.error.
type Error struct {
	Msg string
	Pos int // in code points; -1 if the fault has no one place
}

func (e *Error) Error() string {
	if e.Pos < 0 {
		return e.Msg
	}
	return fmt.Sprintf("%s at position %d", e.Msg, e.Pos)
}

// Regexp is a compiled pattern. It is safe for concurrent use.
type Regexp struct {
	pattern  string
	groups   int
	shortest int64 // no match has fewer characters
	needs    needles
	slow     sync.Map // digests of the texts on which Search timed out, so that it waits once for each
	anySlow  atomic.Bool
	// The programs are built on first use: many are never needed.
	program   func() (*regexp2.Regexp, error)
	advancing func() (*regexp2.Regexp, error) // cannot end where the search starts
}

// Match is one match.
type Match struct {
	Start, End int // in code points
	Text       string
	Groups     []string // from group 1 on, as m.groups("")
}

// Compile is re.compile. Its error is an [*Error].
func Compile(pattern string, flags Flags) (*Regexp, error) {
	tree, groups, err := parse(pattern, flags)
	if err != nil {
		return nil, err
	}
	return &Regexp{
		pattern: pattern, groups: groups, shortest: tree.width.min, needs: required(tree),
		program:   program(tree, ""),
		advancing: program(tree, `(?!\G)`),
	}, nil
}

func program(tree *node, suffix string) func() (*regexp2.Regexp, error) {
	return sync.OnceValues(func() (*regexp2.Regexp, error) {
		re, err := regexp2.Compile(translate(tree)+suffix, regexp2.OptionMaxBacktrackingStackSize(maxBacktrack))
		if err == nil {
			re.MatchTimeout = Timeout
		}
		return re, err
	})
}

// String returns the pattern as it was written.
func (r *Regexp) String() string { return r.pattern }

// MayMatchWithin is false only if the pattern matches in no part of s. It costs far less than a search.
func (r *Regexp) MayMatchWithin(s string) bool { return int64(len(s)) >= r.shortest && r.needs.in(s) }

// Search is pattern.search(s). It returns nil if there is no match.
func (r *Regexp) Search(s string) (*Match, error) {
	if !r.MayMatchWithin(s) {
		return nil, nil
	}
	re, err := r.program()
	if err != nil {
		return nil, err
	}
	if r.anySlow.Load() {
		if _, slow := r.slow.Load(digest(s)); slow {
			return nil, ErrTimeout
		}
	}
	found, err := re.FindStringMatch(s)
	if err != nil {
		r.slow.Store(digest(s), nil)
		r.anySlow.Store(true)
		return nil, ErrTimeout // regexp2's own error quotes the whole text
	}
	if found == nil {
		return nil, nil
	}
	m := &Match{Start: found.RuneIndex, End: found.RuneIndex + found.RuneLength, Text: found.String()}
	for i := range r.groups {
		text := ""
		if g := found.GroupByNumber(i + 1); g.RuneLength > 0 { // String can panic on a group that took no part
			text = g.String()
		}
		m.Groups = append(m.Groups, text)
	}
	return m, nil
}

// FindAll is list(pattern.finditer(s)).
func (r *Regexp) FindAll(s string) ([]Match, error) {
	if !r.MayMatchWithin(s) {
		return nil, nil
	}
	var matches []Match
	text, deadline := []rune(s), time.Now().Add(Timeout)
	// Where an empty match was found, Python looks for a longer one, while
	// regexp2 would move on. So the match after it is a search of its own.
	for pos, afterEmpty, more := 0, false, true; more; {
		build := r.program
		if afterEmpty {
			build = r.advancing
		}
		re, err := build()
		if err != nil {
			return nil, err
		}
		more = false
		late := false
		err = re.FindRunesMatches(text, pos, func(found regexp2.MatchView) bool {
			m := r.match(text, found)
			matches = append(matches, m)
			more = afterEmpty || m.Text == ""
			pos, afterEmpty = m.End, m.Text == ""
			late = time.Now().After(deadline)
			return !more && !late
		})
		if err != nil || late {
			return nil, ErrTimeout
		}
	}
	return matches, nil
}

func (r *Regexp) match(text []rune, found regexp2.MatchView) Match {
	start, length, _ := found.GroupRange(0)
	m := Match{Start: start, End: start + length, Text: string(text[start : start+length])}
	for i := range r.groups {
		start, length, _ := found.GroupRange(i + 1)
		m.Groups = append(m.Groups, string(text[start:start+length]))
	}
	return m
}

// Escape is re.escape.
func Escape(s string) string {
	var b strings.Builder
	for i := range len(s) {
		if strings.IndexByte(`()[]{}?*+-|^$\.&~#`+whitespace, s[i]) >= 0 {
			b.WriteByte('\\')
		}
		b.WriteByte(s[i])
	}
	return b.String()
}
