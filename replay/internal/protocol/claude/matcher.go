package claude

import (
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/hooktui/hooktui/replay/internal/protocol"
)

// errSlow is the error of a regex that was given up on.
var errSlow = errors.New("the regex takes too long")

const regexTimeout = 250 * time.Millisecond

// Matcher implements [protocol.Client].
func (Client) Matcher(pattern string) *protocol.Matcher {
	m := &protocol.Matcher{Pattern: pattern, Aliases: formerNames}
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
		m.Search, m.Err = compile(pattern)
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
			i++
			if !strings.ContainsRune("AZzGaepP", rune(pattern[i])) { // JavaScript reads those as plain letters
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

// formerNames has the name that a tool had in earlier clients, which matchers and rules may still use.
func formerNames(tool string) []string {
	switch tool {
	case "Agent":
		return []string{"Task"}
	case "TaskStop":
		return []string{"KillShell"}
	case "TaskOutput":
		return []string{"BashOutput"}
	}
	return nil
}

// compile makes the search for a regex. It keeps its answers by name: a session has few names, and a slow regex then
// costs its timeout once for each.
func compile(pattern string) (search func(name string) (bool, error), err error) {
	if pattern, err = fromJavaScript(pattern); err != nil {
		return nil, err
	}
	regex, err := regexp2.Compile(pattern, regexp2.ECMAScript)
	if err != nil {
		return nil, err
	}
	regex.MatchTimeout = regexTimeout
	var answers sync.Map // each a bool, or errSlow
	return func(name string) (bool, error) {
		answer, known := answers.Load(name)
		if !known {
			answer = errSlow
			if ok, err := regex.MatchString(name); err == nil {
				answer = ok
			}
			answers.Store(name, answer)
		}
		err, _ := answer.(error)
		return answer == true, err
	}, nil
}
