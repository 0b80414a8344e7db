package jsontree

import (
	"encoding/json"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// maxYAMLNodes bounds what aliases may expand to.
const maxYAMLNodes = 20_000

// ParseYAML reads a YAML document as the JSON that it stands for. Its nodes have lines, but no Start and End. An empty
// document is nil. Its error is a [*SyntaxError].
func ParseYAML(text string) (*Node, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return nil, YAMLError(err, text)
	}
	if len(document.Content) == 0 {
		return nil, nil
	}
	budget := maxYAMLNodes
	root := fromYAML(document.Content[0], &budget)
	if budget < 0 {
		return nil, &SyntaxError{1, "not valid YAML: it has too many values, or an alias that holds itself"}
	}
	return root, nil
}

func fromYAML(y *yaml.Node, budget *int) *Node {
	n := &Node{Kind: Null, Line: y.Line}
	*budget--
	switch {
	case *budget < 0:
	case y.Kind == yaml.AliasNode:
		return fromYAML(y.Alias, budget)
	case y.Kind == yaml.SequenceNode:
		n.Kind = Array
		for _, element := range y.Content {
			n.Items = append(n.Items, fromYAML(element, budget))
		}
	case y.Kind == yaml.MappingNode:
		n.Kind = Object
		for i := 0; i+1 < len(y.Content); i += 2 {
			member := fromYAML(y.Content[i+1], budget)
			member.Key, member.Line = y.Content[i].Value, y.Content[i].Line
			if y.Content[i].Tag == "!!merge" {
				merge(n, member)
			} else {
				n.Items = append(n.Items, member)
			}
		}
	case y.ShortTag() == "!!bool":
		value, _ := strconv.ParseBool(y.Value) // the tag says that it is one
		n.Kind, n.value = Bool, value
	case y.ShortTag() == "!!int" || y.ShortTag() == "!!float":
		var value float64
		_ = y.Decode(&value) // the tag says that it is a number, such as 1_000 or 0x1E
		n.Kind, n.value = Number, json.Number(strconv.FormatFloat(value, 'f', -1, 64))
	case y.ShortTag() != "!!null":
		n.Kind, n.value = String, y.Value
	}
	return n
}

// merge gives an object the members of what its key `<<` holds: an object, or a list of them. They go first, where
// [Node.Get] lets a later member of the same key win.
func merge(n, merged *Node) {
	for _, base := range append([]*Node{merged}, merged.Elements()...) {
		n.Items = slices.Concat(base.Members(), n.Items)
	}
}
