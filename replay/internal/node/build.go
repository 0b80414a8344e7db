package node

import "slices"

// Text makes a string node, for a loader that builds a tree of its own.
func Text(text string) *Node { return &Node{Kind: String, Text: text} }

// Literal makes a number or a truth value from its JSON.
func Literal(kind Kind, json string) *Node { return &Node{Kind: kind, Text: json} }

// ListOf makes a list.
func ListOf(items ...*Node) *Node { return &Node{Kind: List, Items: items} }

// Object makes an empty map.
func Object() *Node { return &Node{Kind: Map} }

// With sets a map's key, unless value is not set, and returns the map.
func (n *Node) With(key string, value *Node) *Node {
	if !value.Set() {
		return n
	}
	if i := slices.IndexFunc(n.Keys, func(k *Node) bool { return k.Text == key }); i >= 0 {
		n.Items[i] = value
	} else {
		n.Keys, n.Items = append(n.Keys, Text(key)), append(n.Items, value)
	}
	return n
}

// Without removes keys from a map.
func (n *Node) Without(keys ...string) {
	for i, key := range slices.Backward(n.Keys) {
		if slices.Contains(keys, key.Text) {
			n.Keys, n.Items = slices.Delete(n.Keys, i, i+1), slices.Delete(n.Items, i, i+1)
		}
	}
}
