package engine

import (
	"slices"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/sessions"
)

var planningAgents = []string{
	"Explore", "Plan", "general-purpose", "explore", "plan", "web-analyzer", "search-specialist", "claude-code-guide",
	"context-manager", "sentry-error-debugger", "logfire-trace-debugger", "sentry:issue-summarizer",
}

// dispatch takes a hook through the checks that all hooks share, in captain-hook's order, and then runs its handler.
func dispatch(s *Scope) (*Reply, error) {
	if why := s.engine.options.Prior.Lacks; why != "" {
		return nil, &contexts.UnknownError{Reason: contexts.Unsupported, Why: why}
	}
	checks := []func(*Scope) error{
		missingPrompt, planningAgent, fileChecks, earlierBlock, maxFires, stopHookActive,
	}
	for _, check := range checks {
		if err := check(s); err != nil {
			return nil, err
		}
	}
	reply, err := s.Hook().Handler.Handle(s)
	if reply != nil && s.prolongsTurn() && s.Hook().Blocks() {
		s.fire.Lines = s.Event.Transcript().Len()
	}
	return reply, err
}

func planningAgent(s *Scope) error {
	ofSubagent := s.Event.Name == sessions.SubagentStart || s.Event.Name == sessions.SubagentStop
	if !s.Hook().SkipPlanningAgents || !ofSubagent {
		return nil
	}
	f := Finding{Holds: true, Detail: lazy.Sprintf("`%s` is no planning agent", s.AgentType())}
	if slices.Contains(planningAgents, s.AgentType()) {
		f = Finding{Detail: lazy.Sprintf("`%s` counts as a planning agent, and this hook skips those", s.AgentType())}
	}
	return s.Require(ReasonPlanningAgent, "", f, s.Unread("planning_agents"))
}

func gitignored(s *Scope) error {
	if s.Event.Path() == "" || !s.Hook().SkipsIgnored(s.rules) {
		return nil
	}
	f := Finding{Holds: true, Detail: lazy.Plain("not checked: there is no project (--project)")}
	if project := s.Project(); project != nil {
		switch match, err := project.Ignores(s.Event, s.rules); {
		case err != nil:
			f.Detail = lazy.Sprintf("not checked: %v", err)
		case match.Rule == "":
			f.Detail = lazy.Plain("today's .gitignore does not ignore it")
		case match.Part != "":
			f = Finding{
				Detail: lazy.Sprintf("`%s` in today's .gitignore matches `%s` in %s", match.Rule, match.Part, s.File()),
			}
		default:
			f = Finding{Detail: lazy.Sprintf("`%s` in today's %s matches %s", match.Rule, match.File, s.File())}
		}
	}
	return s.Require(ReasonGitignored, "", f, nil)
}

func conditions(s *Scope) error {
	for _, c := range s.Hook().OnlyIf {
		f, err := c.Check(s)
		if err := s.Require(ReasonOnlyIf, c.String(), f, err); err != nil {
			return err
		}
	}
	for _, c := range s.Hook().SkipIf {
		f, err := c.Check(s)
		f.Holds = !f.Holds
		if err := s.Require(ReasonSkipIf, c.String(), f, err); err != nil {
			return err
		}
	}
	return nil
}

func earlierBlock(s *Scope) error {
	_, messageOnly := s.Hook().Handler.(FixedReply)
	if messageOnly || s.Hook().AdvisoryOnDeny || s.Hook().Standalone {
		return nil
	}
	blocker := s.engine.options.Prior.BlockedBy
	silences := func(r hookReply) bool { return r.blocks(s.Event) && r.hook.SharesProcess(s.Hook()) }
	if i := slices.IndexFunc(s.replies, silences); i >= 0 {
		blocker = s.replies[i].hook.Name
	}
	if blocker == "" {
		return nil
	}
	return s.Require(ReasonEarlierBlock, "",
		Finding{Detail: lazy.Sprintf("`%s` has already blocked this event", blocker)}, nil)
}

func maxFires(s *Scope) error {
	limit := s.Hook().MaxFires
	if limit == nil {
		return nil
	}
	count, last := s.fireCount()
	used := lazy.Sprintf("%d of %d fires used", count, *limit)
	f := Finding{Holds: !s.Hook().spent(count), Detail: used, Cause: last.ID()}
	if !f.Holds && last.Event > 0 {
		f.Detail = f.Detail.Appendf(", the last at event %s", last.ID())
	}
	if lost := s.firesLost(); lost != nil && f.Holds {
		why := "it has max_fires, and its fires cannot be counted: " + lost.Error()
		return s.Require(ReasonMaxFires, "", f, &contexts.UnknownError{Reason: contexts.MissingInput, Why: why})
	}
	return s.Require(ReasonMaxFires, "", f, nil)
}
