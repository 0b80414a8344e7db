package condition

import (
	"github.com/hooktui/hooktui/internal/pyregex"
	"github.com/hooktui/hooktui/replay/internal/engine"
)

// Search looks for a hook's regex in text, until the regex has timed out too often in the scope's session.
// Outside an engine the scope is nil.
func Search(s *engine.Scope, re *pyregex.Regexp, text string) (*pyregex.Match, error) {
	if s == nil {
		return re.Search(text)
	}
	return engine.Memo[pyregex.TimeoutBudget](s, re).Search(s.Event.Number, s.FirstPass(), re, text)
}
