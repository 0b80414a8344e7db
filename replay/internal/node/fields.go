package node

import (
	"slices"
	"strings"
)

// Fields are a map's values by key, or a call's arguments by parameter.
type Fields struct {
	At     *Node
	values map[string]*Node
}

// Get is the value of key, or nil.
func (f Fields) Get(key string) *Node { return f.values[key] }

// Need is the value of key. Its absence is a mistake, after which the value is a null.
func (f Fields) Need(key string) *Node {
	n := f.values[key]
	if !n.Set() || n.Kind == List && len(n.Items) == 0 {
		f.At.Failf("%q is missing", key)
		return &Node{Doc: &Document{}}
	}
	return n
}

// Fields reads a map whose keys are all among known. A node that is not set has no fields.
func (n *Node) Fields(known ...string) Fields {
	f := Fields{At: n, values: map[string]*Node{}}
	if n.Set() && n.Kind != Map {
		n.Failf("expected a map with keys such as %q, found %s", known[0], n.describe())
		f.At = &Node{Doc: &Document{}} // what is missing from it would only repeat that
	}
	if !n.Is(Map) {
		return f
	}
	for i, key := range n.Keys {
		name := key.Choice("key", known...)
		if name == "" {
			f.At = &Node{Doc: &Document{}, Line: n.Line} // the misspelt key is the missing one
		} else if f.values[name] != nil {
			key.Failf("%q is given twice", name)
		}
		f.values[name] = n.Items[i]
	}
	return f
}

// Lookup is a map's value for key, in any letter case, or nil.
func (n *Node) Lookup(key string) *Node {
	if n.Is(Map) {
		if i := slices.IndexFunc(n.Keys, func(k *Node) bool { return fold(k.Text) == fold(key) }); i >= 0 {
			return n.Items[i]
		}
	}
	return nil
}

// Call reads a bare name, or a map with one key, as a name among known and its arguments, which are never nil.
// The name is "" after a mistake.
func (n *Node) Call(what string, known ...string) (name string, args *Node) {
	none := &Node{Doc: n.Doc, Line: n.Line}
	switch {
	case n.Kind == String:
		return n.Choice(what, known...), none
	case n.Kind == Map && len(n.Keys) == 1:
		return n.Keys[0].Choice(what, known...), n.Items[0]
	case n.Kind == Map && len(n.Keys) > 1:
		n.Keys[1].Failf("a %s is one name with its arguments, but %q follows %q: "+
			"start a new list item, or indent it further",
			what, n.Keys[1].Text, n.Keys[0].Text)
	default:
		n.Failf("expected a %s, found %s", what, n.describe())
	}
	return "", none
}

// Args binds a call's arguments to its parameters: a scalar or a list by position, a map by name. A first parameter
// written "*name" takes all positional arguments as one list.
func (n *Node) Args(params ...string) Fields {
	names := slices.Clone(params)
	variadic := len(names) > 0 && strings.HasPrefix(names[0], "*")
	if variadic {
		names[0] = names[0][1:]
	}
	if n.Kind == Map && len(names) > 0 {
		return n.Fields(names...)
	}
	f := Fields{At: n, values: map[string]*Node{}}
	switch items := n.List(); {
	case variadic:
		f.values[names[0]] = n
	case len(items) > len(names) && (n.Kind != Map || len(n.Keys) > 0):
		n.Failf("too many arguments: this takes (%s)", strings.Join(names, ", "))
	case n.Kind != Map:
		for i, item := range items {
			f.values[names[i]] = item
		}
	}
	return f
}
