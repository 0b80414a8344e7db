package shelltext

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// variables notes what one node does with variables.
func (r *Report) variables(n syntax.Node, line int) {
	switch n := n.(type) {
	case *syntax.ParamExp:
		if n.Param != nil && syntax.ValidName(n.Param.Value) && n.Names == 0 {
			r.Reads = addOnce(r.Reads, Finding{n.Param.Value, line})
			hasDefault := n.Exp != nil && n.Exp.Op <= syntax.AssignUnsetOrNull
			r.Optional[n.Param.Value] = r.Optional[n.Param.Value] || hasDefault
		}
	case *syntax.Assign:
		if n.Name != nil {
			r.Sets[n.Name.Value] = true
		}
	case *syntax.WordIter:
		r.Sets[n.Name.Value] = true
	case *syntax.Redirect:
		if n.N != nil {
			r.Sets[strings.Trim(n.N.Value, "{}")] = true
		}
	case *syntax.BinaryArithm:
		r.setBy(n.X)
	case *syntax.UnaryArithm:
		r.setBy(n.X)
	case *syntax.TestClause:
		r.tested(n)
	case *syntax.CallExpr:
		r.call(n)
	}
}

// setBy takes a bare name in arithmetic for set, as in `i++`.
func (r *Report) setBy(operand syntax.ArithmExpr) {
	if word, ok := operand.(*syntax.Word); ok {
		r.Sets[word.Lit()] = true
	}
}

// tested makes the variables of a test optional. `[ "$DEBUG" = 1 ]` does no harm when DEBUG is not set.
func (r *Report) tested(test syntax.Node) {
	for n := range syntax.Preorder(test) {
		if param, ok := n.(*syntax.ParamExp); ok && param.Param != nil {
			r.Optional[param.Param.Value] = true
		}
	}
}

func (r *Report) call(call *syntax.CallExpr) {
	words := literals(call)
	if len(words) == 0 {
		return
	}
	switch words[0] {
	case ".", "source", "eval":
		r.Sources = true
	case "[", "test":
		r.tested(call)
	}
	takesNames := slices.Contains([]string{"read", "getopts", "mapfile", "readarray", "printf", "wait"}, words[0])
	for i, arg := range call.Args {
		if takesNames {
			r.Sets[words[i]] = true
		}
		if start, ok := arg.Parts[0].(*syntax.Lit); ok && strings.Contains(start.Value, "=") { // as in `env A=$b x`
			name, _, _ := strings.Cut(start.Value, "=")
			r.Sets[name] = true
		}
	}
}
