package declare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

// FileKeys are the keys at the top of a gate file that [ShareBlocks] reads.
var FileKeys = []string{"blocks", "vars", "max_context_tokens"}

var blockKeys = []string{"blocks", "event_blocks", "max_context_tokens"}

// ShareBlocks gives the file's own blocks, variables and budget to each of its LLM hooks.
func ShareBlocks(file node.Fields, hooks []*engine.Hook) {
	r := blockReader{layer: blocks.Config}
	entries, budget, vars := r.entries(file.Get("blocks")), file.Get("max_context_tokens").Count(0), file.Get("vars")
	if vars.Set() && vars.Kind != node.Map {
		vars.Failf("vars is a map from names to values")
	}
	for _, h := range hooks {
		llm := h.LLM()
		if llm == nil {
			continue
		}
		l := &llm.Layers
		l.Stack, l.Vars = l.Stack.With(blocks.Config, entries...), file.At.Doc.Vars
		if l.Budget == 0 {
			l.Budget = budget
		}
		h.Problems, r.problems = append(h.Problems, r.problems...), nil
	}
}

// hookBlocks reads a hook's gate and event layers, once its events are known.
func (d *draft) hookBlocks(f node.Fields, l *engine.Layers) {
	r := blockReader{layer: blocks.Gate}
	l.Stack, l.Budget = l.Stack.With(blocks.Gate, r.entries(f.Get("blocks"))...), f.Get("max_context_tokens").Count(0)
	r.layer = blocks.Event
	var byTool []engine.EventBlocks
	for key, value := range members(f.Get("event_blocks"),
		"event_blocks is a map from an event's or a tool's name to blocks") {
		isEvent := slices.ContainsFunc(sessions.AllEventNames(),
			func(name string) bool { return strings.EqualFold(name, key.Text) })
		if len(d.Events) > 0 && (isEvent || !slices.ContainsFunc(d.Events, sessions.IsToolEvent)) {
			l.ByEvent = append(l.ByEvent,
				engine.EventBlocks{Name: key.Choice("event of this hook", d.Events...), Entries: r.entries(value)})
		} else {
			byTool = append(byTool, engine.EventBlocks{Name: key.Text, Entries: r.entries(value)})
		}
	}
	l.ByEvent, d.Problems = append(l.ByEvent, byTool...), append(d.Problems, r.problems...)
}

// members yields a map's keys and values. For a node that is set and is no map, it records the mistake.
func members(n *node.Node, mistake string) func(yield func(key, value *node.Node) bool) {
	return func(yield func(key, value *node.Node) bool) {
		if n.Set() && n.Kind != node.Map {
			n.Failf("%s", mistake)
		}
		for i := 0; n.Is(node.Map) && i < len(n.Keys) && yield(n.Keys[i], n.Items[i]); i++ {
		}
	}
}

type blockReader struct {
	layer    blocks.Layer
	problems []engine.Problem
}

// replacements are the legacy spellings, and what to write for each.
var replacements = map[string]string{
	"set_static": "KEY: {value: TEXT, prefix: true}", "set_dynamic": "KEY: {expr: EXPRESSION}", "disable": "KEY: null",
	"enable": "KEY: true",
}

func (r *blockReader) entries(n *node.Node) []blocks.Entry {
	var entries []blocks.Entry
	add := func(key *node.Node, v blocks.Value) {
		e := blocks.Entry{Key: key.Str(""), Value: v}
		if err := e.Check(); err != nil {
			key.Failf("in the %s layer, %v", r.layer, err)
		}
		entries = append(entries, e)
	}
	for key, value := range members(n, "blocks is a map from keys to values") {
		switch spelling := key.Text; {
		case replacements[spelling] == "":
			add(key, r.value(key, value))
		case value.Kind == node.Map: // set_static: {KEY: TEXT}
			for i, inner := range value.Keys {
				add(inner, r.legacy(key, inner, value.Items[i]))
			}
		case spelling == "disable" || spelling == "enable": // disable: [KEY]
			for _, inner := range value.List() {
				add(inner, r.legacy(key, inner, nil))
			}
		default:
			value.Failf("%s takes a map from keys to values; better, write `%s`", spelling, replacements[spelling])
		}
	}
	return entries
}

func (r *blockReader) value(key, n *node.Node) blocks.Value {
	switch {
	case !n.Set() || n.Kind == node.Bool && n.Text == "false":
		return blocks.Off()
	case n.Kind == node.Bool:
		return blocks.On()
	case n.Kind != node.Map:
		return blocks.Text(n.Str(""))
	case len(n.Keys) == 1 && replacements[n.Keys[0].Text] != "": // KEY: {set_static: TEXT}
		return r.legacy(n.Keys[0], key, n.Items[0])
	}
	f := n.Fields("value", "expr", "prefix")
	return r.table(key, f, f.Get("prefix").Bool(false))
}

func (r *blockReader) table(key *node.Node, f node.Fields, prefix bool) blocks.Value {
	if f.Get("value").Set() == f.Get("expr").Set() {
		f.At.Failf("in the %s layer, %q needs exactly one of value and expr", r.layer, key.Text)
	}
	if f.Get("expr").Set() {
		return r.expression(key, f.Get("expr"), prefix)
	}
	return blocks.Literal(f.Get("value").Str(""), prefix)
}

func (r *blockReader) expression(key, source *node.Node, prefix bool) blocks.Value {
	v, err := blocks.Expression(source.Str(""), prefix)
	if err == nil {
		err = v.CheckVars(source.Doc.Vars)
	}
	if err != nil {
		source.Failf("in the %s layer, the expression of %q is invalid: %v", r.layer, key.Text, err)
	}
	return v
}

func (r *blockReader) legacy(spelling, key, n *node.Node) blocks.Value {
	problem := engine.Problem{
		Announce: true, Source: engine.Source{File: spelling.Doc.File, Line: spelling.Line},
		Cause: fmt.Sprintf("`%s` is a legacy spelling.", spelling.Text),
		Fix:   fmt.Sprintf("Write `%s`.", replacements[spelling.Text]),
	}
	if !slices.Contains(r.problems, problem) {
		r.problems = append(r.problems, problem)
	}
	switch {
	case spelling.Text == "disable":
		return blocks.Off()
	case spelling.Text == "enable":
		return blocks.On()
	case n.Kind == node.Map:
		return r.table(key, n.Fields("value", "expr"), spelling.Text == "set_static")
	case spelling.Text == "set_dynamic":
		return r.expression(key, n, false)
	}
	return blocks.Literal(n.Str(""), true)
}
