package replay

import (
	"slices"

	"github.com/hooktui/hooktui/sessions"
)

var planningAgents = []string{
	"Explore", "Plan", "general-purpose", "explore", "plan", "web-analyzer", "search-specialist", "claude-code-guide",
	"context-manager", "sentry-error-debugger", "logfire-trace-debugger", "sentry:issue-summarizer",
}

// dispatch takes a hook through the checks that all hooks share, in captain-hook's order, and then runs its handler.
func dispatch(s *Scope) (*Reply, error) {
	for _, check := range []func(*Scope) error{planningAgent, gitignored, conditions, earlierBlock, maxFires} {
		if err := check(s); err != nil {
			return nil, err
		}
	}
	return s.Hook().Handler.Handle(s)
}

func planningAgent(s *Scope) error {
	if name := s.Event.Name; !s.Hook().SkipPlanningAgents || name != sessions.SubagentStart && name != sessions.SubagentStop {
		return nil
	}
	f := Finding{Holds: true, Detail: s.Sayf("`%s` is no planning agent", s.AgentType())}
	if slices.Contains(planningAgents, s.AgentType()) {
		f = Finding{Detail: s.Sayf("`%s` counts as a planning agent, and this hook skips those", s.AgentType())}
	}
	return s.Require("planning_agent", "", f, nil)
}

func gitignored(s *Scope) error {
	if !s.Hook().RespectGitignore || s.Event.Path() == "" {
		return nil
	}
	f := Finding{Holds: true, Detail: "not checked: there is no project (--project)"}
	if project := s.engine.options.Project; project != nil {
		f.Detail = "today's .gitignore does not ignore it"
		if rule, part := project.Ignores(s.File()); rule != "" {
			f = Finding{Detail: s.Sayf("`%s` in today's .gitignore matches `%s` in %s", rule, part, s.File())}
		}
	}
	return s.Require("gitignored", "", f, nil)
}

func conditions(s *Scope) error {
	for _, c := range s.Hook().OnlyIf {
		f, err := c.Check(s)
		if err := s.Require("only_if", c.String(), f, err); err != nil {
			return err
		}
	}
	for _, c := range s.Hook().SkipIf {
		f, err := c.Check(s)
		f.Holds = !f.Holds
		if err := s.Require("skip_if", c.String(), f, err); err != nil {
			return err
		}
	}
	return nil
}

func earlierBlock(s *Scope) error {
	if _, messageOnly := s.Hook().Handler.(Notice); messageOnly || s.Hook().AdvisoryOnDeny || s.Hook().Standalone {
		return nil
	}
	blocker := s.engine.options.BlockedBy
	if i := slices.IndexFunc(s.replies, func(r hookReply) bool { return r.Action == Block }); i >= 0 {
		blocker = s.replies[i].hook.Name
	}
	if blocker == "" {
		return nil
	}
	return s.Require("earlier_block", "", Finding{Detail: s.Sayf("`%s` has already blocked this event", blocker)}, nil)
}

func maxFires(s *Scope) error {
	limit := s.Hook().MaxFires
	if limit == nil {
		return nil
	}
	count, last := s.fireCount()
	f := Finding{Holds: count < *limit, Detail: s.Sayf("%d of %d fires used", count, *limit), Cause: last}
	if !f.Holds && last > 0 {
		f.Detail += s.Sayf(", the last at event %d", last)
	}
	return s.Require("max_fires", "", f, nil)
}
