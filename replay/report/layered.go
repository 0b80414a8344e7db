package report

import (
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
)

// layerJSON is what a context block has beyond a prompt context's.
type layerJSON struct {
	Place    string        `json:"place"`
	Layer    string        `json:"layer"`
	Expr     string        `json:"expr,omitempty"`
	Tokens   int           `json:"tokens"`
	Shadowed []mentionJSON `json:"shadowed,omitempty"`
}

type mentionJSON struct {
	Layer string `json:"layer"`
	Value string `json:"value"`
}

// mentioned leaves out the well-known blocks that nobody has asked for.
func mentioned(d *replay.Decision) []blocks.Block {
	return slices.DeleteFunc(slices.Clone(d.Layered), func(b blocks.Block) bool { return b.Layer == blocks.Defaults })
}

func place(b blocks.Block) string {
	if b.Prefix {
		return "prefix"
	}
	return "suffix"
}

func layeredJSON(d *replay.Decision) []blockJSON {
	var all []blockJSON
	for _, b := range mentioned(d) {
		layer := &layerJSON{Place: place(b), Layer: b.Layer.String(), Expr: b.Expr, Tokens: b.Tokens}
		for _, m := range b.Shadowed {
			layer.Shadowed = append(layer.Shadowed, mentionJSON{m.Layer.String(), m.Shown})
		}
		all = append(all, blockJSON{Tag: b.Key, Status: b.Status, Text: b.Text, Chars: b.Chars, layerJSON: layer})
	}
	return all
}

func layeredLine(b blocks.Block) string {
	return fmt.Sprintf("<%s> %s, %s ch, %s, from the %s layer",
		b.Key, b.Status, display.Thousands(b.Chars), place(b), b.Layer)
}
