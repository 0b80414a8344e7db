package python

import (
	"encoding/json"
	"fmt"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/replay/internal/condition"
	"github.com/hooktui/hooktui/replay/internal/declare"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

type none struct{}

func payload(c *callContext, _ none) (any, error) {
	return json.RawMessage(c.scope.Event.Payload()), nil
}

// optional is text, or Python's None.
func optional(text string, ok bool) (any, error) {
	if !ok {
		return nil, nil
	}
	return text, nil
}

func known(what string, in sessions.Input, ok bool) (any, error) {
	if ok && !in.Known() {
		return nil, &contexts.UnknownError{Reason: contexts.MissingInput, Why: what + " is not known: " + in.Note}
	}
	return optional(in.Text, ok)
}

func field(c *callContext, args struct{ Name string }) (any, error) {
	s := c.scope
	switch args.Name {
	case "content":
		return optional(s.NewText())
	case "old":
		return optional(s.Call().OldText())
	case "command":
		return s.Call().Command, nil
	case "agent_type":
		return optional(s.AgentType(), s.AgentType() != "")
	case "replaced":
		in, ok := s.Replaced()
		return known("evt.replaced", in, ok)
	}
	if _, isEdit := s.Replaced(); !isEdit || s.Event.Name != sessions.PreToolUse {
		return nil, nil
	}
	if args.Name == "pre_image" {
		return known("evt.pre_image", s.Event.Before(), true)
	}
	return known("evt.post_image", s.Event.After(), true)
}

// heldFile is the event's own file as it stood on disk then, where the transcript has that.
func heldFile(c *callContext, _ none) (any, error) {
	s := c.scope
	var in sessions.Input
	exists := true
	if s.Event.Name == sessions.PreToolUse {
		in = s.Event.Before()
		exists = in.Text != "" || s.Call().Kind != sessions.KindWrite
	} else if pre := s.Earlier(s.Event.ToolUseID); pre != nil && s.Event.Name == sessions.PostToolUse {
		in = pre.After()
	}
	if !in.Known() {
		return nil, nil
	}
	return map[string]any{"text": in.Text, "origin": in.Origin, "exists": exists}, nil
}

func script(c *callContext, _ none) (any, error) {
	in, ok := c.scope.Script()
	return known("the workflow's script", in, ok)
}

// built builds a declaration that a running callback sent, such as a condition, and caches it for the session.
func built[T any](c *callContext, declared json.RawMessage, build func(*node.Node) T) (T, error) {
	if value, ok := c.session.built[string(declared)].(T); ok {
		return value, nil
	}
	doc := &node.Document{}
	value := build(c.session.rt.toNode(declared, doc, 0))
	if err := doc.Err(); err != nil {
		return value, withoutPlace{err, ":0: "}
	}
	if len(c.session.built) < maxBuilt {
		c.session.built[string(declared)] = value
	}
	return value, nil
}

const maxBuilt = 1000

func check(c *callContext, args struct{ Condition json.RawMessage }) (any, error) {
	test, err := built(c, args.Condition, condition.Build)
	if err != nil {
		return nil, err
	}
	f, err := test.Check(c.scope)
	return f.Holds, err
}

// content computes a built-in context. For Introduced it lists the constructs too, or has None where none can be.
func content(c *callContext, args struct{ Context json.RawMessage }) (any, error) {
	context, err := built(c, args.Context, declare.Context)
	if err != nil {
		return nil, err
	}
	found, err := context.Content(c.scope.Subject)
	var introduced []string
	if found.Origin != "" {
		introduced = []string{}
	}
	for _, construct := range found.Constructs {
		if construct.Status == contexts.ConstructIntroduced {
			introduced = append(introduced, construct.Text)
		}
	}
	return map[string]any{"text": found.Text, "introduced": introduced}, err
}

func diff(c *callContext, args struct{ Source string }) (any, error) {
	text, err := c.scope.Diff(args.Source)
	if err != nil {
		return nil, fmt.Errorf("evt.ctx.diff: %w", err)
	}
	return text, nil
}

func firedThisTurn(c *callContext, _ none) (any, error) { return c.scope.FiredThisTurn(), nil }

func recordFire(c *callContext, _ none) (any, error) {
	c.scope.MarkTurn()
	return nil, nil
}

func fields(v *engine.Verdict, err error) (any, error) {
	if v == nil {
		return nil, err
	}
	return v.Fields, nil
}
