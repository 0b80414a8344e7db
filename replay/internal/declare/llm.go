package declare

import (
	"encoding/json"
	"strings"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/pyjson"
	"github.com/hooktui/hooktui/replay/internal/condition"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

// Message and Keep are the callbacks that a loader may put in a native node.
type (
	Message = func(s *engine.Scope, verdict map[string]any) (string, error)
	Keep    = func(s *contexts.Subject, text string) (bool, error)
)

func llmGate(f node.Fields) draft {
	d := llm(f, true)
	d.prefix, d.gate, d.Events = "llm_gate", true, stopEvents()
	return d
}

func llmNudge(f node.Fields) draft {
	d := llm(f, false)
	d.prefix, d.Events, d.MaxFires, d.SkipPlanningAgents = "llm_nudge", []string{sessions.PostToolUse}, new(3), true
	return d
}

func llm(f node.Fields, blocks bool) draft {
	h := &engine.LLM{
		Prompt: f.Need("prompt").Str(""), Blocks: blocks,
		When: optionalCondition(f.Get("when")), Signals: signals(f.Get("signals")),
		MaxContext: f.Get("max_context").Count(contexts.DefaultMaxLen),
		Window:     TranscriptWindow(f.Get("transcript")), Diff: DiffSource(f.Get("diff")), Model: "small",
	}
	if n := f.Get("model"); n.Set() {
		h.Model = n.Choice("model", "small", "medium", "large")
	}
	for _, n := range f.Get("contexts").List() {
		h.Contexts = append(h.Contexts, Context(n))
	}
	d := draft{hashed: h.Prompt}
	d.Handler, d.Summary = h, summary(h.Prompt)
	if callback, ok := f.Need("message").Value.(Message); ok {
		h.Message = callback
	} else {
		h.Template = f.Get("message").Str("")
		h.Message, d.Summary = fillFromVerdict(h.Template), summary(h.Template)
	}
	return d
}

func fillFromVerdict(template string) Message {
	return func(_ *engine.Scope, verdict map[string]any) (string, error) {
		vars := map[string]string{}
		for key, value := range verdict {
			raw, err := json.Marshal(value)
			if err != nil {
				return "", err
			}
			vars[key] = pyjson.Str(raw)
		}
		return contexts.Fill(template, vars)
	}
}

// TranscriptWindow reads the transcript option as a number of lines.
func TranscriptWindow(n *node.Node) int {
	if !n.Set() {
		return engine.RecentWindow
	}
	on, isBool := n.AsBool()
	switch {
	case n.Kind == node.Number:
		return n.Count(0)
	case isBool && !on:
		return 0
	case !isBool && n.Choice("transcript window", "recent", "full", "true", "false") == "full":
		return engine.WholeTranscript
	}
	return engine.RecentWindow
}

// DiffSource reads the diff option: "" for no diff.
func DiffSource(n *node.Node) string {
	if !n.Set() {
		return ""
	}
	if on, isBool := n.AsBool(); isBool {
		if on {
			return "uncommitted"
		}
		return ""
	}
	source := n.Str("")
	if strings.HasPrefix(source, "-") {
		n.Failf("diff is true, staged or a git ref, and no ref starts with a dash: %q", source)
	}
	if lower := strings.ToLower(source); lower == "staged" || lower == "uncommitted" {
		return lower
	}
	return source
}

// Context builds the prompt context that n declares. After a mistake it must not be used.
func Context(n *node.Node) contexts.Context {
	if c, ok := n.Value.(contexts.Context); ok {
		return c
	}
	name, args := n.Call("context", "introduced", "before_edit",
		"after_edit", "user_messages", "workflow_script_source")
	switch name {
	case "introduced":
		return introduced(args)
	case "before_edit":
		c := contexts.NewBeforeEdit()
		readSlot(&c.Slot, args.Args("tag", "required"))
		return c
	case "after_edit":
		c := contexts.NewAfterEdit()
		readSlot(&c.Slot, args.Args("tag", "required"))
		return c
	case "user_messages":
		c, f := contexts.NewUserMessages(), args.Args("last", "per_message", "tag", "required")
		c.Last, c.PerMessage = f.Get("last").Count(c.Last), f.Get("per_message").Count(c.PerMessage)
		readSlot(&c.Slot, f)
		return c
	case "workflow_script_source":
		c := contexts.NewWorkflowScriptSource()
		readSlot(&c.Slot, args.Args("tag", "required"))
		return c
	}
	return contexts.Fixed{}
}

func readSlot(slot *contexts.Slot, f node.Fields) {
	slot.Tag, slot.Required = f.Get("tag").Str(slot.Tag), f.Get("required").Bool(slot.Required)
}

func introduced(args *node.Node) contexts.Context {
	f := args.Args("kind", "pattern", "required", "tag", "keep")
	if f.Get("kind").Set() == f.Get("pattern").Set() {
		f.At.Failf("Introduced requires exactly one of kind or pattern")
	}
	query := astdiff.Pattern(f.Get("pattern").Str(""))
	if f.Get("kind").Set() {
		var kinds []string
		for _, kind := range f.Get("kind").Strings() {
			if strings.EqualFold(kind, "comment_types") {
				kinds = append(kinds, astdiff.CommentTypes()...)
			} else {
				kinds = append(kinds, kind)
			}
		}
		query = astdiff.Kinds(kinds...)
	}
	c := contexts.NewIntroduced(query)
	readSlot(&c.Slot, f)
	if n := f.Get("keep"); n.Is(node.Native) {
		c.Keep = n.Value.(Keep)
	} else if n.Set() {
		re := n.Regex(0)
		c.MayKeep = re.MayMatchWithin
		c.Keep = func(s *contexts.Subject, text string) (bool, error) {
			match, err := condition.Search(engine.ScopeOf(s), re, text)
			return match != nil, err
		}
	}
	return c
}
