package pattern

// A binding is what a metavariable matched: the siblings from one node index up to another. $A and $$$A are separate
// names. The latest binding of a name counts.
type binding struct {
	name     string
	run      bool
	from, to uint32
}

// bind records b, unless its name is bound to something unequal.
func (m *matcher) bind(b binding) bool {
	if b.name == "" {
		return true
	}
	for i := len(m.bindings) - 1; i >= 0; i-- {
		m.steps++
		if old := m.bindings[i]; old.name == b.name && old.run == b.run {
			if b.run && !m.equalRuns(old, b) || !b.run && !m.equal(old.from, b.from) {
				return false
			}
			break
		}
	}
	m.bindings = append(m.bindings, b)
	return true
}

// bindRun binds the siblings from one index up to another, less the last few.
func (m *matcher) bindRun(name string, from, to uint32, dropped int) bool {
	if name == "" {
		return true
	}
	count := 0
	for at := from; at < to; at = m.tree.Nodes[at].Next {
		count++
	}
	m.steps += count
	to = from
	for range count - dropped {
		to = m.tree.Nodes[to].Next
	}
	return m.bind(binding{name: name, run: true, from: from, to: to})
}

// equalRuns compares the named nodes of two runs in pairs.
func (m *matcher) equalRuns(a, b binding) bool {
	for i, j := a.from, b.from; ; i, j = m.tree.Nodes[i].Next, m.tree.Nodes[j].Next {
		i, j = m.nextNamed(i, a.to), m.nextNamed(j, b.to)
		if i == a.to || j == b.to {
			return i == a.to && j == b.to
		}
		if !m.equal(i, j) {
			return false
		}
	}
}

func (m *matcher) nextNamed(at, end uint32) uint32 {
	for ; at < end && !m.tree.Nodes[at].Named; at = m.tree.Nodes[at].Next {
		m.steps++
	}
	return at
}

// equal compares two subtrees. It walks both in step, so depth costs no stack.
func (m *matcher) equal(i, j uint32) bool {
	t := m.tree
	for end := t.Nodes[i].Next; i < end; {
		m.steps++
		if m.steps > MaxSteps {
			return false
		}
		a, b := &t.Nodes[i], &t.Nodes[j]
		if !a.NamedChildren || !b.NamedChildren {
			if t.Text(i) != t.Text(j) {
				return false
			}
			i, j = a.Next, b.Next
			continue
		}
		countA, countB := t.ChildCount(i), t.ChildCount(j)
		m.steps += countA + countB
		if a.Kind != b.Kind || countA != countB {
			return false
		}
		i, j = i+1, j+1
	}
	return true
}
