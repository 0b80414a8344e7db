package astdiff

import (
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/astdiff/internal/hint"
)

// Miss returns a sentence which says that q found nothing in the new text, and then [Edit.MissCause] if there is one.
func (e *Edit) Miss(q *Query) string {
	text := "no match of `" + q.String() + "` in the new text"
	if cause := e.MissCause(q); cause != "" {
		return text + ". " + cause
	}
	return text
}

// MissCause returns the likely reason why q found nothing in the new text, or "": q can match nothing in the language
// ([Query.Dead]), it would match with `$$$` for a metavariable, or it has a [Query.Hint] and its literal words are in
// the text. MissCause may search the text several times, so call it only when the answer will be shown.
func (e *Edit) MissCause(q *Query) string {
	cause := e.tooNarrow(q)
	if cause == "" && (q.Dead(e.lang) || hint.Resembles(e.new.text, q.pattern)) {
		return q.Hint(e.lang)
	}
	return cause
}

// tooNarrow returns a hint if the pattern would match with `$$$` for a metavariable, as print($X) would for print(a,
// b).
func (e *Edit) tooNarrow(q *Query) string {
	if q.byKind || q.Check(e.lang) != nil {
		return ""
	}
	for _, w := range q.widened() {
		if found, _ := e.find(w.query.in(e.lang), &e.new); len(found) > 0 {
			return fmt.Sprintf("%s stands for exactly one node; `%s` matches here", w.names,
				strings.TrimSpace(w.query.pattern))
		}
	}
	return ""
}

// A widening is a pattern with `$$$` in place of the named metavariables.
type widening struct {
	names string
	query *Query
}

func (q *Query) widened() []widening {
	q.widen.Do(func() {
		for names, pattern := range hint.Widened(q.pattern) {
			q.wider = append(q.wider, widening{names, Pattern(pattern)})
		}
	})
	return q.wider
}
