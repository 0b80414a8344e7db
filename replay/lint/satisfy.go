package lint

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/condition"
	"github.com/hooktui/hooktui/replay/internal/node"
)

// maxTrials bounds a search, which then takes the guards to be satisfiable.
const maxTrials = 20_000

// satisfiable is false only when no event passes all the guards. For each tool that they can tell apart, it tries both
// answers to every condition that the tool leaves open.
func (c *checker) satisfiable(guards []guard) bool {
	s := search{guards: guards, answers: map[*condition.Builtin]replay.Truth{}}
	// Beside the names given: no tool, an unknown one, and the aliases, which a name covers unevenly.
	tools := []string{"", "?", "Execute", "exec_command", "Create", "FetchUrl", "ExitSpecMode"}
	for _, g := range guards {
		walk(g.Condition, func(b *condition.Builtin) {
			if a := atomOf(b); b.Name == "tool" {
				tools = append(a.values, tools...)
			} else if a.name != "" {
				s.atoms = append(s.atoms, a)
			}
		})
	}
	return slices.ContainsFunc(append(tools, c.client.Tools()...), func(tool string) bool {
		return s.passes(callOf(tool), 0) || !strings.HasPrefix(tool, "mcp__") && s.passes(callOf("mcp__?__"+tool), 0)
	})
}

type search struct {
	guards  []guard
	atoms   []atom
	answers map[*condition.Builtin]replay.Truth
	trials  int
}

// passes reports whether some answers to the atoms from next on let that call through.
func (s *search) passes(call premise, next int) bool {
	known := premise(func(b *condition.Builtin) replay.Truth {
		if answer, ok := s.answers[b]; ok {
			return answer
		}
		return call(b)
	})
	if slices.ContainsFunc(s.guards, func(g guard) bool { return known.answer(g.Condition) == g.stops }) {
		return false
	}
	s.trials++
	if next == len(s.atoms) || s.trials > maxTrials {
		return true
	}
	a := s.atoms[next]
	defer delete(s.answers, a.Builtin)
	for _, answer := range []replay.Truth{replay.Yes, replay.No} {
		s.answers[a.Builtin] = answer
		if call(a.Builtin) != opposite(answer) && s.consistent(a, s.atoms[:next]) && s.passes(call, next+1) {
			return true
		}
	}
	return false
}

func (s *search) consistent(a atom, earlier []atom) bool {
	holds := s.answers[a.Builtin] == replay.Yes
	return !slices.ContainsFunc(earlier, func(b atom) bool {
		switch other := s.answers[b.Builtin] == replay.Yes; {
		case holds && other:
			return a.excludes(b) || b.excludes(a)
		case holds:
			return a.implies(b)
		case other:
			return b.implies(a)
		}
		return false
	})
}

// anyOf names the parameter of each condition that holds when one value of a list does.
var anyOf = map[string]string{
	"tool": "names", "agent": "names", "used_tool": "names", "used_skill": "names",
	"file_path": "globs", "touched_file": "globs", "read_file": "globs", "user_said": "regexes",
}

// An atom is a condition without parts, with its arguments in one spelling. Its name is "" for any other condition.
type atom struct {
	*condition.Builtin
	name string
	// values are its list, or the words of a command, and options all its other arguments.
	values  []string
	options string
}

func atomOf(c replay.Condition) atom {
	b, ok := c.(*condition.Builtin)
	if !ok || slices.Contains([]string{"or", "and", "not"}, b.Name) || holdsCode(b.Args) {
		return atom{}
	}
	a, list := atom{Builtin: b, name: b.Name}, anyOf[b.Name]
	if b.Name == "runs" || b.Name == "ran_command" {
		list = "argv"
	}
	if list != "" {
		a.values = variadic(b, list)
	}
	if list == "names" {
		a.values = strings.Split(strings.Join(a.values, "|"), "|")
	}
	var options []string
	switch {
	case b.Args.Is(node.Map):
		for i, key := range b.Args.Keys {
			if value := b.Args.Items[i]; list == "" || value != b.Args.Lookup(list) {
				options = append(options, key.Text+"="+string(value.JSON()))
			}
		}
		slices.Sort(options)
	case list == "":
		for _, value := range b.Args.List() {
			options = append(options, string(value.JSON()))
		}
	}
	a.options = strings.Join(options, ",")
	return a
}

func holdsCode(n *node.Node) bool {
	return n != nil && (n.Kind == node.Native || slices.ContainsFunc(n.Items, holdsCode))
}

// implies reports whether b surely holds wherever a does.
func (a atom) implies(b atom) bool {
	switch {
	case a.name != b.name || a.options != b.options:
		return false
	case anyOf[a.name] != "":
		return !slices.ContainsFunc(a.values, func(value string) bool { return !slices.Contains(b.values, value) })
	case a.name == "runs":
		return len(b.values) <= len(a.values) && slices.Equal(a.values[:len(b.values)], b.values)
	}
	return slices.Equal(a.values, b.values)
}

// excludes reports whether b surely fails wherever a holds.
func (a atom) excludes(b atom) bool {
	switch {
	case a.name == "agent" && b.name == "agent":
		return !slices.ContainsFunc(a.values, func(name string) bool { return slices.Contains(b.values, name) })
	case a.name == "source_edits" && b.name == "test_file":
		return !argument(a.Builtin, "include_tests", 1).Bool(false)
	}
	these, those := a.globs(), b.globs()
	return len(these) > 0 && len(those) > 0 && !slices.ContainsFunc(these, func(this string) bool {
		return slices.ContainsFunc(those, func(that string) bool { return mayOverlap(this, that) })
	})
}

// globs are those of which the event's file must match one, or nil.
func (a atom) globs() []string {
	switch a.name {
	case "file_path":
		return a.values
	case "source_edits":
		lang := argument(a.Builtin, "lang", 0).Str("py")
		if globs := astdiff.Lang(lang).Globs(); len(globs) > 0 {
			return globs
		}
		return []string{"*." + lang}
	}
	return nil
}

// mayOverlap is false when two globs demand different ends of a path or, if both are absolute, different starts.
func mayOverlap(a, b string) bool {
	end := func(glob string) string {
		if i := strings.LastIndexAny(glob, "*?]"); i >= 0 {
			return glob[i+1:]
		}
		return "/" + strings.TrimPrefix(glob, "/") // a whole path, or a whole name
	}
	start := func(glob string) string {
		if !strings.HasPrefix(glob, "/") {
			return ""
		}
		return glob[:strings.IndexAny(glob+"*", "*?[")]
	}
	either := func(has func(s, part string) bool, a, b string) bool { return has(a, b) || has(b, a) }
	return either(strings.HasSuffix, end(a), end(b)) && either(strings.HasPrefix, start(a), start(b))
}
