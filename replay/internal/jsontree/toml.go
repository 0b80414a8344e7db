package jsontree

import (
	"encoding/json"
	"errors"
	"sort"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// ParseTOML reads a TOML document as the JSON that it stands for. Its nodes have lines, but no Start and End. Its error
// is a [*SyntaxError].
func ParseTOML(text string) (*Node, error) {
	data := []byte(text)
	if err := toml.Unmarshal(data, new(map[string]any)); err != nil { // the parser alone accepts a repeated key
		line := 1
		if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = bad.Position()
		}
		return nil, syntaxError("TOML", text, line, strings.TrimPrefix(err.Error(), "toml: "))
	}
	var t tomlTree
	for at, c := range data {
		if c == '\n' {
			t.lineEnds = append(t.lineEnds, at)
		}
	}
	root := &Node{Kind: Object, Line: 1}
	var p unstable.Parser
	p.Reset(data)
	for table := root; p.NextExpression(); {
		switch e := p.Expression(); e.Kind {
		case unstable.KeyValue:
			t.fill(t.member(table, e), e.Value())
		case unstable.Table:
			table = t.member(root, e)
		case unstable.ArrayTable:
			list := t.member(root, e)
			table = &Node{Kind: Object, Line: t.line}
			list.Kind, list.Items = Array, append(list.Items, table)
		}
	}
	return root, nil
}

// tomlTree builds the tree of a document that is known to be valid.
type tomlTree struct {
	lineEnds []int
	line     int // of the last key or value
}

func (t *tomlTree) reach(n *unstable.Node) {
	if n.Raw.Length > 0 {
		t.line = 1 + sort.SearchInts(t.lineEnds, int(n.Raw.Offset))
	}
}

// member follows a dotted key down from a table, and makes the tables that are missing. A key that leads through a
// list of tables means the last of them.
func (t *tomlTree) member(n *Node, keyed *unstable.Node) *Node {
	for parts := keyed.Key(); parts.Next(); {
		t.reach(parts.Node())
		if n.Is(Array) {
			n = n.Items[len(n.Items)-1]
		}
		key := string(parts.Node().Data)
		next := n.Get(key)
		if next == nil {
			next = &Node{Kind: Object, Key: key, Line: t.line}
			n.Items = append(n.Items, next)
		}
		n = next
	}
	return n
}

func (t *tomlTree) fill(n *Node, value *unstable.Node) {
	text := string(value.Data)
	switch value.Kind {
	case unstable.Array:
		n.Kind = Array
		for items := value.Children(); items.Next(); {
			t.reach(items.Node())
			item := &Node{Kind: Object, Line: t.line}
			t.fill(item, items.Node())
			n.Items = append(n.Items, item)
		}
	case unstable.InlineTable:
		for members := value.Children(); members.Next(); {
			t.fill(t.member(n, members.Node()), members.Node().Value())
		}
	case unstable.Bool:
		n.Kind, n.value = Bool, text == "true"
	case unstable.Integer:
		whole, _ := strconv.ParseInt(text, 0, 64) // the document is valid
		n.Kind, n.value = Number, json.Number(strconv.FormatInt(whole, 10))
	case unstable.Float:
		n.Kind, n.value = Number, json.Number(strings.ReplaceAll(text, "_", ""))
	default:
		n.Kind, n.value = String, text
	}
}
