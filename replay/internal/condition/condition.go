// Package condition holds the built-in conditions, and builds them from their declarations.
package condition

import (
	"maps"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
)

type check func(s *engine.Scope) (engine.Finding, error)

// Builtin is a declared condition.
type Builtin struct {
	// Name is its name in a gate file, and Args its arguments as declared.
	Name string
	Args *node.Node
	// Parts are the conditions that or, and and not combine.
	Parts []engine.Condition

	label string
	check check
}

func (c *Builtin) String() string { return c.label }

// Check implements [engine.Condition].
func (c *Builtin) Check(s *engine.Scope) (engine.Finding, error) { return c.check(s) }

type builder func(args *node.Node) check

// onCall has the conditions that read the event's tool call.
func onCall() map[string]builder {
	return map[string]builder{
		"tool": tool, "file_path": filePath, "content": content, "pattern": pattern, "test_file": testFile,
		"source_edits": sourceEdits, "tool_input": toolInput, "workflow_script": workflowScript,
		"command": command, "runs": runs, "redirects": redirects, "commits": commits,
		"scratch_path": scratchPath, "rewriting_existing_plan": rewritingExistingPlan,
	}
}

// onTranscript has the conditions that search the transcript.
func onTranscript() map[string]builder {
	return map[string]builder{
		"touched_file": touchedFile, "read_file": readFile, "ran_command": ranCommand, "used_skill": usedSkill,
		"used_tool": usedTool, "user_said": userSaid, "in_plan_mode": inPlanMode, "all_edits_under": allEditsUnder,
		"edited_source": editedSource, "from_teammate": fromTeammate, "waiting": waiting,
	}
}

func builders() map[string]builder {
	all := map[string]builder{
		"agent": agent, "from_subagent": fromSubagent, "fresh_session": freshSession,
		"skip_permissions": skipPermissions, "headless": headless,
	}
	for name, build := range onCall() {
		all[name] = func(args *node.Node) check { return needsInput(build(args)) }
	}
	all["tool"] = tool
	for name, build := range onTranscript() {
		all[name] = func(args *node.Node) check { return needsTranscript(build(args)) }
	}
	return all
}

// needsInput wraps a check that reads the call's input. Where no record holds that, the check is unknown.
func needsInput(c check) check {
	return func(s *engine.Scope) (engine.Finding, error) {
		if s.Event.Tool != "" && s.Event.Kind() == "" && len(s.Call().Input) == 0 {
			if why := s.Event.Doubts()["tool_input"]; why != "" {
				return unknown("the call's input is not known: " + why)
			}
		}
		return c(s)
	}
}

// needsTranscript wraps a check that searches the transcript. If the transcript is missing, finding nothing gives
// unknown and not false.
func needsTranscript(c check) check {
	return func(s *engine.Scope) (engine.Finding, error) {
		f, err := c(s)
		if err == nil && !f.Holds {
			err = s.MissingTranscript()
		}
		return f, err
	}
}

// Names lists every condition.
func Names() []string {
	return append(slices.Sorted(maps.Keys(builders())), "and", "not", "or")
}

// Build makes the condition that n declares: a bare name, a map from one name to its arguments, or a loader's own.
func Build(n *node.Node) engine.Condition {
	if c, ok := n.Value.(engine.Condition); ok {
		return c
	}
	return New(n.Call("condition", Names()...))
}

// BuildAll is Build for each element of a list.
func BuildAll(n *node.Node) []engine.Condition {
	var all []engine.Condition
	for _, item := range n.List() {
		all = append(all, Build(item))
	}
	return all
}

// New makes the condition of that name.
func New(name string, args *node.Node) *Builtin {
	if items := args.List(); name == "ran_command" && len(items) == 1 && items[0].Lookup("regex") != nil {
		args = items[0] // [{regex: r}] is {regex: r}, after Python's RanCommand(Regex(r))
	}
	c := &Builtin{Name: name, Args: args}
	var shown []string
	switch name {
	case "": // a mistake, already recorded
	case "or", "and", "not":
		c.Parts = BuildAll(args)
		for _, part := range c.Parts {
			shown = append(shown, part.String())
		}
		c.check = junction(c.Parts, name == "or")
		if name == "not" {
			c.check = negation(c.check)
			if len(c.Parts) != 1 {
				args.Failf("not takes one condition, found %d", len(c.Parts))
			}
		}
	default:
		c.check, shown = builders()[name](args), showArgs(args)
	}
	c.label = ClassName(name) + "(" + strings.Join(shown, ", ") + ")"
	return c
}

// ClassName spells a snake_case name as Python's class.
func ClassName(name string) string {
	var class strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		if word != "" {
			class.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	return class.String()
}

func showArgs(args *node.Node) []string {
	var shown []string
	if args.Kind != node.Map {
		for _, item := range args.List() {
			shown = append(shown, item.Text)
		}
		return shown
	}
	for i, key := range args.Keys {
		if values := showArgs(args.Items[i]); i == 0 && args.Items[i].Kind == node.List {
			shown = append(shown, values...)
		} else {
			shown = append(shown, key.Text+"="+strings.Join(values, "|"))
		}
	}
	return shown
}

// NeedsCall reports whether c can say nothing at an event without a tool call.
func NeedsCall(c engine.Condition) bool {
	b, ok := c.(*Builtin)
	if !ok {
		return false
	}
	if len(b.Parts) > 0 {
		return !slices.ContainsFunc(b.Parts, func(part engine.Condition) bool { return !NeedsCall(part) })
	}
	return onCall()[b.Name] != nil
}

// junction stops at the first part whose answer is decisive: true for or, false for and. A part that cannot be known
// matters only when no other part decides.
func junction(parts []engine.Condition, decisive bool) check {
	return func(s *engine.Scope) (engine.Finding, error) {
		var details []lazy.Text
		var unknown error
		for _, part := range parts {
			f, err := part.Check(s)
			switch {
			case contexts.AsUnknown(err) != nil:
				unknown = err
			case err != nil || f.Holds == decisive:
				return f, err
			}
			details = append(details, f.Detail)
		}
		return engine.Finding{Holds: !decisive, Detail: lazy.Join(details, "; ")}, unknown
	}
}

func negation(c check) check {
	return func(s *engine.Scope) (engine.Finding, error) {
		f, err := c(s)
		f.Holds = !f.Holds
		return f, err
	}
}

func yes(format string, args ...any) (engine.Finding, error) {
	return engine.Finding{Holds: true, Detail: lazy.Sprintf(format, args...)}, nil
}

func no(format string, args ...any) (engine.Finding, error) {
	return engine.Finding{Detail: lazy.Sprintf(format, args...)}, nil
}

func unknown(why string) (engine.Finding, error) {
	return engine.Finding{}, &contexts.UnknownError{Reason: contexts.MissingInput, Why: why}
}

// brief is text from a transcript, cut to fit a sentence when it is printed.
type brief string

func (b brief) String() string { return "`" + display.Brief(string(b), 80) + "`" }

// quoted is a list of values from a declaration.
type quoted []string

func (q quoted) String() string { return "`" + strings.Join(q, "`, `") + "`" }
