package python

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay/internal/declare"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

func askModel(c *callContext, args struct {
	Steps            steps
	Transcript, Diff json.RawMessage
	Reasoning        bool
	Message, Model   string
	Lead             string
	Graded, FreeText bool
}) (any, error) {
	prompt, err := args.Steps.prompt()
	if err != nil {
		return nil, err
	}
	if args.Reasoning {
		if why := c.scope.MissingTranscript(); why != nil {
			return nil, why
		}
		prompt = prompt.Context("agent_reasoning", agentReasoning(c.scope.Event.Transcript()))
	}
	q := engine.Question{
		Prompt: prompt, Lead: args.Lead,
		Message: args.Message, Model: args.Model, Graded: args.Graded, FreeText: args.FreeText,
	}
	if q.Diff, err = built(c, args.Diff, declare.DiffSource); err != nil {
		return nil, err
	}
	if args.Transcript != nil {
		if q.Window, err = built(c, args.Transcript, declare.TranscriptWindow); err != nil {
			return nil, err
		}
	}
	return fields(c.scope.Pose(q))
}

// agentReasoning is what the assistant said in its last 10 lines among the transcript's last 50.
func agentReasoning(t sessions.Transcript) string {
	const lines, replies, chars = 50, 10, 500
	var texts []string
	for i, seen := t.Len()-1, 0; i >= max(0, t.Len()-lines) && seen < replies; i-- {
		if t.Type(i) != "assistant" {
			continue
		}
		seen++
		if text := py.Strip(t.Line(i).Text); text != "" {
			texts = append(texts, py.Head(text, chars))
		}
	}
	slices.Reverse(texts)
	return strings.Join(texts, "\n---\n")
}

func evaluate(c *callContext, args struct {
	Hook     json.RawMessage
	Steps    steps
	FreeText bool
}) (any, error) {
	h, err := built(c, args.Hook, declare.Hook)
	if err != nil {
		return nil, err
	}
	llm := h.LLM()
	if llm == nil {
		return nil, errors.New("only an LLM hook can be evaluated")
	}
	asked := *llm
	asked.OwnAnswer = args.FreeText
	if args.Steps != nil {
		prompt, err := args.Steps.prompt()
		if err != nil {
			return nil, err
		}
		asked.Built = &prompt
	}
	return fields(c.scope.Evaluate(asked))
}
