// Package node is the tree in which hooks are declared, whichever kind of file they came from. Reading a node as the
// wrong type records an error with its line and yields a zero value, so one pass finds every mistake in a file.
package node

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/internal/pyregex"
)

// Kind is a node's type.
type Kind int

// The kinds of node. A Native holds a Go value that a loader made, such as a callback.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Map
	Native
)

// Node is one value. A nil node is an absent one.
type Node struct {
	Kind Kind
	// Text is a scalar's text; for a Bool or a Number it is valid JSON.
	Text string
	// Items are a list's elements, or a map's values beside its Keys.
	Items, Keys []*Node
	Value       any

	Doc  *Document
	Line int
}

// Document is a file that nodes came from, and the mistakes found in it.
type Document struct {
	File string
	// Vars is a JSON object of the file's own variables, or nil.
	Vars []byte

	mistakes []mistake
}

type mistake struct {
	line int
	err  error
}

// Mistake is an error in a file of hooks. Its Line is 0 if it is about the whole file.
type Mistake struct {
	File string
	Line int
	Err  error
}

func (m Mistake) Error() string {
	if m.Line == 0 {
		return fmt.Sprintf("%s: %v", m.File, m.Err)
	}
	return fmt.Sprintf("%s:%d: %v", m.File, m.Line, m.Err)
}

func (m Mistake) Unwrap() error { return m.Err }

const maxMistakes = 10

// Err lists the mistakes in file order, each as file:line: text. It is nil when there are none.
func (d *Document) Err() error {
	slices.SortStableFunc(d.mistakes, func(a, b mistake) int { return cmp.Compare(a.line, b.line) })
	same := func(a, b mistake) bool { return a.line == b.line && a.err.Error() == b.err.Error() }
	var errs []error
	for i, m := range slices.CompactFunc(d.mistakes, same) {
		if i == maxMistakes {
			errs = append(errs, Mistake{File: d.File, Err: errors.New("and more")})
			break
		}
		errs = append(errs, Mistake{d.File, m.line, m.err})
	}
	return errors.Join(errs...)
}

// Failf records a mistake at the node's line. An error given for %w can be found in Document.Err.
func (n *Node) Failf(format string, args ...any) {
	n.Doc.mistakes = append(n.Doc.mistakes, mistake{n.Line, fmt.Errorf(format, args...)})
}

// Set reports whether the node is present and not null.
func (n *Node) Set() bool { return n != nil && n.Kind != Null }

// Is reports whether the node is present and of that kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

func (n *Node) describe() string {
	switch n.Kind {
	case Null:
		return "nothing"
	case List:
		return "a list"
	case Map:
		return "a map"
	case Native:
		return "code"
	}
	return strconv.Quote(n.Text)
}

// Str is a scalar's text, or fallback when the node is not set.
func (n *Node) Str(fallback string) string {
	switch {
	case !n.Set():
		return fallback
	case n.Kind == Map:
		n.Failf("expected text, found a map; put quotes around text that holds braces or \": \"")
	case n.Kind == List || n.Kind == Native:
		n.Failf("expected text, found %s", n.describe())
	}
	return n.Text
}

// Bool is the node's truth, or fallback when it is not set.
func (n *Node) Bool(fallback bool) bool {
	if !n.Set() {
		return fallback
	}
	value, ok := n.AsBool()
	if !ok {
		n.Failf("expected true or false, found %s", n.describe())
	}
	return value
}

// AsBool reads the words that people use for true and false.
func (n *Node) AsBool() (value, ok bool) {
	switch strings.ToLower(n.Text) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// Count is a whole number that is not negative, or fallback when the node is not set.
func (n *Node) Count(fallback int) int {
	if !n.Set() {
		return fallback
	}
	value, err := strconv.ParseInt(n.Text, 10, 32)
	if err != nil || value < 0 {
		n.Failf("expected a whole number from 0 up, found %s", n.describe())
		return fallback
	}
	return int(value)
}

// List is a list's elements. Any other value is a list of one.
func (n *Node) List() []*Node {
	switch {
	case !n.Set():
		return nil
	case n.Kind == List:
		return n.Items
	}
	return []*Node{n}
}

// Strings is List, each element as text.
func (n *Node) Strings() []string {
	var texts []string
	for _, item := range n.List() {
		texts = append(texts, item.Str(""))
	}
	return texts
}

// Regex compiles the node's text as a Python regex. After a mistake it is one that matches everything.
func (n *Node) Regex(flags pyregex.Flags) *pyregex.Regexp {
	re, err := pyregex.Compile(n.Str(""), flags)
	if err != nil {
		n.Failf("invalid regex `%s`: %v", n.Text, err)
		re, _ = pyregex.Compile("", 0)
	}
	return re
}

// Choice is the one of known that the node's text spells, or "" after a mistake that says what to write.
func (n *Node) Choice(what string, known ...string) string { return n.Spelled(n.Str(""), what, known) }

// Spelled is Choice for a part of the node's text. Letter case and word separators do not matter.
func (n *Node) Spelled(name, what string, known []string) string {
	if i := slices.IndexFunc(known, func(k string) bool { return k == name || fold(k) == fold(name) }); i >= 0 {
		return known[i]
	}
	if n.Kind <= String {
		n.Failf("unknown %s %q; %s", what, name, advice(name, known))
	}
	return ""
}

func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}
