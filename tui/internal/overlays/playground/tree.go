package playground

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/diffview"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// A tree is a syntax tree as a pager's section, a node on each row.
type tree struct {
	nodes []node
	marks map[int]diffview.Kind // by node
	first int                   // the node of the first mark
}

type node struct {
	astdiff.SyntaxNode
	depth int
	leaf  bool
}

func newTree(root astdiff.SyntaxNode) *tree {
	t := new(tree)
	for stack := []node{{SyntaxNode: root}}; len(stack) > 0; {
		n := stack[len(stack)-1]
		children := n.Children()
		n.leaf, stack = len(children) == 0, stack[:len(stack)-1]
		t.nodes = append(t.nodes, n)
		for _, child := range slices.Backward(children) {
			stack = append(stack, node{SyntaxNode: child, depth: n.depth + 1})
		}
	}
	return t
}

func (n node) extent() [2]int {
	m := n.Match()
	return [2]int{m.Start, m.End}
}

// marked is the same tree with a sign at each match. Of nodes with the same extent, a pattern is taken to match the
// innermost, and kinds those of a kind.
func (t *tree) marked(marks []diffview.Mark, kinds []string) *tree {
	next := &tree{nodes: t.nodes, marks: make(map[int]diffview.Kind, len(marks))}
	byExtent := make(map[[2]int]diffview.Kind, len(marks))
	for _, m := range marks {
		byExtent[[2]int{m.Start, m.End}] = m.Kind
	}
	for i, n := range slices.Backward(t.nodes) {
		kind, ok := byExtent[n.extent()]
		if !ok || kinds != nil && (i == 0 || !slices.Contains(kinds, n.Kind())) {
			continue
		}
		next.marks[i] = kind
		if kind == marks[0].Kind {
			next.first = i
		}
		if kinds == nil {
			delete(byExtent, n.extent())
		}
	}
	return next
}

func (t *tree) Len() int { return len(t.nodes) }

func (t *tree) Rows(item, width int) []styled.Line {
	n, sign := t.nodes[item], styled.Space(1)
	m := n.Match()
	if kind, ok := t.marks[item]; ok {
		sign = kind.Sign()
	}
	kind, role := styled.Of(themes.Accent, n.Kind()), themes.Faint
	switch {
	case n.Kind() == "ERROR":
		kind = styled.Of(themes.Failed, n.Kind())
	case !n.Named():
		kind, m.Text = styled.Of(themes.Muted, strconv.Quote(n.Kind())), ""
	case n.leaf:
		role = themes.Plain
	}
	indent := strings.Repeat("│ ", min(n.depth, width/4))
	if n.depth > width/4 {
		indent += fmt.Sprintf("(%d deep) ", n.depth)
	}
	gutter := styled.Join(styled.Of(themes.Faint, fmt.Sprintf("%4d ", m.Line)), sign,
		styled.Of(themes.Border, " "+indent))
	return []styled.Line{styled.Join(gutter, kind, styled.Space(2), styled.Brief(role, m.Text)).Truncate(width - 1)}
}
