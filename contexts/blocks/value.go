// Package blocks adds named blocks to a prompt from layers of configuration.
//
// A block is fixed text or a Starlark expression. It goes into the prefix, the stable system part that a provider can
// cache, or into the suffix, a <context> envelope after the prompt.
// For each key, the highest layer that mentions it wins.
package blocks

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/contexts/blocks/internal/expr"
	"github.com/hooktui/hooktui/internal/display"
)

// Value is what one layer says of a key. The zero value is [Off].
type Value struct {
	kind    kind
	text    string // the literal, or the expression's source
	prefix  bool
	program func() (*expr.Program, error)
}

type kind int

const (
	off kind = iota
	on
	bare
	literal
	expression
)

// Off suppresses a block, or the prompt context with that tag.
func Off() Value { return Value{} }

// On switches a key back on, with its nearest lower definition.
func On() Value { return Value{kind: on} }

// Text is a bare string: fixed text in the suffix. It cannot replace a protected key.
func Text(text string) Value { return Value{kind: bare, text: text} }

// Literal is fixed text in the given place.
func Literal(text string, prefix bool) Value { return Value{kind: literal, text: text, prefix: prefix} }

// Expression is computed at each event. It fails for a syntax error or an unknown name.
func Expression(source string, prefix bool) (Value, error) {
	v := lazily(source, prefix)
	_, err := v.program()
	return v, err
}

func lazily(source string, prefix bool) Value {
	compile := func() (*expr.Program, error) { return expr.Compile(source) }
	return Value{expression, source, prefix, sync.OnceValues(compile)}
}

// CheckVars fails for an expression that names an attribute of self which vars, as in [Env], does not define.
func (v Value) CheckVars(vars []byte) error {
	if v.kind != expression {
		return nil
	}
	program, err := v.program()
	if err != nil {
		return err
	}
	return program.CheckVars(vars)
}

func (v Value) defines() bool { return v.kind >= bare }

// String shows the value in a few words.
func (v Value) String() string {
	var shown string
	switch v.kind {
	case off:
		return "off"
	case on:
		return "on"
	case expression:
		shown = "expr " + display.Brief(v.text, 60)
	default:
		shown = strconv.Quote(display.Brief(v.text, 60))
	}
	if v.prefix {
		shown += ", prefix"
	}
	return shown
}

// Entry is a key with its value.
type Entry struct {
	Key   string
	Value Value
}

// Check fails for a key that is no identifier, and for a bare string on a protected key.
func (e Entry) Check() error {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	switch {
	case e.Key == "" || !strings.ContainsRune(letters, rune(e.Key[0])) ||
		strings.Trim(e.Key, letters+"0123456789-") != "":
		return fmt.Errorf("%q is no valid key: use letters, digits, _ and -, and start with a letter or _", e.Key)
	case e.Value.kind == bare && protected(e.Key):
		return fmt.Errorf("%q is protected from a bare string: replace it with {value: …, prefix: …}, or suppress it",
			e.Key)
	}
	return nil
}

// ParseSwitch reads a command line's KEY=TEXT as [Text], and a lone KEY as [On].
func ParseSwitch(arg string) Entry {
	if key, text, ok := strings.Cut(arg, "="); ok {
		return Entry{key, Text(text)}
	}
	return Entry{arg, On()}
}

// Switch is the reverse of [ParseSwitch]. For an entry that is [Off] it gives the key, and false.
func (e Entry) Switch() (arg string, on bool) {
	if e.Value.defines() {
		return e.Key + "=" + e.Value.text, true
	}
	return e.Key, e.Value.kind != off
}
