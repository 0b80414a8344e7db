// Package expr compiles and evaluates the expressions of context blocks:
// Starlark with Python's f-strings, without a clock or files.
//
// Starlark's step limit does not bound what one step does, so Compile rewrites
// every operator and call into a guarded one that pays from a meter.
package expr

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/hooktui/hooktui/internal/py"
)

const (
	maxSource  = 16 << 10 // bytes of an expression
	maxSteps   = 100_000
	maxWork    = 32 << 20 // bytes built or read in one evaluation
	maxResult  = 1 << 20  // bytes of text
	maxIntBits = 2048
	maxDepth   = 200 // of values inside values
	maxMessage = 300 // characters of an error
)

// Env is what an expression sees. Each function returns a JSON object and is
// called at most once, when the expression reads it; nil gives an empty object.
type Env struct {
	Event, Session, Gate, Focus func() []byte
	// Field, if set, is asked first for one field of those. Where it gives nil, the whole object is read.
	// What it returns must not be changed afterwards.
	Field func(object, name string) []byte
	// Vars is a JSON object of the config's own variables, for self.
	Vars []byte
}

// Program is a checked expression. It is safe for concurrent use.
type Program struct {
	code starlark.Value // a function of self and the parts
	size int            // of the source
	vars []string       // the variables that it reads as self.name

	spare    sync.Pool               // of evaluations that have ended
	constant atomic.Pointer[fixed]   // nil unless the value depends on the variables alone
	list     atomic.Pointer[decoded] // see decodeShared
}

// A fixed value is that of an expression that read nothing but its variables, such as self.team.
type fixed struct {
	vars []byte
	text string
}

// Compile checks the syntax and the names of source.
func Compile(source string) (*Program, error) {
	source = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(source, "\uFEFF"))
	switch {
	case len(source) > maxSource:
		return nil, fmt.Errorf("the expression is longer than %d KiB", maxSource>>10)
	case !utf8.ValidString(source):
		return nil, errors.New("the expression is not valid UTF-8")
	}
	p, err := compile(source)
	if err != nil {
		return nil, loadError(source, err)
	}
	return p, nil
}

func compile(source string) (*Program, error) {
	r := newReader(source)
	tree, err := r.expression(false)
	if err != nil {
		return nil, err
	}
	w := rewriter{reader: r}
	tree = w.rewrite(tree)
	if w.err != nil {
		return nil, w.err
	}
	start := r.position(0)
	function := &syntax.LambdaExpr{Lambda: start, Body: tree}
	for _, name := range append([]string{"self"}, partNames()...) {
		function.Params = append(function.Params, &syntax.Ident{NamePos: start, Name: name})
	}
	p := &Program{size: len(source)}
	p.code, err = starlark.EvalExprOptions(&syntax.FileOptions{}, &starlark.Thread{}, function, library())
	if err != nil {
		return nil, nameError(err, w.bound)
	}
	p.code.Freeze()
	p.vars, err = checkFields(w.dots, function.Params)
	return p, err
}

// CheckVars reports the first self.name in the expression that vars, a JSON
// object as in Env, does not define. Eval would fail on reaching it.
func (p *Program) CheckVars(vars []byte) error {
	known := new(evaluation).begin(p, Env{Vars: vars}).AttrNames()
	for _, name := range p.vars {
		if err := checkField("self", name, known); err != nil {
			return err
		}
	}
	return nil
}

// Eval returns the expression's value as valid UTF-8, or none if it is None.
// A value that is not a string is pretty-printed.
func (p *Program) Eval(env Env) (text string, none bool, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case abort:
			err = errors.New(tidy(string(cause)))
		default:
			err = errors.New(tidy(fmt.Sprint("internal error: ", cause)))
		}
	}()
	if c := p.constant.Load(); c != nil && bytes.Equal(c.vars, env.Vars) {
		return c.text, false, nil
	}
	e, ok := p.spare.Get().(*evaluation)
	if !ok {
		e = &evaluation{meter: newMeter()}
	}
	e.fill(p.size)
	self := e.begin(p, env)
	args := starlark.Tuple{self, &e.parts[0], &e.parts[1], &e.parts[2], &e.parts[3]}
	value, err := starlark.Call(e.thread, p.code, args, nil)
	if err != nil {
		return "", false, evalError(err)
	}
	defer e.end()
	switch v := value.(type) {
	case starlark.NoneType:
		return "", true, nil
	case starlark.String:
		text = string(v)
	default:
		text = e.pretty(v, lineWidth)
	}
	if len(text) <= maxResult && !utf8.ValidString(text) {
		text = py.Decode([]byte(text))
	}
	if len(text) > maxResult {
		return "", false, fmt.Errorf("the result is larger than %d MiB; shorten it with clip(text, n)", maxResult>>20)
	}
	if !e.readParts {
		p.constant.Store(&fixed{bytes.Clone(env.Vars), text})
	}
	return text, false, nil
}
