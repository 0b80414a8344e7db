package lint

import (
	"path"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/condition"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

// A premise says what one condition answers at the events in question, where that is certain.
type premise func(*condition.Builtin) replay.Truth

// A guard is a condition of the hook, and the answer that stops it.
type guard struct {
	replay.Condition
	stops replay.Truth
}

func (c *checker) guards() []guard {
	var when replay.Condition
	switch h := c.hook.Handler.(type) {
	case *engine.LLM:
		when = h.When
	case *engine.Nudge:
		when = h.When
	}
	var all []guard
	for _, wanted := range append(slices.Clip(c.hook.OnlyIf), when) {
		all = append(all, guard{wanted, replay.No})
	}
	for _, unwanted := range c.hook.SkipIf {
		all = append(all, guard{unwanted, replay.Yes})
	}
	return all
}

// admits reports whether the hook's conditions can let such an event through.
func (c *checker) admits(p premise) bool {
	return !slices.ContainsFunc(c.guards(), func(g guard) bool { return p.answer(g.Condition) == g.stops })
}

func (p premise) answer(c replay.Condition) replay.Truth {
	b, ok := c.(*condition.Builtin)
	if !ok {
		return replay.Maybe
	}
	switch b.Name {
	case "or":
		return p.junction(b.Parts, replay.Yes)
	case "and":
		return p.junction(b.Parts, replay.No)
	case "not":
		return opposite(p.junction(b.Parts, replay.No))
	}
	return p(b)
}

func (p premise) junction(parts []replay.Condition, decisive replay.Truth) replay.Truth {
	result := opposite(decisive)
	for _, part := range parts {
		switch p.answer(part) {
		case decisive:
			return decisive
		case replay.Maybe:
			result = replay.Maybe
		}
	}
	return result
}

func opposite(t replay.Truth) replay.Truth {
	return [...]replay.Truth{replay.No: replay.Yes, replay.Yes: replay.No, replay.Maybe: replay.Maybe}[t]
}

func possibly(can bool) replay.Truth {
	if can {
		return replay.Maybe
	}
	return replay.No
}

// everyField is a tool input that has every field which a condition reads, so that it can stand for a call of any tool.
const everyField = `{"command": "x", "file_path": "x", "notebook_path": "x", "content": "x", "new_source": "x",
	"old_string": "x", "new_string": "x", "edits": [{"old_string": "x", "new_string": "x"}]}`

// callOf is the premise that the event is a call of that tool or, for "", no call.
func callOf(tool string) premise {
	call := sessions.ParseCall(tool, []byte(everyField))
	_, writes := call.NewText()
	return func(b *condition.Builtin) replay.Truth {
		switch b.Name {
		case "tool":
			if tool != "" && sessions.NewToolNames(variadic(b, "names")...).Match(tool) {
				return replay.Yes
			}
			return replay.No
		case "source_edits":
			return possibly(call.Kind == sessions.KindEdit || call.Kind == sessions.KindWrite)
		case "content", "pattern":
			return possibly(writes)
		case "file_path", "test_file", "scratch_path", "rewriting_existing_plan":
			return possibly(call.Path != "")
		case "command", "runs", "redirects", "commits":
			return possibly(call.Command != "")
		case "workflow_script":
			return possibly(call.Kind == sessions.KindWorkflow)
		case "fresh_session":
			return possibly(tool == "")
		}
		return replay.Maybe
	}
}

// fileIn is the premise that the event's file is in that language.
func fileIn(lang astdiff.Lang) premise {
	return func(b *condition.Builtin) replay.Truth {
		switch b.Name {
		case "file_path":
			return possibly(slices.ContainsFunc(variadic(b, "globs"), func(glob string) bool {
				suffix := path.Ext(glob)
				return suffix == "" || strings.ContainsAny(suffix, "*?[]{}") || astdiff.LangOf("a"+suffix) == lang
			}))
		case "source_edits":
			key := argument(b, "lang", 0).Str("py")
			return possibly(astdiff.Lang(key) == lang || astdiff.LangOf("a."+key) == lang)
		}
		return replay.Maybe
	}
}

// variadic returns the values of a condition's first parameter, such as Edit and Write in Tool("Edit", "Write").
func variadic(b *condition.Builtin, name string) []string {
	if b.Args.Is(node.Map) {
		return b.Args.Lookup(name).Strings()
	}
	return b.Args.Strings()
}

// argument is the value of a parameter, given by name or at that position. It is nil when left out.
func argument(b *condition.Builtin, name string, position int) *node.Node {
	if b.Args.Is(node.Map) {
		return b.Args.Lookup(name)
	}
	if given := b.Args.List(); position < len(given) {
		return given[position]
	}
	return nil
}
