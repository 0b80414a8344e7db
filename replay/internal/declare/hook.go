// Package declare builds hooks from their declarations. It knows each primitive's parameters and defaults, so that
// every kind of hook file means the same by them.
package declare

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay/internal/condition"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

// draft is a hook that a primitive has given its defaults, before the keys that all hooks share are read.
type draft struct {
	engine.Hook
	// prefix and hashed make the name of a hook that has none.
	prefix, hashed string
	// gate means that it blocks by default only when the agent is not waiting.
	gate bool
}

type primitive struct {
	keys  []string
	build func(f node.Fields) draft
}

func primitives() map[string]primitive {
	llm := []string{"prompt", "message", "signals", "when", "contexts",
		"max_context", "transcript", "diff", "model", "specialty", "agent"}
	llm = append(llm, blockKeys...)
	nudge := []string{"message", "when", "signals", "guards_waiting"}
	return map[string]primitive{
		"llm_gate":  {append(slices.Clip(llm), "guards_waiting"), llmGate},
		"llm_nudge": {llm, llmNudge},
		"gate":      {nudge, func(f node.Fields) draft { return nudgeOrGate(f, true) }},
		"nudge": {append(slices.Clip(nudge), "block"),
			func(f node.Fields) draft { return nudgeOrGate(f, f.Get("block").Bool(false)) }},
		"hook":          {[]string{"message", "block"}, plainHook},
		"block_command": {[]string{"pattern", "reason", "hint"}, blockCommand},
		"focus": {[]string{"rules", "context_focus", "practical_focus", "thresholds", "skill_count"},
			focusHook},
		"warn_command": {[]string{"pattern", "message"}, warnCommand},
	}
}

var sharedKeys = []string{
	"name", "kind", "label", "events", "only_if", "skip_if", "max_fires", "tests",
	"respect_gitignore", "skip_planning_agents", "async", "advisory_on_deny", "approve",
}

// Hook builds the hook that n declares. It returns nil, or a hook that must not be used, after a mistake.
func Hook(n *node.Node) *engine.Hook {
	if handler := n.Lookup("handler"); handler.Is(node.Native) {
		return withHandler(n, handler.Value.(engine.Handler))
	}
	all := primitives()
	kinds := slices.Sorted(maps.Keys(all))
	if !n.Lookup("kind").Set() {
		every := slices.Clone(sharedKeys)
		for _, kind := range kinds {
			every = append(every, all[kind].keys...)
		}
		n.Fields(every...).At.Failf("\"kind\" is missing; it is one of %s", strings.Join(kinds, ", "))
		return nil
	}
	kind := n.Lookup("kind").Choice("kind", kinds...)
	if kind == "" {
		return nil
	}
	f := n.Fields(slices.Concat(sharedKeys, all[kind].keys, misplaced(n, kind, all))...)
	d := all[kind].build(f)
	d.Kind, d.Source = kind, engine.Source{File: n.Doc.File, Line: n.Line}
	d.finish(f)
	return &d.Hook
}

// misplaced reports and returns the keys of n that only other kinds of hook take.
func misplaced(n *node.Node, kind string, all map[string]primitive) (keys []string) {
	for _, key := range n.Keys {
		var takers []string
		for other, p := range all {
			if slices.Contains(p.keys, key.Text) {
				takers = append(takers, other)
			}
		}
		slices.Sort(takers)
		if len(takers) > 0 && !slices.Contains(takers, kind) {
			key.Failf("%s takes no %q, which is for %s; its own keys are %s", kind,
				key.Text, strings.Join(takers, ", "), strings.Join(all[kind].keys, ", "))
			keys = append(keys, key.Text)
		}
	}
	return keys
}

// withHandler builds a hook whose loader brings its own handler. Its message only describes it.
func withHandler(n *node.Node, handler engine.Handler) *engine.Hook {
	f := n.Fields(append(slices.Clip(sharedKeys), "handler", "message")...)
	d := draft{prefix: f.Get("kind").Str(""), hashed: f.Get("message").Str("")}
	d.Kind, d.Source, d.Summary = d.prefix, engine.Source{File: n.Doc.File, Line: n.Line}, summary(d.hashed)
	d.Handler, d.SkipPlanningAgents = handler, d.Kind == "on"
	d.finish(f)
	return &d.Hook
}

func (d *draft) finish(f node.Fields) {
	d.Name = f.Get("name").Str(d.derivedName(f.Get("label").Str("")))
	if n := f.Get("events"); n.Set() || len(d.Events) == 0 {
		d.Events = events(f.Need("events"))
	}
	if n := f.Get("max_fires"); n != nil {
		d.MaxFires = nil
		if n.Set() {
			d.MaxFires = new(n.Count(0))
		}
	}
	d.Ignored = ignoredFiles(f.Get("respect_gitignore"))
	d.readApproval(f.Get("approve"))
	d.SkipPlanningAgents = f.Get("skip_planning_agents").Bool(d.SkipPlanningAgents)
	d.Async, d.AdvisoryOnDeny = f.Get("async").Bool(false), f.Get("advisory_on_deny").Bool(false)
	if f.Get("guards_waiting").Bool(d.gate && (d.Listens(sessions.Stop) || d.Listens(sessions.SubagentStop))) {
		d.SkipIf = append(d.SkipIf, condition.New("waiting", &node.Node{}))
	}
	d.OnlyIf = append(d.OnlyIf, d.conditions(f.Get("only_if"))...)
	d.SkipIf = append(d.SkipIf, d.conditions(f.Get("skip_if"))...)
	if llm := d.LLM(); llm != nil {
		d.hookBlocks(f, &llm.Layers)
	}
	for _, n := range f.Get("tests").List() {
		d.Tests = append(d.Tests, test(&d.Hook, n))
	}
}

func ignoredFiles(respect *node.Node) engine.IgnoredFiles {
	switch {
	case !respect.Set():
		return engine.IgnoredByRules
	case respect.Bool(true):
		return engine.SkipIgnored
	}
	return engine.SeeIgnored
}

func (d *draft) readApproval(n *node.Node) {
	d.Approves = n.Bool(false)
	switch {
	case !d.Approves:
	case d.Blocks():
		n.Failf("a hook that blocks cannot approve; approve is for hooks that warn")
	case !d.Listens(sessions.PreToolUse) && !d.Listens(sessions.PermissionRequest):
		n.Failf("there is nothing to approve at %s; a call is approved at PreToolUse or PermissionRequest",
			strings.Join(d.Events, " or "))
	}
}

// ErrNeedsCall marks a condition on the tool call in a hook whose events have none, such as `tool: Bash` at Stop.
var ErrNeedsCall = errors.New("reads a tool call")

func (d *draft) conditions(list *node.Node) []engine.Condition {
	all := condition.BuildAll(list)
	for i, c := range all {
		if condition.NeedsCall(c) && len(d.Events) > 0 && !slices.ContainsFunc(d.Events, sessions.IsToolEvent) {
			list.List()[i].Failf(
				"%s %w, and %s has none; to look at earlier calls use touched_file, ran_command or used_tool",
				c, ErrNeedsCall, strings.Join(d.Events, " or "))
		}
	}
	return all
}

// events reads event names, which may also be joined by vertical bars, into their declaration order.
func events(n *node.Node) []string {
	var names []string
	for _, item := range n.List() {
		for name := range strings.FieldsFuncSeq(item.Str(""), func(r rune) bool { return r == '|' || r == ',' }) {
			names = append(names, item.Spelled(strings.TrimSpace(name), "event", sessions.AllEventNames()))
		}
	}
	return slices.DeleteFunc(sessions.AllEventNames(), func(name string) bool { return !slices.Contains(names, name) })
}

// derivedName is captain-hook's name for the hook: the file's stem, the primitive, and the label or a hash.
func (d *draft) derivedName(label string) string {
	suffix := fmt.Sprintf("%x", sha256.Sum256([]byte(d.hashed)))[:8]
	if label != "" {
		suffix = strings.Join(strings.FieldsFunc(strings.ToLower(label), func(r rune) bool {
			return (r < 'a' || r > 'z') && (r < '0' || r > '9')
		}), "_")
	}
	base := filepath.Base(d.Source.File)
	return strings.TrimSuffix(base, filepath.Ext(base)) + ":" + d.prefix + "_" + suffix
}

func summary(message string) string {
	first, _, _ := strings.Cut(py.Strip(message), "\n")
	return display.Brief(first, 200)
}
