package shelltext

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// bashism names what one node has that dash lacks, or is "". The tree is bash's, since a POSIX parser takes much of
// that, such as `[[` and `&>`, for something else without complaint.
func bashism(n syntax.Node) string {
	switch n := n.(type) {
	case *syntax.TestClause:
		return "[["
	case *syntax.ArithmCmd:
		return "(( … ))"
	case *syntax.CStyleLoop:
		return "for (( … ))"
	case *syntax.LetClause:
		return "let"
	case *syntax.CoprocClause:
		return "coproc"
	case *syntax.ProcSubst:
		return n.Op.String() + " … )"
	case *syntax.ExtGlob:
		return n.Op.String() + " … )"
	case *syntax.ArrayExpr:
		return "name=( … )"
	case *syntax.ForClause:
		return when(n.Select, "select")
	case *syntax.FuncDecl:
		return when(n.RsrvWord, "function")
	case *syntax.SglQuoted:
		return when(n.Dollar, "$'…'")
	case *syntax.ArithmExp:
		return when(n.Bracket, "$[ … ]")
	case *syntax.BinaryArithm:
		return when(n.Op == syntax.Pow, "**")
	case *syntax.UnaryArithm:
		return when(n.Op == syntax.Inc || n.Op == syntax.Dec, n.Op.String())
	case *syntax.BinaryCmd:
		return when(n.Op == syntax.PipeAll, "|&")
	case *syntax.CaseItem:
		return when(n.Op != syntax.Break, n.Op.String())
	case *syntax.Redirect:
		return when(n.Op == syntax.WordHdoc || n.Op == syntax.RdrAll || n.Op == syntax.AppAll, n.Op.String())
	case *syntax.Assign:
		return when(n.Append, "+=") + when(n.Index != nil && !n.Append, "name[…]=")
	case *syntax.DeclClause:
		return when(!slices.Contains([]string{"export", "local", "readonly"}, n.Variant.Value), n.Variant.Value)
	case *syntax.ParamExp:
		return expansion(n)
	case *syntax.WordIter:
		return braces(n.Items)
	case *syntax.CallExpr:
		return cmp.Or(builtin(literals(n)), braces(n.Args))
	}
	return ""
}

func when(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}

// bashVariable matches the variables that bash sets and sh does not.
var bashVariable = regexp.MustCompile(
	`^(BASH_(SOURCE|REMATCH|LINENO|COMMAND)|BASHPID|PIPESTATUS|FUNCNAME|RANDOM|SECONDS|OSTYPE|EUID|EPOCH\w+)$`)

func expansion(n *syntax.ParamExp) string {
	switch {
	case n.Param != nil && n.Exp == nil && bashVariable.MatchString(n.Param.Value):
		return "$" + n.Param.Value
	case n.Index != nil:
		return "${name[…]}"
	case n.Slice != nil:
		return "${name:offset}"
	case n.Repl != nil:
		return "${name/old/new}"
	case n.Excl:
		return "${!name}"
	case n.Exp != nil && strings.ContainsAny(n.Exp.Op.String(), "^,@"):
		return "${name" + n.Exp.Op.String() + "}"
	}
	return ""
}

var bracesPattern = regexp.MustCompile(`\{[^{}\s\\]*(,|\.\.)[^{}\s\\]*\}`)

func braces(words []*syntax.Word) string {
	for _, word := range words {
		for _, part := range word.Parts {
			if lit, ok := part.(*syntax.Lit); ok && bracesPattern.MatchString(lit.Value) {
				return bracesPattern.FindString(lit.Value)
			}
		}
	}
	return ""
}

// bashOptions has, for each builtin of both shells, the arguments that only bash takes.
var bashOptions = map[string]*regexp.Regexp{
	"[":    regexp.MustCompile(`^(==|=~)$`),
	"test": regexp.MustCompile(`^(==|=~)$`),
	"set":  regexp.MustCompile(`^(pipefail|-[a-z]*E[a-z]*)$`),
	"read": regexp.MustCompile(`^-r?[adnNstu]`),
	"trap": regexp.MustCompile(`^(ERR|DEBUG|RETURN|SIG[A-Z]+)$`),
}

func builtin(words []string) string {
	if len(words) == 0 {
		return ""
	}
	if slices.Contains([]string{"source", "shopt", "pushd", "popd", "mapfile", "readarray", "disown"}, words[0]) {
		return words[0]
	}
	if start := strings.Join(words[:min(2, len(words))], " "); start == "echo -e" || start == "printf -v" {
		return start
	}
	if pattern := bashOptions[words[0]]; pattern != nil {
		if i := slices.IndexFunc(words, pattern.MatchString); i > 0 {
			return words[0] + " … " + words[i]
		}
	}
	return ""
}
