package checkout

import (
	"maps"
	"slices"

	"github.com/hooktui/hooktui/sessions"
)

// State says how the copy was made, and how far it can be trusted.
type State struct {
	Commit    string            // HEAD in the copy, in full; "" if there is none
	Branch    string            // "" if HEAD is detached
	Prefix    string            // see [Copy.Prefix]
	Uncertain []string          // the files that may be wrong, missing or too many, in order
	Reasons   map[string]string // why each of those may be
	Notes     []string          // how the commit was found, and what else the user should know
}

// A Source says where a file of the copy comes from.
type Source struct {
	Origin  sessions.Origin // a file from a commit is Recorded
	Note    string
	Certain bool
}

// State describes the copy after a Move.
func (c *Copy) State() State {
	s := State{Commit: c.git.head, Branch: c.git.branch, Prefix: c.prefix, Uncertain: c.Uncertain()}
	s.Reasons = map[string]string{}
	for _, name := range s.Uncertain {
		s.Reasons[name] = c.Source(name).Note
	}
	s.Notes = append([]string{c.ground.note}, c.git.notes...)
	if what := c.shown.Unlisted(); what != "" && c.ground.source.Certain && c.Session != nil {
		s.Notes = append(s.Notes, "files that the session never names are as git has them, though "+what+
			" may have changed or added some")
	}
	return s
}

// Uncertain lists the files that may be wrong, missing or too many, in order.
func (c *Copy) Uncertain() []string {
	if c.plan.uncertain == nil {
		doubted := map[string]bool{}
		for name, source := range c.plan.sources {
			doubted[name] = !source.Certain
		}
		for name := range c.plan.files {
			doubted[name] = !c.Source(name).Certain
		}
		maps.DeleteFunc(doubted, func(_ string, doubt bool) bool { return !doubt })
		c.plan.uncertain = append([]string{}, slices.Sorted(maps.Keys(doubted))...)
	}
	return slices.Clip(c.plan.uncertain)
}

// Source says where a file, or the lack of one, comes from.
func (c *Copy) Source(name string) Source {
	if source, ok := c.plan.sources[name]; ok {
		return source
	}
	if c.folder.missing[c.plan.files[name].blob] {
		return Source{sessions.Unknown, "the repository lacks its content, and nothing is fetched", false}
	}
	return c.ground.source
}
