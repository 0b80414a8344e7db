package inspector

import (
	"maps"
	"slices"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay"
)

// A row is a block or a prompt context.
type row struct {
	blocks.Block
	place          string
	detail         string // a context's own account of itself
	live, required bool
}

// rowsOf lists a decision's parts in the order of its prompt. A live switch gets a row even where the prompt stopped
// short of it, so that it can always be undone.
func rowsOf(d *replay.Decision, toggles map[replay.Toggle]bool) []row {
	var prefix, middle, suffix []row
	// The well-known keys lead even while they are off, so that a switch moves no row.
	wellKnown := blocks.Stack{}.AllKeys()
	rank := func(b blocks.Block) int { return slices.Index(append(wellKnown, b.Key), b.Key) }
	layered := slices.SortedStableFunc(slices.Values(d.Layered), func(a, b blocks.Block) int {
		return rank(a) - rank(b)
	})
	for _, c := range d.Blocks {
		r := row{Block: blocks.Block{Key: c.Tag, Layer: blocks.Gate}, place: "context", detail: c.Detail,
			required: c.Required}
		if mentions := d.Stack.Mentions(c.Tag); len(mentions) > 0 {
			r.Layer, r.Shadowed = mentions[len(mentions)-1].Layer, mentions[:len(mentions)-1]
		}
		r.Status = c.Status
		if c.Status == contexts.BlockRendered {
			r.Text, r.Chars, r.Tokens = c.Text, py.Len(c.Text), blocks.Tokens(c.Text)
		}
		middle = append(middle, r)
	}
	for _, b := range layered {
		if b.Prefix {
			prefix = append(prefix, row{Block: b, place: "prefix"})
		} else {
			suffix = append(suffix, row{Block: b, place: "suffix"})
		}
	}
	rows := slices.Concat(prefix, middle, suffix)
	switched := map[string]bool{}
	for t, on := range toggles {
		if t.Hook == d.Hook.Name {
			switched[t.Key] = on
		}
	}
	for _, key := range slices.Sorted(maps.Keys(switched)) {
		if !slices.ContainsFunc(rows, func(r row) bool { return r.Key == key }) {
			r := row{Block: blocks.Block{Key: key, Status: blocks.Suppressed},
				detail: "It has no part in the prompt here."}
			if switched[key] {
				r.Status = blocks.Empty
			}
			rows = append(rows, r)
		}
	}
	for i := range rows {
		_, rows[i].live = switched[rows[i].Key]
		if rows[i].live {
			rows[i].Layer = blocks.Live
		}
	}
	return rows
}

func (r row) on() bool { return r.Status != blocks.Suppressed }
