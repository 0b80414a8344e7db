package astdiff

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/astdiff/internal/hint"
)

// Query selects nodes by pattern or by kind. It belongs to no language, and is
// compiled once for each language that it is used in.
type Query struct {
	pattern  string
	kinds    []string
	byKind   bool
	searches sync.Map // Lang to *search
	hints    sync.Map // Lang to string
	widen    sync.Once
	wider    []widening
}

// Pattern returns the query for an ast-grep pattern, such as "print($$$)".
func Pattern(pattern string) *Query { return &Query{pattern: pattern} }

// Kinds returns the query for the nodes below the root that have one of these
// kinds, punctuation and keywords included. A kind that a grammar lacks matches
// nothing there, and is no error.
func Kinds(kinds ...string) *Query { return &Query{kinds: slices.Clone(kinds), byKind: true} }

// ByKind reports whether q was made by [Kinds].
func (q *Query) ByKind() bool { return q.byKind }

// String returns the pattern, or the kinds with commas between them. All of [CommentTypes] are "comment_types".
func (q *Query) String() string {
	if q.byKind && slices.Equal(slices.Sorted(slices.Values(q.kinds)), CommentTypes()) {
		return "comment_types"
	}
	if q.byKind {
		return strings.Join(q.kinds, ", ")
	}
	return q.pattern
}

// Check returns the error that any search in l would give: the pattern does not
// compile there, or l is not supported.
func (q *Query) Check(l Lang) error { return q.in(l).err }

// Dead reports whether q surely matches no text in l: the pattern does not
// compile, or the grammar has none of the kinds. A pattern that merely misses
// what its author meant is not dead (see [Query.Hint]), and nor is any query
// in a language that is not supported.
func (q *Query) Dead(l Lang) bool {
	s := q.in(l)
	if s.err != nil {
		return !errors.Is(s.err, ErrUnsupported) && !errors.Is(s.err, ErrLimit)
	}
	return q.byKind && len(s.kinds) == 0
}

// Hint returns one sentence on why q cannot match in l, or matches otherwise
// than it seems to, and what to write instead. It is "" when nothing is known.
func (q *Query) Hint(l Lang) string {
	text, ok := q.hints.Load(l)
	if !ok {
		text, _ = q.hints.LoadOrStore(l, q.hint(l))
	}
	return text.(string)
}

func (q *Query) hint(l Lang) string {
	g, err := l.grammar()
	switch {
	case err != nil:
		return ""
	case q.byKind:
		return hint.Kinds(q.kinds, g)
	}
	return hint.Pattern(q.pattern, g)
}

func (q *Query) in(l Lang) *search {
	s, ok := q.searches.Load(l)
	if !ok {
		s, _ = q.searches.LoadOrStore(l, compile(q, l))
	}
	return s.(*search)
}
