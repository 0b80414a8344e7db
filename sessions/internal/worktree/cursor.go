package worktree

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"sort"
)

// A cursor is the diff of one source at the moment that was last asked for. Moving it compares again only the files
// that something happened to on the way, so that the diffs at all of a session's stops cost about as much as the last.
type cursor struct {
	now, base          Moment       // base is the moment whose HEAD the source names
	files              []comparison // like Tree.inRepo
	patched, uncertain flags
	chars              int // of all patches
	assumed            int // how many patches rest on a file's having been unchanged at the start
}

// A change says that something happened to the file with that place in Tree.inRepo.
type change struct {
	when Moment
	file int
}

// cursorAt moves the source's cursor to a moment.
func (t *Tree) cursorAt(source string, base *commit, m Moment) *cursor {
	if t.cursors == nil {
		t.cursors, t.changes = map[string]*cursor{}, t.listChanges()
	}
	c := t.cursors[source]
	if c == nil {
		n := len(t.inRepo)
		c = &cursor{files: make([]comparison, n), patched: make(flags, n), uncertain: make(flags, n)}
		t.cursors[source] = c
	}
	baseMoment := m
	if base != nil && base.left {
		baseMoment = min(m, base.until)
	}
	var stale []int
	for _, s := range slices.Concat(t.changesBetween(c.now, m), t.changesBetween(c.base, baseMoment)) {
		stale = append(stale, s.file)
	}
	slices.Sort(stale)
	for _, i := range slices.Compact(stale) {
		c.set(i, t.compareFile(t.inRepo[i], source, base, m))
	}
	c.now, c.base = m, baseMoment
	return c
}

func (c *cursor) set(i int, to comparison) {
	from := c.files[i]
	c.files[i] = to
	c.chars += to.chars - from.chars
	c.assumed += int(flag(to.assumed)) - int(flag(from.assumed))
	c.patched[i], c.uncertain[i] = flag(to.before != nil), flag(to.uncertain)
}

// listChanges lists, in order, all that can change how a file compares.
func (t *Tree) listChanges() (changes []change) {
	for i, f := range t.inRepo {
		changes = append(changes, change{f.involved, i})
		for _, n := range f.nodes[1:] {
			changes = append(changes, change{n.since, i})
		}
		for _, s := range f.stagings[1:] {
			changes = append(changes, change{s.since, i})
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.when, b.when) })
	return changes
}

// changesBetween lists the changes that lie between two moments, of which either may be the earlier.
func (t *Tree) changesBetween(a, b Moment) []change {
	after := func(m Moment) int {
		return sort.Search(len(t.changes), func(i int) bool { return t.changes[i].when > m })
	}
	return t.changes[after(min(a, b)):after(max(a, b))]
}

// flags has a byte for each file, which is 1 or 0.
type flags []byte

func flag(on bool) byte {
	if on {
		return 1
	}
	return 0
}

// or is a copy in which the flags of other are set too.
func (f flags) or(other flags) flags {
	both := slices.Clone(f)
	for i := range other.all() {
		both[i] = 1
	}
	return both
}

// all yields the places of the flags that are set, in order.
func (f flags) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at++ {
			skipped := bytes.IndexByte(f[at:], 1)
			at += skipped
			if skipped < 0 || !yield(at) {
				return
			}
		}
	}
}
