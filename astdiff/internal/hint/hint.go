// Package hint explains why a query misses what its author meant.
//
// Most rules work by experiment: they put the pattern's own text where such
// code usually stands, or vary it as real code varies, and see whether the
// pattern still finds it. Each hint is one sentence with a cause and a fix.
package hint

import (
	"fmt"

	"github.com/hooktui/hooktui/astdiff/internal/pattern"
	"github.com/hooktui/hooktui/astdiff/internal/syntax"
)

// A subject is the pattern that the rules examine, with its text and grammar.
type subject struct {
	*pattern.Pattern
	text    string
	grammar *syntax.Grammar
}

// Pattern returns a hint on the most serious way in which a pattern does not do what it seems to, or "". For example,
// in print($x) the lower-case $x is plain text.
func Pattern(text string, g *syntax.Grammar) string {
	if len(text) <= pattern.MaxBytes {
		if hint := misspelledVariable(text, g); hint != "" {
			return hint
		}
	}
	s, err := study(text, g)
	if err != nil {
		return fmt.Sprintf("this is not a valid %s pattern: %v", g.Name, err)
	}
	for _, rule := range []func(subject) string{
		buriedVariable, misreadAtTopLevel, misreadOutOfPlace, keywordAsName, incomplete,
		runBeforeSingle, requiredComma, otherQuotes, optionalPart, longerForm, insideMacro,
	} {
		if hint := rule(s); hint != "" {
			return hint
		}
	}
	return ""
}

func study(text string, g *syntax.Grammar) (subject, error) {
	p, err := pattern.Compile(text, g)
	return subject{p, text, g}, err
}

// first returns the first hint that explain gives for a node of the pattern.
func (s subject) first(explain func(*pattern.Node) string) (hint string) {
	s.Root.Walk(func(n *pattern.Node) {
		if hint == "" {
			hint = explain(n)
		}
	})
	return hint
}

// broken reports whether a syntax error is left in the compiled pattern.
func (s subject) broken() (broken bool) {
	s.Root.Walk(func(n *pattern.Node) {
		broken = broken || n.Kind == syntax.ErrorKind && (n.Form == pattern.Branch || n.Form == pattern.Leaf)
	})
	return broken
}

func (s subject) kind() string { return s.grammar.KindName(s.Root.Kind) }
