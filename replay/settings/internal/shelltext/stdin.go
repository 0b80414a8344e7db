package shelltext

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/hooktui/hooktui/internal/lazy"
)

var (
	// plainPath matches a jq filter that is one path, with at most a constant to fall back on: `.a.b // empty`.
	plainPath = lazy.Regexp(`^\s*\.([A-Za-z_]\w*)[\w.?\[\]]*\s*(//\s*(empty|null|false|true|\d+|"[^"\\]*")\s*)?$`)
	// outputFlag matches the flags of jq that change only what it prints.
	outputFlag = lazy.Regexp(`^(-[rcejM]+|--raw-output|--compact-output|--exit-status)$`)
)

// stdinKeys finds the first keys of the paths that jq plainly reads from a text's own stdin, as in `jq -r .a.b`, or in
// `in=$(cat)` and then `echo "$in" | jq .a`. It leaves out functions, whose stdin is their caller's.
func stdinKeys(file *syntax.File, text string) []Finding {
	if !strings.Contains(text, "jq") || slices.ContainsFunc(file.Stmts, movesStdin) {
		return nil
	}
	f := flow{text: text, copies: map[string]bool{}}
	f.walk(file, true)
	return f.keys
}

// A flow follows stdin through a text. copies has the variables that hold all of it.
type flow struct {
	text   string
	copies map[string]bool
	keys   []Finding
}

// walk reads a part of the text. own means that its stdin is that of the whole text.
func (f *flow) walk(part syntax.Node, own bool) {
	syntax.Walk(part, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.FuncDecl:
			return false
		case *syntax.Stmt:
			if i := slices.IndexFunc(n.Redirs, isInput); i >= 0 && n.Cmd != nil {
				f.walk(n.Cmd, n.Redirs[i].Op == syntax.WordHdoc && f.isCopy(n.Redirs[i].Word))
				return false
			}
		case *syntax.BinaryCmd:
			if n.Op == syntax.Pipe || n.Op == syntax.PipeAll {
				f.walk(n.X, own)
				f.walk(n.Y, f.prints(n.X, own))
				return false
			}
		case *syntax.Assign:
			if subst, ok := solePart(n.Value).(*syntax.CmdSubst); ok && len(subst.Stmts) == 1 && n.Name != nil {
				f.copies[n.Name.Value] = f.prints(subst.Stmts[0], own) && f.setOnce(n.Name.Value)
			}
		case *syntax.CallExpr:
			if key := jqKey(literals(n)); key != "" && own {
				f.keys = addOnce(f.keys, Finding{key, int(n.Pos().Line())})
			}
		}
		return true
	})
}

// prints reports whether a statement prints the text's stdin as it is.
func (f *flow) prints(s *syntax.Stmt, own bool) bool {
	call, ok := s.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 || slices.ContainsFunc(s.Redirs, isInput) {
		return false
	}
	switch strings.Join(literals(call), " ") { // a variable is an empty word
	case "cat", "cat -", "cat /dev/stdin":
		return own
	case "echo ", "printf %s ", `printf %s\n `:
		return f.isCopy(call.Args[len(call.Args)-1])
	}
	return false
}

func (f *flow) isCopy(word *syntax.Word) bool {
	param, ok := solePart(word).(*syntax.ParamExp)
	return ok && param.Param != nil && param.Exp == nil && param.Repl == nil && f.copies[param.Param.Value]
}

// setOnce reports whether only one place in the text looks as if it sets the variable.
func (f *flow) setOnce(name string) bool {
	name = regexp.QuoteMeta(name)
	sets := regexp.MustCompile(`\b` + name + `\+?=|\b(read|for|printf -v) ([^\n#$|;]* )?` + name + `\b`)
	return len(sets.FindAllString(f.text, 2)) == 1
}

// solePart is the one part of a word, with or without double quotes, or nil.
func solePart(word *syntax.Word) syntax.WordPart {
	if word == nil || len(word.Parts) != 1 {
		return nil
	}
	if quoted, ok := word.Parts[0].(*syntax.DblQuoted); ok {
		return solePart(&syntax.Word{Parts: quoted.Parts})
	}
	return word.Parts[0]
}

func isInput(r *syntax.Redirect) bool { return strings.HasPrefix(r.Op.String(), "<") }

// movesStdin reports whether a statement is such as `exec <file`.
func movesStdin(s *syntax.Stmt) bool {
	call, ok := s.Cmd.(*syntax.CallExpr)
	return ok && slices.Equal(literals(call), []string{"exec"}) && slices.ContainsFunc(s.Redirs, isInput)
}

// jqKey is the first key of a command such as `jq -r .a.b`, which names no file. It is "" for any other command.
func jqKey(words []string) string {
	words = slices.DeleteFunc(words, outputFlag().MatchString)
	if len(words) != 2 || words[0] != "jq" {
		return ""
	}
	if match := plainPath().FindStringSubmatch(words[1]); match != nil {
		return match[1]
	}
	return ""
}
