package workspace

import (
	"maps"
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace/follow"
)

// An id stands for one hook or one event for as long as a workspace lives. An engine knows hooks by name and events by
// number, and both change: a reload can rename a hook, and a subagent's late file can turn event 40 into event 52.
type id int

// A roster has the current name or number of each id, and the zero value for one that is gone.
type roster[K comparable] []K

// idOf returns the id of a name or a number, and issues one if there is none yet.
func (r *roster[K]) idOf(key K) id {
	if !slices.Contains(*r, key) {
		*r = append(*r, key)
	}
	return id(slices.Index(*r, key))
}

func (r roster[K]) update(now func(K) K) {
	for i, key := range r {
		r[i] = now(key)
	}
}

// A site is one hook at one event.
type site struct{ hook, event id }

// A block is one block or context of one hook's prompt.
type block struct {
	hook id
	key  string
}

// choices are what the user has decided in place of the recorded session.
type choices struct {
	given   replay.Options // the options apart from the three maps below
	flips   map[site]bool  // true to fire
	answers map[site][]replay.Answer
	toggles map[block]bool // true for on

	hooks  roster[string]
	events roster[int]
}

func choicesOf(o replay.Options) choices {
	c := choices{given: o, flips: map[site]bool{}, answers: map[site][]replay.Answer{}, toggles: map[block]bool{}}
	for choice, fires := range o.Verdicts.Chosen {
		c.flips[c.site(choice)] = fires
	}
	for choice, answers := range o.Verdicts.Answers {
		c.answers[c.site(choice)] = answers
	}
	for toggle, on := range o.Toggles {
		c.toggles[block{c.hooks.idOf(toggle.Hook), toggle.Key}] = on
	}
	return c
}

// join adds the flips and the answers of options. A flip that the user has made meanwhile stays.
func (c *choices) join(v replay.Verdicts) {
	c.given.Verdicts.AskOnly = v.AskOnly
	for choice, fires := range v.Chosen {
		if _, flipped := c.flips[c.site(choice)]; !flipped {
			c.flips[c.site(choice)] = fires
		}
	}
	for choice, answers := range v.Answers {
		c.answers[c.site(choice)] = answers
	}
}

func (c *choices) site(choice replay.Choice) site {
	return site{c.hooks.idOf(choice.Hook), c.events.idOf(choice.Event)}
}

// options puts the choices in an engine's terms. It leaves out those whose hook or event is gone.
func (c *choices) options() replay.Options {
	o := c.given
	o.Verdicts.Chosen, o.Verdicts.Answers = resolve(c, c.flips), resolve(c, c.answers)
	o.Toggles = map[replay.Toggle]bool{}
	for b, on := range c.toggles {
		if name := c.hooks[b.hook]; name != "" {
			o.Toggles[replay.Toggle{Hook: name, Key: b.key}] = on
		}
	}
	return o
}

func resolve[V any](c *choices, bySite map[site]V) map[replay.Choice]V {
	resolved := map[replay.Choice]V{}
	for at, value := range bySite {
		if name, number := c.hooks[at.hook], c.events[at.event]; name != "" && number > 0 {
			resolved[replay.Choice{Hook: name, Event: number}] = value
		}
	}
	return resolved
}

// clone returns choices that a task can change.
func (c *choices) clone() choices {
	return choices{
		given: c.given, flips: maps.Clone(c.flips), answers: maps.Clone(c.answers), toggles: maps.Clone(c.toggles),
		hooks: slices.Clone(c.hooks), events: slices.Clone(c.events),
	}
}

// rename follows the hooks through a reload.
func (c *choices) rename(earlier, later []*replay.Hook) {
	names := map[string]string{}
	for was, now := range replay.Pair(earlier, later) {
		names[was.Name] = now.Name
	}
	c.hooks.update(func(name string) string { return names[name] })
	if name, ok := names[c.given.Verdicts.AskOnly.Hook]; ok {
		c.given.Verdicts.AskOnly.Hook = name
	}
}

// renumber follows the events into the reopened session.
func (c *choices) renumber(numbers follow.Numbers) {
	c.events.update(numbers.Of)
	if only := &c.given.Verdicts.AskOnly; only.Event > 0 {
		only.Event = numbers.Near(only.Event)
	}
}
