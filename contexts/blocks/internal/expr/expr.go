// Package expr compiles and evaluates the Starlark expressions of context blocks.
package expr

import (
	"slices"
	"strings"

	"go.starlark.net/lib/json"
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"
)

// Env is what an expression sees. Each function returns a JSON object; nil gives an empty one.
type Env struct {
	Event, Session, Gate, Focus func() []byte
	Vars                        []byte
}

// Program is a checked expression.
type Program struct{ source string }

// Compile checks the syntax and the names of source.
func Compile(source string) (*Program, error) {
	opts := &syntax.FileOptions{}
	tree, err := opts.ParseExpr("expr", source, 0)
	if err != nil {
		return nil, err
	}
	known := func(name string) bool {
		return slices.Contains([]string{"event", "session", "gate", "focus", "self", "json"}, name)
	}
	if _, err := resolve.ExprOptions(opts, tree, known, starlark.Universe.Has); err != nil {
		return nil, err
	}
	return &Program{source}, nil
}

// Eval returns the expression's text, or none if its value is None.
func (p *Program) Eval(env Env) (text string, none bool, err error) {
	thread := &starlark.Thread{}
	thread.SetMaxExecutionSteps(100_000)
	scope, self := starlark.StringDict{"json": json.Module}, starlark.StringDict{}
	fields := func(data []byte, into starlark.StringDict) starlark.StringDict {
		v, _ := starlark.Call(thread, json.Module.Members["decode"], starlark.Tuple{starlark.String(data)}, nil)
		if d, ok := v.(*starlark.Dict); ok {
			for k, v := range d.Entries() {
				into[string(k.(starlark.String))] = v
			}
		}
		return into
	}
	fields(env.Vars, self)
	for name, fetch := range map[string]func() []byte{"event": env.Event, "session": env.Session, "gate": env.Gate, "focus": env.Focus} {
		var data []byte
		if fetch != nil {
			data = fetch()
		}
		scope[name] = starlarkstruct.FromStringDict(starlark.String(name), fields(data, starlark.StringDict{}))
		self[name] = scope[name]
	}
	scope["self"] = starlarkstruct.FromStringDict(starlark.String("self"), self)
	v, err := starlark.EvalOptions(&syntax.FileOptions{}, thread, "expr", p.source, scope)
	if err != nil || v == starlark.None {
		return "", err == nil, err
	}
	text, ok := starlark.AsString(v)
	if !ok {
		text = v.String()
	}
	return strings.ToValidUTF8(text, "\uFFFD"), false, nil
}
