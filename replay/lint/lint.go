// Package lint finds hooks that load, and yet can never do their job (dead) or probably do not (doubtful).
//
// It reads declarations only: it needs no session and runs no hook. A condition written as code may hold at any event.
package lint

import (
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
)

// Check returns the problems that the hook's loader found, and then those of its conditions, contexts and message.
func Check(h *replay.Hook) []replay.Problem {
	c := &checker{hook: h, problems: slices.Clone(h.Problems)}
	c.replies()
	c.conditions()
	c.clashes()
	if llm, ok := h.Handler.(*replay.LLM); ok {
		c.contexts(llm)
		c.template(llm)
	}
	return c.problems
}

type checker struct {
	hook     *replay.Hook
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

func (c *checker) replies() {
	h := c.hook
	if h.MaxFires != nil && *h.MaxFires == 0 {
		c.report(true, "max_fires is 0, so the hook is skipped before its first fire.", "For no limit, write null in a gate file or None in Python.")
	}
	if h.Listens(sessions.PermissionRequest) && warns(h.Handler) {
		c.report(len(h.Events) == 1,
			fmt.Sprintf("The reply to %s is an allow or a deny, so a warning there reaches nobody.", sessions.PermissionRequest),
			"Warn at PreToolUse, or block.")
	}
	deaf := []string{
		sessions.PostToolUse, sessions.PostToolUseFailure, sessions.UserPromptSubmit, sessions.SessionStart,
		sessions.SubagentStart, sessions.PreCompact, sessions.PostCompact,
	}
	if i := slices.IndexFunc(deaf, h.Listens); i >= 0 && blocks(h.Handler) {
		c.report(false, fmt.Sprintf("A block is sent as a denial of permission, which client 2.1.358 does not act on at %s.", deaf[i]),
			"Block at PreToolUse or Stop, or warn.")
	}
}

func blocks(handler replay.Handler) bool {
	switch handler.(type) {
	case replay.Notice, *replay.Nudge, *replay.LLM:
		return !warns(handler)
	}
	return false
}

func warns(handler replay.Handler) bool {
	switch h := handler.(type) {
	case replay.Notice:
		return h.Action == replay.Warn
	case *replay.Nudge:
		return !h.Blocks
	case *replay.LLM:
		return !h.Blocks
	}
	return false
}
