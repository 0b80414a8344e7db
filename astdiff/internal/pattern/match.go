package pattern

import (
	"fmt"

	"github.com/hooktui/hooktui/astdiff/internal/syntax"
)

// MaxSteps bounds the node comparisons of one search.
const MaxSteps = 50_000_000

type answer uint8

const (
	no answer = iota
	yes
	skip // pass over this source node
)

type matcher struct {
	tree     *syntax.Tree
	bindings []binding
	steps    int
}

// Find returns the nodes that match, from root downwards in pre-order, nested ones included.
func (p *Pattern) Find(t *syntax.Tree, root uint32) ([]uint32, error) {
	m := matcher{tree: t}
	var found []uint32
	for i := root; i < t.Nodes[root].Next; i++ {
		if m.root(&p.Root, i) {
			found = append(found, i)
		}
		if m.steps > MaxSteps {
			return nil, fmt.Errorf("%w: the search takes more than %d million comparisons", syntax.ErrLimit,
				MaxSteps/1_000_000)
		}
	}
	return found, nil
}

func (m *matcher) root(p *Node, i uint32) bool {
	s := &m.tree.Nodes[i]
	switch {
	case p.Form == One || p.Form == Any:
		return s.Named || p.Form == Any
	case p.Kind != s.Kind && (p.Form != Branch || p.Kind != syntax.ErrorKind):
		return false
	}
	m.bindings = m.bindings[:0]
	return m.node(p, i) == yes
}

func (m *matcher) node(p *Node, i uint32) answer {
	m.steps++
	if m.steps > MaxSteps {
		return no
	}
	s := &m.tree.Nodes[i]
	kindsAgree := p.Kind == s.Kind || p.Kind == syntax.ErrorKind
	switch p.Form {
	case One, Any:
		if s.Extra {
			return skip
		}
		if (s.Named || p.Form == Any) && m.bind(binding{name: p.Name, from: i, to: s.Next}) {
			return yes
		}
	case Leaf, Token:
		if kindsAgree && (p.Form == Token || p.Text == m.tree.Text(i)) {
			return yes
		}
		if s.Extra || !s.Named {
			return skip
		}
	case Branch:
		if kindsAgree && i+1 < s.Next && m.siblings(p.Children, i+1, s.Next) {
			return yes
		}
	}
	return no
}

// siblings matches ps against the source siblings from at up to end. It never
// backtracks, and ignores what is left of the source.
func (m *matcher) siblings(ps []Node, at, end uint32) bool {
	for len(ps) > 0 {
		if at == end {
			return false
		}
		if ps[0].Form != Run {
			switch m.node(&ps[0], at) {
			case no:
				return false
			case yes:
				ps = ps[1:]
			}
			at = m.tree.Nodes[at].Next
			continue
		}

		// The tokens that follow a run are dropped, never compared.
		name, dropped := ps[0].Name, 0
		for ps = ps[1:]; len(ps) > 0 && ps[0].Form == Token; ps = ps[1:] {
			dropped++
		}
		stop, ok := m.runEnd(ps, at, end)
		if !ok || !m.bindRun(name, at, stop, dropped) {
			return false
		}
		at = stop
	}
	return true
}

// runEnd finds where a run that starts at the sibling at stops, given the pattern nodes after it.
func (m *matcher) runEnd(rest []Node, at, end uint32) (uint32, bool) {
	if len(rest) == 0 {
		return end, true
	}
	if rest[0].Form == Run {
		return m.tree.Nodes[at].Next, true
	}
	for bound := len(m.bindings); at < end; at = m.tree.Nodes[at].Next {
		found := m.node(&rest[0], at) == yes
		m.bindings = m.bindings[:bound]
		if found {
			return at, true
		}
	}
	return 0, false
}
