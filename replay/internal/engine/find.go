package engine

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
)

// FindHook returns the hook that ref names: by its name, by file:line, or by a part of one name alone.
func FindHook(hooks []*Hook, ref string) (*Hook, error) {
	for _, matches := range []func(h *Hook) bool{
		func(h *Hook) bool { return h.Name == ref },
		func(h *Hook) bool { return sameSource(h.Source.String(), ref) },
		func(h *Hook) bool { return strings.EqualFold(h.Name, ref) },
		func(h *Hook) bool { return strings.Contains(strings.ToLower(h.Name), strings.ToLower(ref)) },
	} {
		found := slices.DeleteFunc(slices.Clone(hooks), func(h *Hook) bool { return !matches(h) })
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			var names []string
			for _, h := range found {
				names = append(names, fmt.Sprintf("%s (%s)", h.Name, h.Source))
			}
			return nil, fmt.Errorf("%q fits %d hooks: %s", ref, len(found), strings.Join(names, ", "))
		}
	}
	if len(hooks) == 0 {
		return nil, fmt.Errorf("no hook is named %q: no hooks are loaded", ref)
	}
	var names []string
	for _, h := range hooks {
		names = append(names, h.Name)
	}
	if meant := display.LikelyName(ref, names); meant != "" {
		return nil, fmt.Errorf("no hook is named %q; did you mean %q?", ref, meant)
	}
	return nil, fmt.Errorf("no hook is named %q; the hooks are %s", ref, display.Brief(strings.Join(names, ", "), 300))
}

// sameSource compares two file:line references, of which one may leave out leading folders.
func sameSource(a, b string) bool {
	a, b = "/"+filepath.ToSlash(filepath.Clean(a)), "/"+filepath.ToSlash(filepath.Clean(b))
	return strings.HasSuffix(a, b) || strings.HasSuffix(b, a)
}
