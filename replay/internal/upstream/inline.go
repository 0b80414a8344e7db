package upstream

import (
	"cmp"
	"context"
	"errors"

	"github.com/hooktui/hooktui/replay/internal/engine"
)

// testResult is what the release's own runner made of an inline test, and how the hook ended there.
type testResult struct {
	Status, Reason string
	Ending         report
}

// addTests gives the hooks their inline tests. They all run when the first is asked for, since they share state.
func (rt *Runtime) addTests() {
	count := 0
	for i, h := range rt.Hooks {
		for _, t := range rt.declared[i].Tests {
			number := count
			count++
			h.Tests = append(h.Tests, engine.Test{
				Input: t.Input, Expect: t.Expect,
				Source: engine.Source{File: h.Source.File, Line: cmp.Or(t.Line, h.Source.Line)},
				Run: func() (status, reason string, d engine.Decision) {
					results, err := rt.tests()
					if err != nil {
						return "error", err.Error(), d
					}
					result := results[number]
					return result.Status, result.Reason, result.Ending.decision()
				},
			})
		}
	}
}

// runTests runs the tests. After one that brings the process down, it starts over without that one.
func (rt *Runtime) runTests(ctx context.Context) (map[int]testResult, error) {
	p := rt.swapSpare(nil)
	if p == nil {
		return nil, errors.New("the hooks have been closed")
	}
	defer p.Close()
	results, barred := map[int]testResult{}, []int{}
	for {
		running := -1
		err := p.request(map[string]any{"do": "test", "barred": barred}, &results, 3*rt.config.Timeout,
			func(m *message) any {
				if m.Test != nil {
					running = *m.Test
				}
				return failed(errors.New("an inline test asks no model"))
			})
		if _, died := errors.AsType[deathError](err); !died || running < 0 {
			return results, err
		}
		results[running], barred = testResult{Status: "error", Reason: err.Error()}, append(barred, running)
		if err := p.start(ctx, p.Root()); err != nil {
			return nil, err
		}
	}
}
