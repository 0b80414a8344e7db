// Package lazy has text that is put together, and patterns that are compiled, only if they are used.
//
// A replay words every step of every hook, but a scan of a long session reads none of those sentences.
package lazy

import (
	"fmt"
	"strings"
)

// Text is a sentence that costs almost nothing until String is called. The zero value is empty.
type Text struct {
	format string
	args   []any
}

// Plain is a text that is already put together.
func Plain(text string) Text { return Text{format: text} }

// Sprintf is [fmt.Sprintf], put off. The arguments must not change in the meantime.
func Sprintf(format string, args ...any) Text { return Text{format, args} }

// Func is the text that a function gives, which is called each time that the text is read.
func Func(text func() string) Text { return Sprintf("%s", stringer(text)) }

type stringer func() string

func (f stringer) String() string { return f() }

// Join is [strings.Join], put off.
func Join(texts []Text, separator string) Text {
	return Func(func() string {
		parts := make([]string, len(texts))
		for i, text := range texts {
			parts[i] = text.String()
		}
		return strings.Join(parts, separator)
	})
}

// Appendf returns the text with more after it. For example, Plain("a").Appendf(", %d", 2) reads "a, 2".
func (t Text) Appendf(format string, args ...any) Text {
	return Sprintf("%s%s", t, Sprintf(format, args...))
}

func (t Text) String() string {
	if t.args == nil {
		return t.format
	}
	return fmt.Sprintf(t.format, t.args...)
}
