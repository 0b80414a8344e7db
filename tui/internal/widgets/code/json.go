package code

import (
	"bytes"
	"encoding/json"
)

// maxDepth is the deepest JSON that is indented: the spaces grow with the square of the depth.
const maxDepth = 64

// Indent puts each member of a JSON text on a line of its own. Any other text comes back as it is, with false.
func Indent(text string) (string, bool) {
	var indented bytes.Buffer
	if !shallow(text) || json.Indent(&indented, []byte(text), "", "  ") != nil {
		return text, false
	}
	return indented.String(), true
}

func shallow(text string) bool {
	depth, quoted := 0, false
	for i := 0; i < len(text) && depth <= maxDepth; i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == '[' || c == '{'):
			depth++
		case !quoted && (c == ']' || c == '}'):
			depth--
		}
	}
	return depth <= maxDepth
}
