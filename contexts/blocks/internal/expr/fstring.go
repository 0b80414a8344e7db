package expr

import (
	"strings"

	"go.starlark.net/syntax"
)

const unclosedField = "the f-string has a { that is never closed; write {{ for a brace"

// fstring reads from the opening quote on. It returns a call of the join guard
// on the pieces of text and the formatted fields.
func (r *reader) fstring(raw bool) (syntax.Expr, error) {
	start := r.at
	pos := r.position(start)
	quote := r.openQuote()
	pieces := &syntax.ListExpr{Lbrack: pos, Rbrack: pos}
	for {
		textStart := r.at
		text, err := r.fstringText(quote, raw)
		if err != nil {
			return nil, err
		}
		if !raw {
			text, err = unescape(text)
			if err != nil {
				return nil, r.errorf(textStart, "%s", err.(syntax.Error).Msg)
			}
		}
		if text != "" {
			pieces.List = append(pieces.List, literal(pos, text))
		}
		switch {
		case r.accept(quote):
			return guarded(joinGuard, pos, pieces), nil
		case !r.accept("{"):
			return nil, r.errorf(start, "the f-string is never closed")
		}
		field, err := r.field(quote)
		if err != nil {
			return nil, err
		}
		pieces.List = append(pieces.List, field)
	}
}

// fstringText reads up to a field or the end. It halves doubled braces and
// leaves escapes as they are.
func (r *reader) fstringText(quote string, raw bool) (string, error) {
	var text strings.Builder
	for !r.runsOut(quote) {
		switch rest := r.src[r.at:]; {
		case r.accept("{{") || r.accept("}}"):
			text.WriteByte(rest[0])
		case rest[0] == '{' || strings.HasPrefix(rest, quote):
			return text.String(), nil
		case rest[0] == '}':
			return "", r.errorf(r.at, "a single } in an f-string; write }} for a brace")
		case rest[0] == '\\' && len(rest) > 1 && rest[1] != '{' && rest[1] != '}':
			text.WriteString(rest[:2])
			r.at += 2
		case rest[0] == '\\' && len(rest) > 1 && !raw:
			return "", r.errorf(r.at, "a backslash does not escape a brace; write {{ or }}")
		default:
			text.WriteByte(rest[0])
			r.at++
		}
	}
	return "", nil
}

// unescape gives text the meaning that it has in an ordinary string.
func unescape(text string) (string, error) {
	if !strings.Contains(text, `\`) {
		return text, nil
	}
	// A text never ends in a lone backslash, so the closing quotes stay whole.
	quoted := `"""` + strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `"`, `\"`).Replace(text) + `"""`
	tree, err := (&syntax.FileOptions{}).ParseExpr("", quoted, 0)
	if err != nil {
		return "", err
	}
	return tree.(*syntax.Literal).Value.(string), nil
}

func (r *reader) atFieldEnd() bool {
	rest := r.src[r.at:]
	return strings.Contains("}:!=", rest[:1]) && !strings.HasPrefix(rest, "!=") && !strings.HasPrefix(rest, "==")
}

// field reads what follows a "{": expression, conversion, spec and "}".
func (r *reader) field(quote string) (syntax.Expr, error) {
	start := r.at - 1
	value, err := r.expression(true)
	if err != nil {
		return nil, err
	}
	if r.accept("=") {
		return nil, r.errorf(r.at-1, "{x=} is not supported; write x={x!r}")
	}
	var conversion, spec string
	if r.accept("!") {
		if !r.accept("r") && !r.accept("s") {
			return nil, r.errorf(r.at-1, "the conversion must be !r or !s")
		}
		conversion = r.src[r.at-1 : r.at]
		r.skipSpace()
	}
	if r.accept(":") {
		from := r.at
		for ; !r.runsOut(quote) && r.src[r.at] != '}' && !strings.HasPrefix(r.src[r.at:], quote); r.at++ {
			switch r.src[r.at] {
			case '{':
				return nil, r.errorf(r.at, "a field inside a format spec is not supported; write the number itself")
			case '\\':
				return nil, r.errorf(r.at, "a backslash in a format spec is not supported")
			}
		}
		spec = r.src[from:r.at]
	}
	if !r.accept("}") {
		return nil, r.errorf(start, unclosedField)
	}
	if _, err := parseSpec(spec); err != nil {
		return nil, r.errorf(r.at-1-len(spec), "%v", err)
	}
	pos := r.position(start)
	return guarded(fieldGuard, pos, value, literal(pos, conversion), literal(pos, spec)), nil
}

func literal(pos syntax.Position, text string) syntax.Expr {
	return &syntax.Literal{Token: syntax.STRING, TokenPos: pos, Value: text}
}
