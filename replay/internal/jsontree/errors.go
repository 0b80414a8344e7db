package jsontree

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/internal/lazy"
)

// SyntaxError says where a text stops being valid, and why.
type SyntaxError struct {
	Line int
	// Text names the language, as in "not valid JSON: unexpected end of JSON input".
	Text string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Text) }

// syntaxError gives a parser's own cause, unless copying from a page or a chat has left a plainer one behind. It looks
// for that in the lines beside the error too, since a parser often blames a neighbour.
func syntaxError(language, text string, line int, cause string) *SyntaxError {
	invalid, number := "not valid "+language+": ", 0
	for content := range strings.Lines(text) {
		number++
		switch {
		case number < line-1 || number > line+1:
		case strings.HasPrefix(content, "```"):
			return &SyntaxError{number, invalid + "this is a Markdown code fence; remove it"}
		case strayNoBreakSpace().MatchString(content):
			return &SyntaxError{number, invalid + "the line has a no-break space (U+00A0); use a plain space"}
		case strayCurlyQuote().MatchString(content) && language != "YAML": // YAML takes one for a letter
			return &SyntaxError{number, invalid + "the line has a curly quote; use a straight one"}
		}
	}
	return &SyntaxError{line, invalid + cause}
}

// These match a character at the start of a line, or beside the sign that follows a key.
var (
	strayNoBreakSpace = lazy.Regexp(`^[ \t-]*\x{a0}|[:=] ?\x{a0}|\x{a0}=`)
	strayCurlyQuote   = lazy.Regexp(`^[ \t{]*(?:"?\w+"? *[:=] *)?[“”]`)
)

func jsonError(bad *json.SyntaxError, text string) *SyntaxError {
	at, cause := max(int(bad.Offset)-1, 0), bad.Error()
	switch rest := text[at:]; {
	case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*"):
		cause += " (JSON has no comments)"
	case strings.IndexAny(rest, "]}") == 0 && strings.HasSuffix(strings.TrimSpace(text[:at]), ","):
		cause += " (JSON allows no comma after the last item)"
	}
	return syntaxError("JSON", text, 1+strings.Count(text[:at], "\n"), cause)
}

// YAMLError takes the line out of the YAML parser's message, and adds the fix for the mistakes that globs, regexes and
// messages invite.
func YAMLError(err error, text string) *SyntaxError {
	line, cause := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if _, scanErr := fmt.Sscanf(cause, "line %d:", &line); scanErr == nil {
		_, cause, _ = strings.Cut(cause, ": ")
	} else if anchor, ok := strings.CutPrefix(cause, "unknown anchor '"); ok {
		anchor, _, _ = strings.Cut(anchor, "'")
		before, _, _ := strings.Cut(text, "*"+anchor)
		line = strings.Count(before, "\n") + 1
	}
	for _, hint := range [][2]string{
		{"alphabetic or numeric character", "put quotes around a glob that starts with *"},
		{"unknown escape character", "put a regex in single quotes, where a backslash is itself"},
		{"mapping values are not allowed", "check the indentation, and put quotes around text that holds \": \""},
		{"cannot start any token",
			"indent with spaces, not tabs, and put quotes around text that starts with @, % or `"},
		{"tab character", "indent with spaces"},
	} {
		if strings.Contains(cause, hint[0]) {
			cause += "; " + hint[1]
		}
	}
	return syntaxError("YAML", text, line, cause)
}
