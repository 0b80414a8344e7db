package hint

// The rules here read the pattern's text and tree, and parse nothing more.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/astdiff/internal/pattern"
	"github.com/hooktui/hooktui/astdiff/internal/syntax"
)

var (
	stringOrDollarWord = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"[^"]*"|'[^']*'|\$+[A-Za-z_]\w*`)
	})
	variable = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\$\$\$[A-Z0-9_]*|\$\$?[A-Z_][A-Z0-9_]*`)
	})
)

func misspelledVariable(text string, g *syntax.Grammar) string {
	for _, word := range stringOrDollarWord().FindAllString(text, -1) {
		upper := strings.ToUpper(word)
		if word[0] == '$' && word != upper && (!g.Dollars || strings.HasPrefix(word, "$$$")) {
			return fmt.Sprintf("`%s` is plain text, since the name of a metavariable is upper case; write `%s`", word,
				upper)
		}
	}
	return ""
}

func buriedVariable(s subject) string {
	names := variable().FindAllString(s.text, -1)
	return s.first(func(n *pattern.Node) string {
		if n.Form != pattern.Leaf || n.Kind == syntax.ErrorKind {
			return ""
		}
		for _, name := range names {
			if strings.Contains(n.Text, pattern.WithSigil(name, s.grammar)) {
				return fmt.Sprintf("`%s` is only a part of one %s node, so it is plain text; "+
					"let a metavariable stand for the whole node, and filter the matches with `keep`", name,
					s.grammar.KindName(n.Kind))
			}
		}
		return ""
	})
}

func keywordAsName(s subject) string {
	if s.Root.Form != pattern.Leaf || s.kind() == s.Root.Text {
		return ""
	}
	for _, id := range s.grammar.KindIDs(s.Root.Text) {
		if id != syntax.ErrorKind && !s.grammar.Kinds[id].Named {
			return fmt.Sprintf("alone, `%s` parses as %s, so it misses the keyword; select `kind: %[1]s`, "+
				"or add the code around it", s.Root.Text, s.kind())
		}
	}
	return ""
}

func incomplete(s subject) string {
	if !s.broken() || s.grammar.Body != "" && s.findsSample(s.grammar.Body, s.text) {
		return ""
	}
	return fmt.Sprintf("%s parses this with an ERROR node, so what it matches depends on error recovery; "+
		"write complete code, with metavariables only where a name could stand", s.grammar.Name)
}

func runBeforeSingle(s subject) string {
	return s.first(func(n *pattern.Node) string {
		nodes := slices.DeleteFunc(slices.Clone(n.Children), func(c pattern.Node) bool {
			return c.Form == pattern.Token
		})
		for i := 1; i < len(nodes); i++ {
			if nodes[i-1].Form == pattern.Run && (nodes[i].Form == pattern.One || nodes[i].Form == pattern.Any) {
				return "a `$$$` ends at the first node that fits what follows it, and a lone metavariable fits any, " +
					"so this `$$$` takes no items; put it last, or follow it with literal code"
			}
		}
		return ""
	})
}

func requiredComma(s subject) string {
	return s.first(func(n *pattern.Node) string {
		for i := 1; i+1 < len(n.Children); i++ {
			before, comma, after := n.Children[i-1], n.Children[i], n.Children[i+1]
			if comma.Form != pattern.Token || comma.Text != "," || before.Form == pattern.Run {
				continue
			}
			if after.Form == pattern.Run {
				return "the comma before `$$$` must be in the source, so code that ends without it is missed; " +
					"add a second pattern without `, $$$`"
			}
			if after.Form == pattern.Token && i+2 == len(n.Children) {
				return "the trailing comma must be in the source; leave it out to match code with and without one"
			}
		}
		return ""
	})
}
