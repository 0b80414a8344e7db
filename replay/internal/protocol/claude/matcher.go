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
		if pattern, m.Err = fromJavaScript(pattern); m.Err != nil {
			break
		}
		regex, err := regexp2.Compile(pattern, regexp2.ECMAScript)
		if m.Err = err; err == nil {
			m.Search = searchOf(regex)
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

// searchOf keeps the answers by name: a session has few, and a slow regex then costs its timeout once for each.
func searchOf(regex *regexp2.Regexp) func(name string) (bool, error) {
	regex.MatchTimeout = regexTimeout
	var answers sync.Map
	return func(name string) (bool, error) {
		answer, known := answers.Load(name)
		if !known {
			ok, err := regex.MatchString(name)
			if answer = ok; err != nil {
				answer = errSlow
			}
			answers.Store(name, answer)
		}
		err, _ := answer.(error)
		return answer == true, err
	}
}
