package decision

import (
	"sync"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/lint"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// findings checks each hook of a replay once, when it is first shown.
type findings map[*replay.Hook]func() []replay.Problem

// of leaves the work to the function that it returns, which may be called off the UI goroutine.
func (f findings) of(h *replay.Hook, upstream, client string) func() []replay.Problem {
	if f[h] == nil {
		f[h] = sync.OnceValue(func() []replay.Problem { return lint.CheckFor(h, upstream, client) })
	}
	return f[h]
}

// addFindings adds the mistakes in the hook's declaration. The trace says that a step failed here, and a
// finding says why the step will always fail.
func (p *page) addFindings(problems []replay.Problem) {
	for _, problem := range problems {
		role, word := signs.ProblemRole(problem), outcome.Health(problem)
		p.gap()
		p.paragraph(styled.Join(styled.Of(role, word+": "), sentence(themes.Plain, problem.Cause)))
		if problem.Fix != "" {
			p.paragraph(styled.Join(styled.Of(themes.Muted, "Fix: "), sentence(themes.Plain, problem.Fix)))
		}
	}
}
