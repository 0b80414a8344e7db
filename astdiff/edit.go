package astdiff

import (
	"sync"

	"github.com/hooktui/hooktui/internal/py"
)

// Edit is a text before and after a change. Each side is parsed at most once,
// and only when a question needs it, so hooks should share one Edit.
type Edit struct {
	lang     Lang
	old, new side
}

type side struct {
	text string
	once sync.Once
	root SyntaxNode
	err  error
}

func (s *side) parse(l Lang) (SyntaxNode, error) {
	s.once.Do(func() { s.root, s.err = Parse(s.text, l) })
	return s.root, s.err
}

// Comparison divides the matches in an edit's new text, each list in source order.
type Comparison struct {
	Introduced []Match // absent from the old text
	Existing   []Match // present in the old text
}

// NewEdit returns the edit from oldText to newText. It parses nothing yet.
func NewEdit(oldText, newText string, l Lang) *Edit {
	return &Edit{lang: l, old: side{text: oldText}, new: side{text: newText}}
}

// Old returns the root of the text before the edit.
func (e *Edit) Old() (SyntaxNode, error) { return e.old.parse(e.lang) }

// New returns the root of the text after the edit.
func (e *Edit) New() (SyntaxNode, error) { return e.new.parse(e.lang) }

// Matches reports whether the pattern matches anywhere in the new text.
func (e *Edit) Matches(pattern string) (bool, error) {
	s := compile(Pattern(pattern), e.lang)
	root, err := e.rootFor(s, &e.new)
	if root.tree == nil {
		return false, err
	}
	found, err := s.nodes(root)
	return len(found) > 0, err
}

// Introduced returns the matches of the pattern that the old text lacks; see [Edit.Compare].
func (e *Edit) Introduced(pattern string) ([]Match, error) {
	c, err := e.Compare(Pattern(pattern))
	return c.Introduced, err
}

// Compare finds q in the new text and says which matches the old text had too.
// Two matches are the same when their texts are, with each run of whitespace
// taken as one space. So a moved or reindented construct is not introduced, and
// one old occurrence covers any number of new ones.
func (e *Edit) Compare(q *Query) (Comparison, error) {
	s := q.in(e.lang)
	after, err := e.find(s, &e.new)
	if len(after) == 0 {
		return Comparison{}, err
	}
	before, err := e.find(s, &e.old)
	if err != nil {
		return Comparison{}, err
	}
	if len(before) == 0 {
		return Comparison{Introduced: after}, nil
	}
	existed := make(map[string]bool, len(before))
	for _, m := range before {
		existed[py.Squash(m.Text)] = true
	}
	var c Comparison
	for _, m := range after {
		if existed[py.Squash(m.Text)] {
			c.Existing = append(c.Existing, m)
		} else {
			c.Introduced = append(c.Introduced, m)
		}
	}
	return c, nil
}

func (e *Edit) find(s *search, in *side) ([]Match, error) {
	root, err := e.rootFor(s, in)
	if root.tree == nil {
		return nil, err
	}
	return s.matches(root)
}

// rootFor parses a side, or returns the zero node if s can find nothing in it.
func (e *Edit) rootFor(s *search, in *side) (SyntaxNode, error) {
	if s.err != nil || !s.possible(in.text) {
		return SyntaxNode{}, s.err
	}
	return in.parse(e.lang)
}
