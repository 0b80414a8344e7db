package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/py"
)

// pythonOnly says what to write instead, if tok shows syntax that Starlark lacks.
func pythonOnly(prev, tok token, open []bracket) string {
	inner := bracket{token: token{text: "("}}
	if len(open) > 0 {
		inner = open[len(open)-1]
	}
	switch {
	case tok.kind == keywordToken && tok.text == "is":
		return "`is` is not supported; write == None or != None"
	case tok.kind == keywordToken && tok.text == "for" && inner.text == "(":
		return "a generator is not supported; put it in a list: [... for x in y]"
	case tok.text == "**" && prev.endsOperand():
		return "** is not supported; multiply, or shift: 1 << 20"
	case tok.text == "**" && inner.text == "{":
		return "{**a, **b} is not supported; write a | b"
	case tok.text == "}" && inner.text == "{" && !inner.colon && prev.text != "{":
		return "a set is not supported; write a list: [...]"
	case tok.text == ":=":
		return ":= is not supported; name a value with [... for x in [value]][0]"
	case tok.text == "&&" || tok.text == "||":
		return tok.text + " is not supported; write `and` or `or`"
	case tok.kind == numberToken && strings.Contains(tok.text, "_"):
		return "_ in a number is not supported; write " + strings.ReplaceAll(tok.text, "_", "")
	case tok.kind == stringToken && prev.kind == stringToken:
		return "strings side by side are not joined; put + between them"
	}
	return ""
}

// loadError turns a fault in source into a message with its place.
func loadError(source string, err error) error {
	fault, ok := err.(syntax.Error)
	if !ok {
		return err
	}
	msg := fault.Msg
	if escape, ok := strings.CutPrefix(msg, "invalid escape sequence "); ok {
		msg += `; write a raw string, r"` + escape + `", or double the backslash`
	} else if strings.Contains(msg, "does not associate with") {
		msg = "comparisons do not chain; join them with `and`: 1 < x and x < 5"
	} else if got, ok := strings.CutSuffix(msg, ", want ')'"); ok { // it may be the reader's own parenthesis
		msg = "unexpected " + strings.TrimPrefix(got, "got ")
		if got == "got '='" {
			msg += "; compare with =="
		}
	}
	if strings.Contains(strings.TrimRight(source, "\n"), "\n") {
		return fmt.Errorf("line %d, column %d: %s", fault.Pos.Line, fault.Pos.Col, tidy(msg))
	}
	return fmt.Errorf("column %d: %s", fault.Pos.Col, tidy(msg))
}

// nameError turns the resolver's first complaint, such as an unknown name, into a message. bound lists the names that
// the expression itself introduces.
func nameError(err error, bound []string) error {
	var list resolve.ErrorList
	if !errors.As(err, &list) {
		return err
	}
	msg := list[0].Msg
	if rest, ok := strings.CutPrefix(msg, "undefined: "); ok {
		name, _, _ := strings.Cut(rest, " ")
		msg = fmt.Sprintf("unknown name %q; %s", name, instead(name, bound))
	} else if strings.HasSuffix(msg, "does not support sets") {
		msg = "a set is not supported; write a list: [...]"
	}
	return syntax.Error{Pos: list[0].Pos, Msg: msg}
}

func instead(name string, bound []string) string {
	switch name {
	case "map", "filter":
		return "write a comprehension: [f(x) for x in y if c]"
	case "isinstance":
		return `write type(x) == "string"`
	case "format":
		return "write an f-string"
	case "datetime", "time":
		return "there is no clock: read event.timestamp"
	case "null", "nil":
		return "did you mean None?"
	}
	if slices.Contains(bound, name) {
		return "it is known only inside its own comprehension or lambda"
	}
	known := slices.Concat(bound, []string{"self"}, partNames(), library().Keys(), starlark.Universe.Keys())
	known = slices.DeleteFunc(known, func(name string) bool { return name == "set" || name[0] == '$' })
	if meant := display.LikelyName(name, known); meant != "" {
		return fmt.Sprintf("did you mean %s?", meant)
	}
	return "an expression reads self, " + strings.Join(partNames(), ", ") + ", and text needs quotes"
}

// checkField reports that owner has no such field, unless name is known.
func checkField(owner, name string, known []string) error {
	if slices.Contains(known, name) {
		return nil
	}
	meant := display.LikelyName(name, known)
	if owner == "json" && name == "dumps" {
		meant = "encode"
	} else if owner == "json" && name == "loads" {
		meant = "decode"
	}
	if meant == "" {
		return fmt.Errorf("%s has no field %q; it has %s", owner, name, display.Brief(strings.Join(known, ", "), 200))
	}
	return fmt.Errorf("%s has no field %q; did you mean %s.%s?", owner, name, owner, meant)
}

// checkFields checks the fields read from objects whose fields are fixed, and
// returns those read from self that must be variables. Names are resolved by now.
func checkFields(dots []*syntax.DotExpr, params []syntax.Expr) (vars []string, err error) {
	for _, dot := range dots {
		owner, name := ownerName(dot.X, params), dot.Name.Name
		known := fixedFields(owner)
		switch {
		case owner == "self" && !slices.Contains(partNames(), name):
			vars = append(vars, name)
		case known != nil:
			if err := checkField(owner, name, known); err != nil {
				return nil, syntax.Error{Pos: dot.Name.NamePos, Msg: err.Error()}
			}
		}
	}
	return vars, nil
}

// ownerName returns the name of the library or of the program's parameters that x stands for, or "".
func ownerName(x syntax.Expr, params []syntax.Expr) string {
	switch x := x.(type) {
	case *syntax.Ident:
		binding, ok := x.Binding.(*resolve.Binding)
		if ok && (binding.Scope == resolve.Predeclared || slices.Contains(params, syntax.Expr(binding.First))) {
			return x.Name
		}
	case *syntax.DotExpr:
		if slices.Contains(partNames(), x.Name.Name) && ownerName(x.X, params) == "self" {
			return x.Name.Name
		}
	}
	return ""
}

// evalError turns a failure at run time into a message. It adds a hint where Python would have accepted the code.
func evalError(err error) error {
	msg := tidy(err.Error())
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(msg, part) })
	}
	switch {
	case has("string value is not iterable", "got string, want iterable"):
		msg += "; use .codepoints() for its characters"
	case has("string has no .ljust ", "string has no .rjust ", "string has no .center ", "string has no .zfill "):
		msg, _, _ = strings.Cut(msg, " (did you mean")
		msg += "; use an f-string width: f'{x:<8}', f'{n:03}'"
	case strings.HasPrefix(msg, "dict has no ."):
		name, _, _ := strings.Cut(strings.TrimPrefix(msg, "dict has no ."), " ")
		msg += fmt.Sprintf("; read a key with .get(%q)", name)
	case has("supported in replacement fields", "unknown conversion %"):
		msg += "; use an f-string: f'{x.a:5.1f}'"
	}
	return errors.New(msg)
}

// tidy shortens an error message, which may quote a value of any size.
func tidy(msg string) string {
	if head := py.Head(msg, maxMessage); len(head) < len(msg) {
		msg = head + "…"
	}
	return py.Decode([]byte(msg))
}
