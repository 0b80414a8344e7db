package declare

import (
	"maps"
	"slices"

	"github.com/hooktui/hooktui/internal/pyregex"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
)

// signals reads a bare list of signals, or a map that holds one under "patterns".
func signals(n *node.Node) *engine.Signals {
	if !n.Set() {
		return nil
	}
	g := &engine.Signals{Threshold: 1, Window: 15}
	if n.Kind != node.Map {
		g.Patterns = signalList(n)
		return g
	}
	f := n.Fields("patterns", "threshold", "window", "scope", "origin", "vetoes")
	g.Patterns, g.Vetoes = signalList(f.Need("patterns")), signalList(f.Get("vetoes"))
	g.Threshold = f.Get("threshold").Count(1)
	if window := f.Get("window"); !window.Is(node.String) {
		g.Window = window.Count(g.Window)
	} else if window.Choice("window", "turn") != "" {
		g.Window = engine.WholeTurn
	}
	g.PerText = f.Get("scope").Set() && f.Get("scope").Choice("scope", "window", "text") == "text"
	g.AnyOrigin = f.Get("origin").Set() && f.Get("origin").Choice("origin", "assistant", "any") == "any"
	return g
}

func signalList(list *node.Node) []engine.Signal {
	var all []engine.Signal
	for _, n := range list.List() {
		if signal, ok := n.Value.(engine.Signal); ok {
			all = append(all, signal)
			continue
		}
		f := n.Args("pattern", "weight", "flags")
		re, weight := f.Need("pattern").Regex(regexFlags(f.Get("flags"))), f.Get("weight").Count(1)
		if weight == 0 {
			n.Failf("a signal's weight must be positive")
		}
		all = append(all, engine.Signal{Name: re.String(), Weight: weight, Match: func(text string) (bool, error) {
			match, err := re.Search(text)
			return match != nil, err
		}})
	}
	return all
}

// regexFlags reads Python's number for a set of flags, or their names.
func regexFlags(n *node.Node) pyregex.Flags {
	if n.Is(node.Number) {
		return pyregex.Flags(n.Count(0))
	}
	named := map[string]pyregex.Flags{
		"ignorecase": pyregex.IgnoreCase, "multiline": pyregex.Multiline, "dotall": pyregex.DotAll,
		"verbose": pyregex.Verbose, "ascii": pyregex.ASCII,
	}
	var flags pyregex.Flags
	for _, item := range n.List() {
		flags |= named[item.Choice("flag", slices.Sorted(maps.Keys(named))...)]
	}
	return flags
}
