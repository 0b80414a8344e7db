package codex

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/hooktui/hooktui/replay/internal/protocol"
)

var (
	plainNames = regexp.MustCompile(`^[\w|]*$`)
	// regexPart matches an escape, a class, a group's opening, a count, or any one character.
	regexPart = regexp.MustCompile(
		`(?s)\\[pPxuUb]\{[^}]*\}|\\u\w{4}|\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\(\?<?[=!]|\(\?[a-zA-Z-]+|` +
			`\{ *\d+ *(?:, *\d* *)?\}|.`)
	// setOperation matches what Go would read otherwise in a class, such as [a-z&&[^b]].
	setOperation = regexp.MustCompile(`&&|--|~~|[^\\]\[[^:]`)

	errOnlyRust = errors.New("it uses a part of Rust's regex syntax that hooktui does not follow")
)

// Matcher implements [protocol.Client].
func (Client) Matcher(pattern string) *protocol.Matcher {
	m := &protocol.Matcher{Pattern: pattern, Aliases: aliases}
	switch {
	case m.All():
	case plainNames.MatchString(pattern):
		m.Names = strings.FieldsFunc(pattern, func(r rune) bool { return r == '|' })
	default:
		switch regex, err := compileRust(pattern); {
		case err == nil:
			m.Search = func(name string) (bool, error) { return regex.MatchString(name), nil }
		case errors.Is(err, errOnlyRust):
			m.Search = func(string) (bool, error) { return false, err }
		default:
			m.Err = err
		}
	}
	return m
}

func aliases(tool string) []string {
	if tool == "apply_patch" {
		return []string{"Edit", "Write"}
	}
	return nil
}

// compileRust compiles a pattern of Rust's regex crate. Go's syntax is nearly the same, but takes a stray { for a
// letter, and lacks a few forms.
func compileRust(pattern string) (*regexp.Regexp, error) {
	parts := regexPart.FindAllString(pattern, -1)
	for i, part := range parts {
		switch escape := strings.HasPrefix(part, `\`) && len(part) > 1; {
		case strings.HasPrefix(part, "(?") && strings.ContainsAny(part, "=!"):
			return nil, errors.New("a Rust regex has no look-ahead or look-behind")
		case escape && strings.Contains("0123456789QEC", part[1:2]):
			return nil, errors.New("Rust has no escape " + part)
		case part == "{":
			return nil, errors.New("a { must start a count, such as {2,3}")
		case strings.HasPrefix(part, "(?") && strings.ContainsAny(part, "xuR"),
			part[0] == '[' && setOperation.MatchString(part),
			escape && (part[1] == 'U' || strings.HasPrefix(part, `\b{`)):
			return nil, errOnlyRust
		case part == `\<` || part == `\>`:
			parts[i] = `\b`
		case escape && part[1] == 'u':
			parts[i] = `\x{` + strings.Trim(part[2:], "{}") + "}"
		case part[0] == '{':
			parts[i] = strings.ReplaceAll(part, " ", "")
		}
	}
	regex, err := regexp.Compile(strings.Join(parts, ""))
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		unicodeClass := bad.Code == syntax.ErrInvalidCharRange && strings.HasPrefix(strings.ToLower(bad.Expr), `\p`)
		if unicodeClass || bad.Code == syntax.ErrInvalidRepeatOp || bad.Code == syntax.ErrInvalidRepeatSize {
			return nil, errOnlyRust
		}
	}
	return regex, err
}
