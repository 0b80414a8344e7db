package expr

import (
	"math/big"

	"go.starlark.net/syntax"
)

// The guards' names. A binary operator's is "$" and its own text.
const (
	callGuard   = "$call"   // f(a) becomes $call(f, a)
	spreadGuard = "$spread" // *a and **a
	keyGuard    = "$key"    // a key that is looked up
	newKeyGuard = "$newkey" // a key that is stored
	sliceGuard  = "$slice"  // the result of a slice
	fieldGuard  = "$field"  // a field of an f-string
	joinGuard   = "$join"   // the pieces of an f-string
)

func guarded(guard string, pos syntax.Position, args ...syntax.Expr) *syntax.CallExpr {
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: pos, Name: guard}, Lparen: pos, Args: args, Rparen: pos}
}

// A rewriter puts back what the reader masked, and routes each operation whose
// cost depends on its operands through a guard.
type rewriter struct {
	reader *reader
	bound  []string          // names of loop variables and parameters
	dots   []*syntax.DotExpr // every x.name
	err    error
}

func (w *rewriter) refuse(at syntax.Node, msg string) {
	if w.err == nil {
		w.err = syntax.Error{Pos: syntax.Start(at), Msg: msg}
	}
}

func (w *rewriter) each(list []syntax.Expr) {
	for i, x := range list {
		list[i] = w.rewrite(x)
	}
}

func (w *rewriter) rewrite(x syntax.Expr) syntax.Expr {
	switch x := x.(type) {
	case *syntax.Literal:
		if n, ok := x.Value.(*big.Int); ok && n.BitLen() > maxIntBits {
			w.refuse(x, string(intTooLarge()))
		}
		if call := w.reader.fstrings[placeOf(x.TokenPos)]; call != nil {
			return w.rewrite(call)
		}
	case *syntax.ParenExpr:
		x.X = w.rewrite(x.X)
	case *syntax.ListExpr:
		w.each(x.List)
	case *syntax.TupleExpr:
		w.each(x.List)
	case *syntax.DictExpr:
		w.each(x.List)
	case *syntax.DictEntry:
		x.Key, x.Value = guarded(newKeyGuard, x.Colon, w.rewrite(x.Key)), w.rewrite(x.Value)
	case *syntax.CondExpr:
		x.True, x.Cond, x.False = w.rewrite(x.True), w.rewrite(x.Cond), w.rewrite(x.False)
	case *syntax.DotExpr:
		x.X = w.rewrite(x.X)
		if name := w.reader.names[placeOf(x.Name.NamePos)]; name != "" {
			x.Name.Name = name
		}
		w.dots = append(w.dots, x)
	case *syntax.IndexExpr:
		x.X, x.Y = w.rewrite(x.X), guarded(keyGuard, x.Lbrack, w.rewrite(x.Y))
	case *syntax.SliceExpr:
		x.X, x.Lo, x.Hi, x.Step = w.rewrite(x.X), w.rewrite(x.Lo), w.rewrite(x.Hi), w.rewrite(x.Step)
		return guarded(sliceGuard, x.Lbrack, x)
	case *syntax.UnaryExpr:
		x.X = w.rewrite(x.X)
		if x.Op == syntax.STAR || x.Op == syntax.STARSTAR {
			x.X = guarded(spreadGuard, x.OpPos, x.X)
		}
	case *syntax.BinaryExpr:
		x.X, x.Y = w.rewrite(x.X), w.rewrite(x.Y)
		if x.Op != syntax.AND && x.Op != syntax.OR && x.Op != syntax.EQ { // EQ is name=value in a call
			return guarded("$"+x.Op.String(), x.OpPos, x.X, x.Y)
		}
	case *syntax.CallExpr:
		w.each(x.Args)
		if name, ok := x.Fn.(*syntax.Ident); !ok || name.Name[0] != '$' {
			return guarded(callGuard, x.Lparen, append([]syntax.Expr{w.rewrite(x.Fn)}, x.Args...)...)
		}
	case *syntax.LambdaExpr:
		for _, param := range x.Params {
			w.parameter(param)
		}
		x.Body = w.rewrite(x.Body)
	case *syntax.Comprehension:
		x.Body = w.rewrite(x.Body)
		for _, clause := range x.Clauses {
			switch clause := clause.(type) {
			case *syntax.ForClause:
				w.loopVariables(clause.Vars)
				clause.X = w.rewrite(clause.X)
			case *syntax.IfClause:
				clause.Cond = w.rewrite(clause.Cond)
			}
		}
	}
	return x
}

func (w *rewriter) parameter(param syntax.Expr) {
	switch param := param.(type) {
	case *syntax.Ident:
		w.bound = append(w.bound, param.Name)
	case *syntax.UnaryExpr:
		w.parameter(param.X)
	case *syntax.BinaryExpr:
		w.parameter(param.X)
		param.Y = w.rewrite(param.Y)
	}
}

// loopVariables refuses targets such as d[k], which would assign without a guard.
func (w *rewriter) loopVariables(vars syntax.Expr) {
	syntax.Walk(vars, func(n syntax.Node) bool {
		switch n := n.(type) {
		case nil, *syntax.ParenExpr, *syntax.TupleExpr, *syntax.ListExpr:
		case *syntax.Ident:
			w.bound = append(w.bound, n.Name)
		default:
			w.refuse(n, "a loop variable must be a name")
			return false
		}
		return true
	})
}
