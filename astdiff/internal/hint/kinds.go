package hint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/astdiff/internal/langs"
	"github.com/hooktui/hooktui/astdiff/internal/syntax"
	"github.com/hooktui/hooktui/internal/display"
)

// Kinds returns a hint if the grammar has none of the kinds, or if one of them is in no grammar at all, as a
// misspelling is. A list may be meant for several languages, so it is no surprise that this grammar lacks some.
func Kinds(kinds []string, g *syntax.Grammar) string {
	if len(kinds) == 0 {
		return "no kind is given, so nothing can match; name at least one"
	}
	anyKnown := slices.ContainsFunc(kinds, func(kind string) bool { return len(g.KindIDs(kind)) > 0 })
	empty, err := g.Parse("")
	for _, kind := range kinds {
		switch known := len(g.KindIDs(kind)) > 0; {
		case known && err == nil && kind == empty.KindName(0):
			return fmt.Sprintf("`%s` is the root of a %s file, and kinds are sought only below the root; "+
				"name a kind inside it", kind, g.Name)
		case !known && (!anyKnown || !inSomeGrammar(kind)):
			return absent(kind, g)
		}
	}
	return ""
}

func inSomeGrammar(kind string) bool {
	return slices.ContainsFunc(langs.All, func(l langs.Language) bool {
		g := syntax.Load(l.Key)
		return g != nil && len(g.KindIDs(kind)) > 0
	})
}

func absent(kind string, g *syntax.Grammar) string {
	if strings.Contains(kind, "comment") && g.Library == nil {
		comments := langs.CommentKinds(g.Key)
		if len(comments) == 0 {
			return fmt.Sprintf("%s has no comment nodes; leave its files out, or search their text with a regex",
				g.Name)
		}
		return fmt.Sprintf("%s has no kind `%s`; its comments are `%s`", g.Name, kind,
			strings.Join(comments, "` and `"))
	}
	isSupertype := slices.ContainsFunc(g.Kinds, func(k syntax.Kind) bool {
		return k.Supertype && (k.Name == kind || k.Name == "_"+kind)
	})
	if isSupertype {
		return fmt.Sprintf("`%s` is a supertype in %s, which no node has as its kind; list concrete kinds, "+
			"such as `%s`", kind, g.Name, nearest(kind, g, strings.HasSuffix))
	}
	meant := nearest(kind, g, sameFirstWord)
	if !shareWord(meant, kind) && display.LikelyName(kind, []string{meant}) == "" {
		return fmt.Sprintf("%s has no kind `%s`, nor one like it; take the name from a syntax tree of such code",
			g.Name, kind)
	}
	return fmt.Sprintf("%s has no kind `%s`; the nearest is `%s`", g.Name, kind, meant)
}

// nearest returns the named kind that is spelled most like kind, among the related ones if there are any.
func nearest(kind string, g *syntax.Grammar, related func(candidate, kind string) bool) string {
	var all, preferred []string
	for _, k := range g.Kinds {
		if !k.Named {
			continue
		}
		all = append(all, k.Name)
		if related(k.Name, kind) {
			preferred = append(preferred, k.Name)
		}
	}
	if len(preferred) == 0 {
		preferred = all
	}
	return display.NearestName(kind, preferred)
}

func sameFirstWord(a, b string) bool {
	a, _, _ = strings.Cut(a, "_")
	b, _, _ = strings.Cut(b, "_")
	return a == b
}

func shareWord(a, b string) bool {
	return slices.ContainsFunc(strings.Split(a, "_"), func(word string) bool {
		return slices.Contains(strings.Split(b, "_"), word)
	})
}
