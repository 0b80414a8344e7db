package lint

// The checks here find conditions that are sound alone, and that no event can satisfy together.

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/condition"
)

// clashes reports each smallest set of guards that stops every event. An `and` that never holds, where the hook does
// not depend on it, is doubtful.
func (c *checker) clashes() {
	guards, dead := slices.DeleteFunc(c.guards(), opaque), false
	for set := c.clash(guards); set != nil; set = c.clash(guards) {
		f := c.explainClash(set, guards)
		c.report(true, f.cause, f.fix)
		dead, guards = true, slices.DeleteFunc(guards, func(g guard) bool { return slices.Contains(f.covers, g) })
	}
	if dead {
		return
	}
	for _, g := range guards {
		walk(g.Condition, func(b *condition.Builtin) {
			if parts := wanted(b.Parts...); b.Name == "and" && !c.satisfiable(parts) {
				c.report(false, fmt.Sprintf("%s never holds, since its parts exclude each other.", b),
					c.explainClash(c.clash(parts), parts).fix)
			}
		})
	}
}

// opaque reports whether a guard is the user's own code. Such a guard may hold anywhere, so it clashes with nothing.
func opaque(g guard) bool {
	_, builtin := g.Condition.(*condition.Builtin)
	return !builtin
}

func wanted(conditions ...replay.Condition) (guards []guard) {
	for _, c := range conditions {
		guards = append(guards, guard{c, replay.No})
	}
	return slices.DeleteFunc(guards, opaque)
}

// clash returns guards that stop every event and of which none can be spared, or nil.
func (c *checker) clash(guards []guard) []guard {
	if c.satisfiable(guards) {
		return nil
	}
	set := slices.Clone(guards)
	for i := len(set) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(set), i, i+1); !c.satisfiable(fewer) {
			set = fewer
		}
	}
	return set
}

// An explanation is the finding for a clash, and the guards that it settles.
type explanation struct {
	cause, fix string
	covers     []guard
}

func (c *checker) explainClash(set, all []guard) explanation {
	var needed, refused []string
	for _, g := range set {
		if g.stops == replay.No {
			needed = append(needed, g.String())
		} else {
			refused = append(refused, g.String())
		}
	}
	e := explanation{covers: set}
	first := set[0].Condition.(*condition.Builtin)
	switch {
	case len(needed) == 0:
		e.cause = fmt.Sprintf("With %s in skip_if, every event is skipped.", listed(refused))
		e.fix = "Narrow skip_if: any one of its conditions skips the hook."
	case slices.Equal(needed, []string{"Waiting()"}) && slices.Equal(refused, needed):
		e.cause = "The hook needs Waiting() and is skipped for it, as a gate on Stop is by default."
		e.fix = "Set guards_waiting to false, and keep it out of skip_if."
	case len(refused) > 0:
		e.cause = fmt.Sprintf("Every event that passes %s is skipped for %s.", listed(needed), listed(refused))
		e.fix = "Narrow skip_if, or take the condition out of one of the two."
	case len(set) == 1 && first.Name == "and" && !c.satisfiable(wanted(first.Parts...)):
		parts := wanted(first.Parts...)
		e = c.explainClash(c.clash(parts), parts)
		e.covers = set
	case len(set) == 1:
		e.cause, e.fix = fmt.Sprintf("%s holds at no event.", needed[0]), "Remove the parts that exclude each other."
	default:
		e.cause = fmt.Sprintf("%s must all hold, and no event has them together.", listed(needed))
		if len(set) == 2 {
			e.cause = fmt.Sprintf("%s must both hold, and they exclude each other.", listed(needed))
		}
		e.fix = "For either one, put them under one `or` (Or in Python)."
		if list, merged := c.oneList(set, all, path.Ext(c.hook.Source.File) == ".py"); list != "" {
			e.fix, e.covers = "For either one, write one list: "+list+".", merged
		}
	}
	return e
}

func listed(names []string) string { return strings.Join(names, " and ") }

// oneList writes the single condition that clashing lists were meant to be. For example, `tool: Edit` and `tool: Write`
// become `tool: [Edit, Write]`. merged is the guards that it replaces.
func (c *checker) oneList(set, all []guard, python bool) (text string, merged []guard) {
	name := atomOf(set[0].Condition).name
	alike := func(g guard) bool {
		a := atomOf(g.Condition)
		return g.stops == replay.No && a.name == name && anyOf[name] != "" && a.options == ""
	}
	if slices.ContainsFunc(set, func(g guard) bool { return !alike(g) }) {
		return "", nil
	}
	var values []string
	for _, g := range all {
		if !slices.Contains(set, g) && (!alike(g) || c.satisfiable([]guard{set[0], g})) {
			continue
		}
		merged = append(merged, g)
		for _, value := range atomOf(g.Condition).values {
			if python || name == "file_path" {
				value = strconv.Quote(value)
			}
			if !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
	}
	if python {
		return fmt.Sprintf("`%s(%s)`", condition.ClassName(name), strings.Join(values, ", ")), merged
	}
	return fmt.Sprintf("`%s: [%s]`", name, strings.Join(values, ", ")), merged
}
