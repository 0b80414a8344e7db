package replay

import (
	"iter"

	"github.com/hooktui/hooktui/internal/pytext"
	"github.com/hooktui/hooktui/replay/internal/window"
	"github.com/hooktui/hooktui/sessions"
)

// Survey advances through the session's next events, for callers that keep only totals. Beyond what [Engine.Advance]
// gives, each decision has its PromptChars, and the Trace of a skipped one is the step that stopped it.
func (e *Engine) Survey(events []*sessions.Event) iter.Seq[*Result] {
	return func(yield func(*Result) bool) {
		for _, ev := range events {
			result := e.decide(ev, mode{record: true, brief: true, survey: true})
			for i := range result.Decisions {
				// Where the text was not built, the prompt has been measured in its place.
				d := &result.Decisions[i]
				d.PromptChars += pytext.Len(d.System) + pytext.Len(d.Prompt)
			}
			if !yield(result) {
				return
			}
		}
	}
}

// windowChars is how much a window of that many lines adds to a prompt.
func (s *Scope) windowChars(lines int) int {
	if lines <= 0 {
		return 0
	}
	type key struct{ file any }
	t := s.Event.Transcript()
	sizes := Memo[window.Sizes](s, key{t.Key()})
	return sizes.Chars(t, lines, s.engine.Upstream() == Messages) + pytext.Len(beforeTask(t, "")) + len(afterTask)
}
