// Package pattern compiles and matches ast-grep patterns at ast-grep's default
// strictness, with its blind spots.
package pattern

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/astdiff/internal/syntax"
)

// MaxBytes bounds a pattern's size, and with it the matcher's recursion.
const MaxBytes = 16 << 10

// Form says what a pattern node stands for.
type Form uint8

// The forms of a pattern node.
const (
	Leaf   Form = iota // a named node, with its text
	Token              // an unnamed node, by kind alone
	Branch             // a node with children
	One                // $A: one named node
	Any                // $$A: one node, named or not
	Run                // $$$A: a run of siblings
)

// Node is one node of a compiled pattern.
type Node struct {
	Form     Form
	Kind     uint16
	Text     string // as parsed, with the language's sigil for $
	Name     string // what a metavariable binds; "" for nothing
	Children []Node
}

// Pattern is a pattern compiled for one grammar. It is safe for concurrent use.
type Pattern struct {
	Root Node
	// literals are in the text of every match, in this order.
	literals []string
	// SyntaxErrors counts the ERROR nodes of the parse, also those that became metavariables.
	SyntaxErrors int
}

// Compile parses text as a whole file of the language and converts its one node.
func Compile(text string, g *syntax.Grammar) (*Pattern, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("%w: it has %d bytes, and a pattern may have %d KiB", syntax.ErrLimit, len(text),
			MaxBytes>>10)
	}
	tree, err := g.Parse(WithSigil(text, g))
	if err != nil {
		return nil, err
	}
	if !single(tree, 0) {
		if n := tree.ChildCount(0); n > 0 {
			return nil, fmt.Errorf("it parses as %d nodes side by side; write one whole expression, "+
				"statement or declaration", n)
		}
		return nil, errors.New("it is empty; write the code to look for")
	}
	root := uint32(0)
	for single(tree, root) {
		root++
	}
	p := &Pattern{Root: convert(tree, root)}
	if p.Root.Form == Run {
		return nil, errors.New("$$$ cannot stand alone; put it inside a construct, as in f($$$)")
	}
	for _, n := range tree.Nodes {
		if n.Kind == syntax.ErrorKind {
			p.SyntaxErrors++
		}
	}
	p.literals = p.Root.appendLiterals(nil, g.SpelledTokens)
	return p, nil
}

// appendLiterals appends the named leaves. In most languages tokens do not count: they match by kind, whatever their
// spelling or letter case, and error recovery makes up tokens that the source lacks.
func (n *Node) appendLiterals(literals []string, tokens bool) []string {
	if n.Form == Leaf || n.Form == Token && tokens {
		return append(literals, n.Text)
	}
	dropped := false // as the tokens that follow a run are
	for _, child := range n.Children {
		dropped = child.Form == Run || dropped && child.Form == Token
		if !dropped {
			literals = child.appendLiterals(literals, tokens)
		}
	}
	return literals
}

// Possible is false only when text surely has no match, so that it need not be parsed.
func (p *Pattern) Possible(text string) bool {
	for _, literal := range p.literals {
		var found bool
		_, text, found = strings.Cut(text, literal)
		if !found {
			return false
		}
	}
	return true
}

// Walk visits n and its descendants in pre-order.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for i := range n.Children {
		n.Children[i].Walk(visit)
	}
}

// WithSigil respells the metavariables of text so that the grammar reads them as identifiers.
func WithSigil(text string, g *syntax.Grammar) string {
	if g.Sigil == "" {
		return text
	}
	var b strings.Builder
	for {
		at := strings.IndexByte(text, '$')
		if at < 0 {
			return b.String() + text
		}
		rest := strings.TrimLeft(text[at:], "$")
		run, sigil := len(text)-at-len(rest), "$"
		if run == 3 || startsName(rest) {
			sigil = g.Sigil
		}
		b.WriteString(text[:at])
		b.WriteString(strings.Repeat(sigil, run))
		text = rest
	}
}

// single reports whether node i only wraps its first child.
func single(t *syntax.Tree, i uint32) bool {
	switch t.ChildCount(i) {
	case 1:
		return true
	case 2:
		second := t.Nodes[i+1].Next
		return t.Nodes[second].Missing || t.KindName(second) == ""
	}
	return false
}

func convert(t *syntax.Tree, i uint32) Node {
	n := Node{Kind: t.Nodes[i].Kind, Text: t.Text(i)}
	form, name, isVariable := metavariable(n.Text, t.Grammar.Sigil)
	switch {
	case isVariable:
		n.Form = form
		if !strings.HasPrefix(name, "_") {
			n.Name = name
		}
	case t.Nodes[i].Next > i+1:
		n.Form = Branch
		for child := range t.Children(i) {
			if !t.Nodes[child].Missing {
				n.Children = append(n.Children, convert(t, child))
			}
		}
	case !t.Nodes[i].Named:
		n.Form = Token
	}
	return n
}

func metavariable(text, sigil string) (form Form, name string, ok bool) {
	if sigil == "" {
		sigil = "$"
	}
	name, sigils := text, 0
	for ; sigils < 3 && strings.HasPrefix(name, sigil); sigils++ {
		name = name[len(sigil):]
	}
	if sigils == 0 || strings.TrimLeft(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") != "" {
		return 0, "", false
	}
	form = [...]Form{One, Any, Run}[sigils-1]
	return form, name, form == Run || startsName(name)
}

func startsName(s string) bool {
	return s != "" && (s[0] == '_' || 'A' <= s[0] && s[0] <= 'Z')
}
