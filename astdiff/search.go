package astdiff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/astdiff/internal/langs"
	"github.com/hooktui/hooktui/astdiff/internal/pattern"
)

// search is a Query compiled for one language.
type search struct {
	err     error
	pattern *pattern.Pattern // nil for a search by kind
	kinds   []uint16
	openers []string // set when all the kinds are comments
}

func compile(q *Query, l Lang) *search {
	g, err := l.grammar()
	if err != nil {
		return &search{err: err}
	}
	if !q.byKind {
		p, err := pattern.Compile(q.pattern, g)
		if err != nil {
			return &search{err: fmt.Errorf("not a valid %s pattern: %w", g.Name, err)}
		}
		return &search{pattern: p}
	}
	s := &search{openers: strings.Fields(g.Openers)}
	for _, kind := range q.kinds {
		ids := g.KindIDs(kind)
		s.kinds = append(s.kinds, ids...)
		if len(ids) > 0 && !slices.Contains(langs.CommentKinds(g.Key), kind) {
			s.openers = nil
		}
	}
	return s
}

// possible is false only when text surely has no match, so that it need not be parsed.
func (s *search) possible(text string) bool {
	if s.pattern != nil {
		return s.pattern.Possible(text)
	}
	present := func(opener string) bool { return strings.Contains(text, opener) }
	return len(s.kinds) > 0 && (len(s.openers) == 0 || slices.ContainsFunc(s.openers, present))
}

// nodes returns the indexes of the nodes that are selected under root.
func (s *search) nodes(root SyntaxNode) ([]uint32, error) {
	if s.pattern != nil {
		return s.pattern.Find(root.tree, root.index)
	}
	var found []uint32
	for i, all := root.index+1, root.tree.Nodes; i < all[root.index].Next; i++ {
		if slices.Contains(s.kinds, all[i].Kind) {
			found = append(found, i)
		}
	}
	return found, nil
}

// matches returns what the search selects. It refuses deeply nested matches, since their texts add up to the square of
// the source's size.
func (s *search) matches(root SyntaxNode) ([]Match, error) {
	found, err := s.nodes(root)
	if len(found) == 0 {
		return nil, err
	}
	matches, size := make([]Match, len(found)), 0
	for i, index := range found {
		matches[i] = SyntaxNode{root.tree, index}.Match()
		size += len(matches[i].Text)
		if size > maxMatchedBytes {
			return nil, fmt.Errorf("%w: the %d nested matches hold more than %d MiB of text", ErrLimit, len(found),
				maxMatchedBytes>>20)
		}
	}
	return matches, nil
}
