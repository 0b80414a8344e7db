package astdiff

import (
	"iter"

	"github.com/hooktui/hooktui/astdiff/internal/syntax"
)

// Match is a construct and its place in the text that was searched.
type Match struct {
	// Line and EndLine count from 1. A node that ends in a newline has an
	// EndLine one past its last visible line.
	Line, EndLine int
	Text          string
	Start, End    int // bytes
}

// Position is a place in a source, counted from 0 as ast-grep's Python API does.
type Position struct {
	Row    int
	Column int // code points from the start of the row
	Offset int // code points from the start of the source
}

// Range is the extent of a node. End is just past it.
type Range struct{ Start, End Position }

// SyntaxNode is one node of a parsed source. It is small and comparable. The
// zero value, which comes with an error, is an empty node with no kind.
type SyntaxNode struct {
	tree  *syntax.Tree
	index uint32
}

// Parse parses source, exactly as it is, as a whole file, and returns the root.
// Syntax errors are no failure: they show as ERROR nodes.
func Parse(source string, l Lang) (SyntaxNode, error) {
	g, err := l.grammar()
	if err != nil {
		return SyntaxNode{}, err
	}
	tree, err := g.Parse(source)
	return SyntaxNode{tree: tree}, err
}

// Kind returns the grammar's name for the node, such as "call", "(" or "ERROR".
func (n SyntaxNode) Kind() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.KindName(n.index)
}

// Text returns the node's source.
func (n SyntaxNode) Text() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.Text(n.index)
}

// Named is false for punctuation and keywords.
func (n SyntaxNode) Named() bool { return n.tree != nil && n.tree.Nodes[n.index].Named }

// Match returns the node's text, lines and byte offsets.
func (n SyntaxNode) Match() Match {
	if n.tree == nil {
		return Match{}
	}
	node := n.tree.Nodes[n.index]
	first, _ := n.tree.Row(node.Start)
	last, _ := n.tree.Row(node.End)
	return Match{Line: first + 1, EndLine: last + 1, Text: n.Text(), Start: int(node.Start), End: int(node.End)}
}

// Range returns the node's extent in rows and code points.
func (n SyntaxNode) Range() Range {
	if n.tree == nil {
		return Range{}
	}
	node := n.tree.Nodes[n.index]
	return Range{Start: n.position(node.Start), End: n.position(node.End)}
}

func (n SyntaxNode) position(byteOffset uint32) Position {
	row, rowStart := n.tree.Row(byteOffset)
	offset := n.tree.CodePoints(byteOffset)
	return Position{Row: row, Column: offset - n.tree.CodePoints(rowStart), Offset: offset}
}

// Children returns the node's children, punctuation and keywords included.
func (n SyntaxNode) Children() []SyntaxNode {
	if n.tree == nil {
		return nil
	}
	var children []SyntaxNode
	for child := range n.tree.Children(n.index) {
		children = append(children, SyntaxNode{n.tree, child})
	}
	return children
}

// Descendants yields every node below this one, parents first, then left to right.
func (n SyntaxNode) Descendants() iter.Seq[SyntaxNode] {
	return func(yield func(SyntaxNode) bool) {
		if n.tree == nil {
			return
		}
		for i := n.index + 1; i < n.tree.Nodes[n.index].Next; i++ {
			if !yield(SyntaxNode{n.tree, i}) {
				return
			}
		}
	}
}

// Find returns what q selects, parents first, nested matches included. A
// pattern can match n itself; kinds are sought only below it.
func (n SyntaxNode) Find(q *Query) ([]Match, error) {
	if n.tree == nil {
		return nil, nil
	}
	s := q.in(Lang(n.tree.Grammar.Key))
	if s.err != nil {
		return nil, s.err
	}
	return s.matches(n)
}
