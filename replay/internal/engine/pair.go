package engine

import "path/filepath"

// Pair says which hook of a later version each earlier hook became. Editing a prompt changes a hashed name, so hooks
// pair by name first, and the rest by file, kind and order. A hook that was removed has no entry.
func Pair(earlier, later []*Hook) map[*Hook]*Hook {
	pairs, taken := map[*Hook]*Hook{}, map[*Hook]bool{}
	for _, key := range []func(h *Hook) string{
		func(h *Hook) string { return h.Name + "\x00" + filepath.Base(h.Source.File) },
		func(h *Hook) string { return h.Name },
		func(h *Hook) string { return h.Kind + "\x00" + filepath.Base(h.Source.File) },
	} {
		free := map[string][]*Hook{}
		for _, h := range later {
			if !taken[h] {
				free[key(h)] = append(free[key(h)], h)
			}
		}
		for _, h := range earlier {
			if queue := free[key(h)]; pairs[h] == nil && len(queue) > 0 {
				pairs[h], taken[queue[0]], free[key(h)] = queue[0], true, queue[1:]
			}
		}
	}
	return pairs
}
