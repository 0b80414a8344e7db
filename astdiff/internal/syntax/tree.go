package syntax

import (
	"iter"
	"slices"
	"sync"
	"unicode/utf8"
)

// Node is one node of a Tree. The first child of node i, if it has one, is node i+1.
type Node struct {
	Start, End    uint32 // bytes
	Next          uint32 // the index just past the node's descendants
	Kind          uint16
	Named         bool
	Extra         bool // a comment, or some ERROR nodes
	Missing       bool // made up by error recovery
	NamedChildren bool
}

// Tree is a parsed source. It is immutable and safe for concurrent use.
type Tree struct {
	Grammar *Grammar
	Source  string
	Nodes   []Node // in pre-order, so the root is 0

	linesOnce, pointsOnce sync.Once
	lineStarts            []uint32
	pointsBefore          []uint32 // the code points before each stride of bytes
}

const stride = 128

// Text returns the source of node i.
func (t *Tree) Text(i uint32) string { return t.Source[t.Nodes[i].Start:t.Nodes[i].End] }

// KindName returns the name of the kind of node i.
func (t *Tree) KindName(i uint32) string { return t.Grammar.KindName(t.Nodes[i].Kind) }

// Children yields the children of node i, tokens included.
func (t *Tree) Children(i uint32) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for child := i + 1; child < t.Nodes[i].Next && yield(child); {
			child = t.Nodes[child].Next
		}
	}
}

// ChildCount returns how many children node i has.
func (t *Tree) ChildCount(i uint32) int {
	n := 0
	for range t.Children(i) {
		n++
	}
	return n
}

// Row returns the 0-based row of a byte offset, and the offset at which that
// row starts. As in tree-sitter, only \n ends a row.
func (t *Tree) Row(offset uint32) (row int, start uint32) {
	t.linesOnce.Do(func() {
		t.lineStarts = []uint32{0}
		for i := range len(t.Source) {
			if t.Source[i] == '\n' {
				t.lineStarts = append(t.lineStarts, uint32(i+1))
			}
		}
	})
	row, exact := slices.BinarySearch(t.lineStarts, offset)
	if !exact {
		row--
	}
	return row, t.lineStarts[row]
}

// CodePoints returns how many code points precede a byte offset, in constant time.
func (t *Tree) CodePoints(offset uint32) int {
	t.pointsOnce.Do(func() {
		t.pointsBefore = make([]uint32, len(t.Source)/stride+1)
		for i := 1; i < len(t.pointsBefore); i++ {
			t.pointsBefore[i] = t.pointsBefore[i-1] + runeStarts(t.Source[(i-1)*stride:i*stride])
		}
	})
	return int(t.pointsBefore[offset/stride] + runeStarts(t.Source[offset/stride*stride:offset]))
}

func runeStarts(s string) (n uint32) {
	for i := range len(s) {
		if utf8.RuneStart(s[i]) {
			n++
		}
	}
	return n
}
