package hint

// The rules here put the pattern's text inside other code, where the grammar
// may read it otherwise than it does alone.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/astdiff/internal/pattern"
	"github.com/hooktui/hooktui/astdiff/internal/syntax"
)

// A sample is some code that was parsed inside a template, such as a function body.
type sample struct {
	tree       *syntax.Tree
	start, end uint32
}

// place parses code at the %s of a template. It fails on any syntax error.
func place(template, code string, g *syntax.Grammar) (sample, bool) {
	before, after, _ := strings.Cut(template, "%s")
	code = pattern.WithSigil(strings.TrimSpace(code), g)
	tree, err := g.Parse(before + code + after)
	if err != nil || slices.ContainsFunc(tree.Nodes, func(n syntax.Node) bool {
		return n.Kind == syntax.ErrorKind || n.Missing
	}) {
		return sample{}, false
	}
	return sample{tree, uint32(len(before)), uint32(len(before) + len(code))}, true
}

// kind returns the kind of the innermost named node that is exactly the code, or "".
func (s sample) kind() (kind string) {
	for i, n := range s.tree.Nodes {
		if n.Named && n.Start == s.start && n.End == s.end {
			kind = s.tree.KindName(uint32(i))
		}
	}
	return kind
}

// finds reports whether the pattern has a match that covers the sample's code.
func (s subject) finds(in sample) bool {
	found, _ := s.Find(in.tree, 0)
	return slices.ContainsFunc(found, func(i uint32) bool {
		return in.tree.Nodes[i].Start <= in.start && in.tree.Nodes[i].End >= in.end
	})
}

func (s subject) findsSample(template, code string) bool {
	in, ok := place(template, code, s.grammar)
	return ok && s.finds(in)
}

// missedAs puts the pattern's own text into a template. If it is valid code there and the pattern does not find it,
// missedAs returns the kind of node that it has there.
func (s subject) missedAs(template string) string {
	if in, ok := place(template, s.text, s.grammar); ok && !s.finds(in) {
		return in.kind()
	}
	return ""
}

func (s subject) reading() string {
	if s.broken() {
		return "a syntax error"
	}
	return s.kind()
}

func misreadAtTopLevel(s subject) string {
	body := s.grammar.Body
	if body == "" {
		return ""
	}
	kind := s.missedAs(body)
	if kind == "" {
		return ""
	}
	cause := fmt.Sprintf("alone, %s parses this as %s, so it misses the same text inside a block, where it is %s",
		s.grammar.Name, s.reading(), kind)

	text := strings.TrimSpace(s.text)
	repairs := func(ending string) bool {
		r, err := study(text+ending, s.grammar)
		return err == nil && !r.broken() && r.findsSample(body, s.text)
	}
	switch {
	case repairs(";"):
		return fmt.Sprintf("%s; write `%s;`", cause, oneLine(text))
	case repairs("\n"):
		return fmt.Sprintf("%s; end the pattern with a newline, as in %q", cause, text+"\n")
	}
	return fmt.Sprintf("%s; add the code around it, or select `kind: %s` and filter with `keep`", cause, kind)
}

func misreadOutOfPlace(s subject) string {
	text := strings.TrimSpace(s.text)
	name, value, _ := strings.Cut(text, "=")
	isOption := value != "" && !strings.ContainsAny(value[:1], " =") && !strings.ContainsAny(name, " (")
	for _, p := range []struct {
		likely              bool
		template, fix, note string
	}{
		{isOption, "f(%s)", "$F($$$, %s)", ", which finds it as the last argument"},
		{isOption, "<a %s />", "<$T $$$ %s />", ", which finds it as the last attribute"},
		{strings.HasPrefix(text, "{"), "x = %s", "$X = %s", ""},
	} {
		if !p.likely {
			continue
		}
		if kind := s.missedAs(p.template); kind != "" {
			return fmt.Sprintf("alone, %s parses this as %s, so it misses the %s; add the code around it, as in `%s`%s",
				s.grammar.Name, s.reading(), kind, strings.Replace(p.fix, "%s", text, 1), p.note)
		}
	}
	return ""
}

func insideMacro(s subject) string {
	if s.grammar.Key != "rs" || s.Root.Form != pattern.Branch || !strings.HasSuffix(s.kind(), "_expression") {
		return ""
	}
	return "the arguments of a macro such as `println!` are bare tokens, so this is not found inside one; " +
		"to cover those, match the macro and filter with `keep`"
}
