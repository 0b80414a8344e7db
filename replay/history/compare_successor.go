package history

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
)

// successor finds today's version of a bundle's own hook, as a list of one or none. text is the old hook's file.
// Alone, a hook whose name has changed would pair with the first of its kind, whichever that is.
func successor(own *replay.Hook, text string, later []*replay.Hook) []*replay.Hook {
	earlier, _ := gatefile.Parse(own.Source.File, text) // any other file gives no siblings
	if i := slices.IndexFunc(earlier, func(h *replay.Hook) bool { return h.Name == own.Name }); i >= 0 {
		earlier[i] = own
	} else {
		earlier, later = []*replay.Hook{own}, likeliestFirst(own, later)
	}
	if h := replay.Pair(earlier, later)[own]; h != nil {
		return []*replay.Hook{h}
	}
	if len(later) == 1 && later[0].Kind == own.Kind &&
		filepath.Base(later[0].Source.File) != filepath.Base(own.Source.File) {
		return later // a mended copy under another name
	}
	return nil
}

func likeliestFirst(own *replay.Hook, hooks []*replay.Hook) []*replay.Hook {
	distance := func(h *replay.Hook) int {
		const far = 1 << 20
		d := max(h.Source.Line-own.Source.Line, own.Source.Line-h.Source.Line)
		if h.Summary != own.Summary {
			d += far
		}
		if !slices.Equal(h.Events, own.Events) {
			d += far
		}
		return d
	}
	return slices.SortedStableFunc(slices.Values(hooks), func(a, b *replay.Hook) int {
		return cmp.Compare(distance(a), distance(b))
	})
}
