package engine

import (
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/ahead"
	"github.com/hooktui/hooktui/sessions"
)

// surveyBatch is how many events pass from one stage of a survey to the next at a time.
const surveyBatch = 64

// Survey is [Engine.Advance] for each of the session's next events, on all cores: edits are parsed, events decided and
// results consumed side by side. So a caller that stops early may leave the engine some events further on.
// A result has no Stdout. It and its Decisions are written over later, so a caller copies what it keeps.
func (e *Engine) Survey(events []*sessions.Event) iter.Seq[*Result] {
	return func(yield func(*Result) bool) {
		// There is room for the batches that wait, the one being filled and the one being consumed.
		var rooms [ahead.Lead + 2][surveyBatch]Room
		batches := 0
		decided := ahead.Map(ahead.Map(slices.Chunk(events, surveyBatch), e.prepareAll),
			func(batch []*contexts.Subject) []Room {
				filled := rooms[batches%len(rooms)][:len(batch)]
				batches++
				for i, s := range batch {
					e.decide(s, recording, surveyed, &filled[i])
				}
				return filled
			})
		for batch := range decided {
			for i := range batch {
				if !yield(&batch[i].result) {
					return
				}
			}
		}
	}
}

// prepareAll prepares a batch's events on all cores.
func (e *Engine) prepareAll(events []*sessions.Event) []*contexts.Subject {
	subjects := make([]*contexts.Subject, len(events))
	var taken atomic.Int32
	work := func() {
		for i := int(taken.Add(1)) - 1; i < len(events); i = int(taken.Add(1)) - 1 {
			subjects[i] = e.prepare(events[i])
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(events)/8+1) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	return subjects
}

// prepare reads and parses an edit as far as the listeners' queries will. The subject keeps that for them.
func (e *Engine) prepare(ev *sessions.Event) (s *contexts.Subject) {
	s = &contexts.Subject{Event: ev}
	if ev.Path() == "" {
		return s
	}
	defer func() {
		if recover() != nil {
			s = &contexts.Subject{Event: ev} // the hook meets the fault itself, and reports it
		}
	}()
	for _, h := range e.listeners[ev.Name] {
		llm := h.LLM()
		if llm == nil {
			continue
		}
		for _, c := range llm.Contexts {
			if introduced, ok := c.(contexts.Introduced); ok {
				parseAhead(s, introduced)
			}
		}
	}
	return s
}

func parseAhead(s *contexts.Subject, introduced contexts.Introduced) {
	for _, file := range s.Files() {
		edit, _ := file.Edit() // as with faults, errors come again in the hook's turn
		if text, _ := file.NewText(); edit != nil && (introduced.MayKeep == nil || introduced.MayKeep(text)) {
			_, _ = edit.Compare(introduced.Query)
		}
	}
}
