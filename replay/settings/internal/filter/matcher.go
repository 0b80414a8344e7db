// Package filter holds the two tests by which the client picks the handlers for an event: a group's matcher, and a
// handler's `if` rule.
package filter

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"
)

// Matcher is a compiled `matcher`. It is safe for concurrent use.
type Matcher struct {
	Pattern string
	// Names are the alternatives of a plain matcher, which are compared whole. It is nil for a regex.
	Names []string
	// Err says why a regex is invalid. Such a matcher matches nothing.
	Err error

	regex   *regexp2.Regexp
	answers sync.Map // by subject: a session has few, and a slow regex then costs its timeout once for each
}

// ErrSlow is the error of a regex that was given up on.
var ErrSlow = errors.New("the regex takes too long")

const regexTimeout = 250 * time.Millisecond

// NewMatcher compiles a pattern.
func NewMatcher(pattern string) *Matcher {
	m := &Matcher{Pattern: pattern}
	switch {
	case m.All():
	case !strings.ContainsFunc(pattern, func(r rune) bool { return !isWord(r) && !strings.ContainsRune("|, -", r) }):
		m.Names = []string{}
		for name := range strings.FieldsFuncSeq(pattern, func(r rune) bool { return r == '|' || r == ',' }) {
			name = strings.TrimSpace(name)
			if name != "" {
				m.Names = append(m.Names, name)
			}
		}
	default:
		if pattern, m.Err = fromJavaScript(pattern); m.Err != nil {
			break
		}
		m.regex, m.Err = regexp2.Compile(pattern, regexp2.ECMAScript)
		if m.Err == nil {
			m.regex.MatchTimeout = regexTimeout
		}
	}
	return m
}

func isWord(r rune) bool {
	return r == '_' || r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z'
}

// fromJavaScript deals with what regexp2 takes from .NET even in its ECMAScript mode.
func fromJavaScript(pattern string) (string, error) {
	var out strings.Builder
	inClass := false
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\' && i+1 < len(pattern):
			if i++; !strings.ContainsRune("AZzGaepP", rune(pattern[i])) { // JavaScript reads those as plain letters
				out.WriteByte('\\')
			}
		case c == '[' || c == ']':
			inClass = c == '['
		case !inClass && strings.HasPrefix(pattern[i:], "(?"):
			rest := strings.TrimLeft(pattern[i+2:], "ims-")
			if !strings.HasPrefix(rest, ":") && strings.IndexAny(pattern[i+2:], "=!<") != 0 {
				return "", errors.New("JavaScript has no such group, and no flags such as (?i)")
			}
		}
		out.WriteByte(pattern[i])
	}
	return out.String(), nil
}

// All reports whether the pattern is one of those that stand for everything.
func (m *Matcher) All() bool { return m.Pattern == "" || m.Pattern == "*" }

// FormerName is the name that a tool had in earlier clients, which matchers and rules may still use, or "".
func FormerName(tool string) string {
	switch tool {
	case "Agent":
		return "Task"
	case "TaskStop":
		return "KillShell"
	case "TaskOutput":
		return "BashOutput"
	}
	return ""
}

// Match tests a tool's name, or whatever else the event's matchers are tested on. Its only error is [ErrSlow].
func (m *Matcher) Match(subject string) (bool, error) {
	ok, err := m.matchName(subject)
	if former := FormerName(subject); !ok && err == nil && former != "" {
		return m.matchName(former)
	}
	return ok, err
}

func (m *Matcher) matchName(name string) (bool, error) {
	if m.regex == nil {
		return m.All() || slices.Contains(m.Names, name), nil
	}
	answer, known := m.answers.Load(name)
	if !known {
		ok, err := m.regex.MatchString(name)
		if answer = ok; err != nil {
			answer = ErrSlow
		}
		m.answers.Store(name, answer)
	}
	err, _ := answer.(error)
	return answer == true, err
}
