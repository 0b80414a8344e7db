package node

import (
	"bytes"
	"encoding/json"

	"github.com/hooktui/hooktui/internal/pyjson"
)

// FromJSON reads JSON that is known to be valid. All its nodes stand at one line of the document.
func FromJSON(raw []byte, doc *Document, line int) *Node {
	n := &Node{Doc: doc, Line: line}
	switch raw[0] {
	case '{':
		n.Kind = Map
		for _, field := range pyjson.Fields(raw) {
			n.Keys = append(n.Keys, &Node{Kind: String, Text: field.Key, Doc: doc, Line: line})
			n.Items = append(n.Items, FromJSON(field.Value, doc, line))
		}
	case '[':
		n.Kind = List
		var items []json.RawMessage
		_ = json.Unmarshal(raw, &items) // it is valid
		for _, item := range items {
			n.Items = append(n.Items, FromJSON(item, doc, line))
		}
	case '"':
		n.Kind = String
		_ = json.Unmarshal(raw, &n.Text)
	case 't', 'f':
		n.Kind, n.Text = Bool, string(raw)
	case 'n':
	default:
		n.Kind, n.Text = Number, string(raw)
	}
	return n
}

// JSON is the node as compact JSON, keys in order.
func (n *Node) JSON() []byte {
	var out bytes.Buffer
	n.writeJSON(&out)
	return out.Bytes()
}

func (n *Node) writeJSON(out *bytes.Buffer) {
	switch {
	case !n.Set() || n.Kind == Native:
		out.WriteString("null")
	case n.Kind == String:
		writeString(out, n.Text)
	case n.Kind == List || n.Kind == Map:
		brackets := "[]"
		if n.Kind == Map {
			brackets = "{}"
		}
		out.WriteByte(brackets[0])
		for i, item := range n.Items {
			if i > 0 {
				out.WriteByte(',')
			}
			if n.Kind == Map {
				writeString(out, n.Keys[i].Text)
				out.WriteByte(':')
			}
			item.writeJSON(out)
		}
		out.WriteByte(brackets[1])
	default:
		out.WriteString(n.Text)
	}
}

func writeString(out *bytes.Buffer, text string) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	out.Truncate(out.Len() - 1)
}
