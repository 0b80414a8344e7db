package gatefile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/node"
)

// Aliases let a small file stand for a huge tree, so the tree has limits of its own.
const (
	maxNodes     = 200_000
	maxTextBytes = 16 << 20
	maxDepth     = 100
)

// parseYAML returns the file's one document, or nil after recording why there is none.
func parseYAML(doc *node.Document, text string) *node.Node {
	at := func(line int) *node.Node { return &node.Node{Doc: doc, Line: line} }
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var first, second yaml.Node
	err := decoder.Decode(&first)
	if errors.Is(err, io.EOF) || err == nil && isEmpty(&first) {
		at(1).Failf("the file is empty; a gate file starts with `version: %d` and lists its hooks under `hooks:`",
			version)
		return nil
	}
	if err == nil {
		err = decoder.Decode(&second)
		if err == nil && !isEmpty(&second) {
			at(second.Line).Failf("a gate file is one YAML document, and a second starts here")
			return nil
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		bad := jsontree.YAMLError(err, text)
		at(bad.Line).Failf("%s", bad.Text)
		return nil
	}
	c := converter{doc: doc}
	joinAppended(first.Content[0])
	root := c.convert(first.Content[0], 0)
	if c.exceeded {
		root.Failf("with its aliases expanded the file has more than %d values, %d MiB of text or %d levels",
			maxNodes, maxTextBytes>>20, maxDepth)
		return nil
	}
	return root
}

// joinAppended lets a file of tests be added to the end of another gate file. It joins their lists of tests, and drops
// the second mention of the same version.
func joinAppended(root *yaml.Node) {
	seen := map[string]*yaml.Node{}
	for i := 0; root.Kind == yaml.MappingNode && i+1 < len(root.Content); {
		key, value := strings.ToLower(root.Content[i].Value), root.Content[i+1]
		switch earlier := seen[key]; {
		case earlier != nil && key == "version" && earlier.Value == value.Value:
		case earlier != nil && key == "tests" && earlier.Kind == yaml.SequenceNode && value.Kind == yaml.SequenceNode:
			earlier.Content = append(earlier.Content, value.Content...)
		case earlier != nil && key == "tests" && earlier.Tag == "!!null":
			*earlier = *value
		default:
			seen[key] = value
			i += 2
			continue
		}
		root.Content = slices.Delete(root.Content, i, i+2)
	}
}

func isEmpty(document *yaml.Node) bool {
	return len(document.Content) == 0 || document.Content[0].Tag == "!!null"
}

type converter struct {
	doc          *node.Document
	nodes, bytes int
	exceeded     bool
}

func (c *converter) convert(y *yaml.Node, depth int) *node.Node {
	n := &node.Node{Doc: c.doc, Line: y.Line}
	c.nodes, c.bytes = c.nodes+1, c.bytes+len(y.Value)
	c.exceeded = c.exceeded || c.nodes > maxNodes || c.bytes > maxTextBytes || depth > maxDepth
	if c.exceeded {
		return n
	}
	switch y.Kind {
	case yaml.AliasNode:
		return c.convert(y.Alias, depth+1)
	case yaml.SequenceNode:
		n.Kind = node.List
		for _, item := range y.Content {
			n.Items = append(n.Items, c.convert(item, depth+1))
		}
	case yaml.MappingNode:
		n.Kind = node.Map
		c.members(n, y, depth)
	default:
		scalar(n, y)
	}
	return n
}

func (c *converter) members(n *node.Node, y *yaml.Node, depth int) {
	var merged []*node.Node
	seen := map[string]bool{}
	for pair := range slices.Chunk(y.Content, 2) {
		key, value := c.convert(pair[0], depth+1), c.convert(pair[1], depth+1)
		if pair[0].Tag == "!!merge" {
			merged = append(merged, value.List()...)
			continue
		}
		if seen[key.Text] && !c.exceeded {
			key.Failf("%q is given twice", key.Text)
		}
		seen[key.Text], n.Keys, n.Items = true, append(n.Keys, key), append(n.Items, value)
	}
	for _, base := range merged {
		for i, key := range base.Keys {
			if !seen[key.Text] {
				seen[key.Text], n.Keys, n.Items = true, append(n.Keys, key), append(n.Items, base.Items[i])
			}
		}
	}
}

// scalar keeps the text as it was written wherever JSON can, so that a ref such as 0123456 stays itself.
func scalar(n *node.Node, y *yaml.Node) {
	n.Kind, n.Text = node.String, y.Value
	switch y.Tag {
	case "!!null":
		n.Kind, n.Text = node.Null, ""
	case "!!bool":
		if value, ok := n.AsBool(); ok {
			n.Kind, n.Text = node.Bool, fmt.Sprint(value)
		}
	case "!!int", "!!float":
		if digits := strings.ReplaceAll(y.Value, "_", ""); json.Unmarshal([]byte(digits), new(float64)) == nil {
			n.Kind, n.Text = node.Number, digits
		}
	}
}
