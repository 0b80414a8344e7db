// Package lint finds hooks that load, and yet can never do their job (dead) or probably do not (doubtful).
//
// It reads declarations only: it needs no session and runs no hook. A condition written as code may hold at any event.
package lint

import (
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/replay/internal/protocol/clients"
)

// Check returns the problems that the hook's loader found, and then those of its conditions, contexts and message.
func Check(h *replay.Hook) []replay.Problem { return CheckFor(h, replay.UpstreamAuto, h.Client) }

// CheckFor is [Check] under that value of replay.Options.Upstream, and for the client of that name. With "", that is
// Claude Code.
func CheckFor(h *replay.Hook, upstream, client string) []replay.Problem {
	c := &checker{hook: h, rules: h.RulesUnder(upstream), problems: slices.Clone(h.Problems)}
	c.client = clients.Named(client)
	c.events()
	c.replies()
	c.conditions()
	c.clashes()
	if llm := h.LLM(); llm != nil {
		c.contexts(llm)
		c.template(llm)
	}
	c.hazards()
	return c.problems
}

type checker struct {
	hook     *replay.Hook
	rules    replay.Rules
	client   protocol.Client
	problems []replay.Problem
}

// A flaw is a part of a hook that misses what its author meant.
type flaw struct {
	// total means that the part never holds, or never has text.
	total      bool
	cause, fix string
}

func (c *checker) report(dead bool, cause, fix string) {
	p := replay.Problem{Dead: dead, Source: c.hook.Source, Cause: cause, Fix: fix}
	if !slices.Contains(c.problems, p) {
		c.problems = append(c.problems, p)
	}
}
