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

// resultName is the global that holds the value. Like the names of the guards,
// it cannot be written in an expression.
const resultName = "$result"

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
	code *starlark.Program
	size int             // of the source
	uses map[string]bool // the predeclared names that the code reads
	vars []string        // the variables that it reads as self.name

	meters   sync.Pool               // that an evaluation has finished with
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
	file := &syntax.File{Options: &syntax.FileOptions{}, Stmts: []syntax.Stmt{
		&syntax.AssignStmt{Op: syntax.EQ, OpPos: start, LHS: &syntax.Ident{NamePos: start, Name: resultName},
			RHS: tree},
	}}
	p := &Program{size: len(source), uses: map[string]bool{}}
	p.code, err = starlark.FileProgram(file, func(name string) bool {
		if !predeclared(name) {
			return false
		}
		p.uses[name] = true
		return true
	})
	if err != nil {
		return nil, nameError(err, w.bound)
	}
	p.vars, err = checkFields(w.dots)
	return p, err
}

// CheckVars reports the first self.name in the expression that vars, a JSON
// object as in Env, does not define. Eval would fail on reaching it.
func (p *Program) CheckVars(vars []byte) error {
	known := p.newSelf(Env{Vars: vars}).AttrNames()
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
	m, ok := p.meters.Get().(*meter)
	if !ok {
		m = newMeter()
	}
	m.fill(p.size)
	self := p.newSelf(env)
	scope := make(starlark.StringDict, len(p.uses))
	for name := range p.uses {
		scope[name] = lookUp(name, self)
	}
	globals, err := p.code.Init(m.thread, scope)
	if err != nil {
		return "", false, evalError(err)
	}
	switch v := globals[resultName].(type) {
	case starlark.NoneType:
		return "", true, nil
	case starlark.String:
		text = string(v)
	default:
		text = m.pretty(v, lineWidth)
	}
	if len(text) <= maxResult && !utf8.ValidString(text) {
		text = py.Decode([]byte(text))
	}
	if len(text) > maxResult {
		return "", false, fmt.Errorf("the result is larger than %d MiB; shorten it with clip(text, n)", maxResult>>20)
	}
	p.meters.Put(m)
	if !self.readsParts {
		p.constant.Store(&fixed{bytes.Clone(env.Vars), text})
	}
	return text, false, nil
}
