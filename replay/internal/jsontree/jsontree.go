// Package jsontree reads JSON, TOML and YAML into a tree that knows where each value stands in the text.
package jsontree

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
)

// Kind is the type of a value, named as a message would name it.
type Kind string

// The kinds of value.
const (
	Object Kind = "an object"
	Array  Kind = "a list"
	String Kind = "a string"
	Number Kind = "a number"
	Bool   Kind = "a boolean"
	Null   Kind = "null"
)

// Node is a value. The methods of a nil Node answer as for an absent one.
type Node struct {
	Kind Kind
	// Key is its name in the object that holds it.
	Key string
	// Line is that of its key, if it has one. Start and End are the bytes of the value alone.
	Line, Start, End int
	// Items are the elements or members, in order, those with a repeated key included.
	Items []*Node
	value any
}

// Parse reads one JSON value. Its error is a [*SyntaxError].
func Parse(text string) (*Node, error) {
	var raw json.RawMessage
	if bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &raw)); ok {
		return nil, jsonError(bad, text)
	}
	p := parser{text: text, decoder: json.NewDecoder(strings.NewReader(text)), line: 1}
	p.decoder.UseNumber()
	return p.value(), nil
}

// parser walks a text that is known to be valid.
type parser struct {
	text     string
	decoder  *json.Decoder
	at, line int
}

// next reads a token, and moves at and line to its start.
func (p *parser) next() json.Token {
	start := len(p.text) - len(strings.TrimLeft(p.text[p.decoder.InputOffset():], " \t\r\n,:"))
	p.at, p.line = start, p.line+strings.Count(p.text[p.at:start], "\n")
	token, _ := p.decoder.Token()
	return token
}

func (p *parser) value() *Node {
	token := p.next()
	n := &Node{Kind: Null, Line: p.line, Start: p.at, value: token}
	switch token.(type) {
	case string:
		n.Kind = String
	case json.Number:
		n.Kind = Number
	case bool:
		n.Kind = Bool
	case json.Delim:
		n.Kind = Array
		if token == json.Delim('{') {
			n.Kind = Object
		}
		for p.decoder.More() {
			n.Items = append(n.Items, p.item(n.Kind))
		}
		p.next()
	}
	n.End = int(p.decoder.InputOffset())
	return n
}

func (p *parser) item(of Kind) *Node {
	if of == Array {
		return p.value()
	}
	key, _ := p.next().(string)
	line := p.line
	n := p.value()
	n.Key, n.Line = key, line
	return n
}

// Is reports whether the value is there and of that kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Members are the members of an object, those with a repeated key included.
func (n *Node) Members() []*Node {
	if !n.Is(Object) {
		return nil
	}
	return n.Items
}

// Elements are the elements of a list.
func (n *Node) Elements() []*Node {
	if !n.Is(Array) {
		return nil
	}
	return n.Items
}

// Get is an object's member, or nil. Of a repeated key the last one counts, as in JavaScript.
func (n *Node) Get(key string) *Node {
	for _, member := range slices.Backward(n.Members()) {
		if member.Key == key {
			return member
		}
	}
	return nil
}

// Str is the text of a string, or "".
func (n *Node) Str() string {
	if !n.Is(String) {
		return ""
	}
	return n.value.(string)
}

// Float is the value of a number, or 0.
func (n *Node) Float() float64 {
	if !n.Is(Number) {
		return 0
	}
	f, _ := n.value.(json.Number).Float64() // out of range, it is infinite
	return f
}

// True reports whether the value is true.
func (n *Node) True() bool { return n != nil && n.value == true }

// Whole is the value of a number that is written with digits alone, as 30 is and 30.0 is not.
func (n *Node) Whole() (whole uint64, ok bool) {
	if !n.Is(Number) {
		return 0, false
	}
	whole, err := strconv.ParseUint(string(n.value.(json.Number)), 10, 64)
	return whole, err == nil
}

// Value is the node as encoding/json would decode it, with each number a json.Number.
func (n *Node) Value() any {
	switch n.Kind {
	case Object:
		members := map[string]any{}
		for _, member := range n.Items {
			members[member.Key] = member.Value()
		}
		return members
	case Array:
		elements := []any{}
		for _, element := range n.Items {
			elements = append(elements, element.Value())
		}
		return elements
	}
	return n.value
}
