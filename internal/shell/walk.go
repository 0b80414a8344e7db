package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxShared bounds the product of commands and the redirects around them.
const maxShared = 10 * maxCommands

// A walker collects the commands in the syntax tree of one source.
type walker struct {
	*collector
	source
	depth    int
	inWords  bool           // within the words of a command
	keywords []*syntax.Word // time and the like, waiting for the command that they precede
}

func (w *walker) slice(from, to syntax.Pos) string {
	end := min(int(to.Offset()), len(w.text))
	return w.text[min(int(from.Offset()), end):end]
}

func (w *walker) written(n syntax.Node) string { return w.slice(n.Pos(), n.End()) }

func (w *walker) walk(root syntax.Node) { w.descend(root, false) }

// descend walks a node, which is among a command's arguments if argument is set.
func (w *walker) descend(root syntax.Node, argument bool) {
	syntax.Walk(root, func(n syntax.Node) bool {
		if n == nil {
			w.depth--
			return true
		}
		if w.depth >= maxDepth {
			w.fail(ErrLimit)
			return false
		}
		w.depth++
		if w.visit(n, argument) {
			return true
		}
		w.depth--
		return false
	})
}

// visit reports whether the children of n are still to be walked.
func (w *walker) visit(n syntax.Node, argument bool) bool {
	switch n := n.(type) {
	case *syntax.Stmt:
		if argument { // of a process substitution
			return true
		}
		w.chain(n)
		return false
	case *syntax.CmdSubst:
		w.nesting++
		for _, stmt := range n.Stmts {
			w.walk(stmt)
		}
		w.nesting--
		return false
	}
	return true
}

// chain walks statements joined by &&, || and |. It loops over them, since a
// long chain is a deep tree.
func (w *walker) chain(stmt *syntax.Stmt) {
	first := len(w.commands)
	var stmts []*syntax.Stmt
	var ops []string
	for todo := []syntax.Node{stmt}; len(todo) > 0; {
		n := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		switch n := n.(type) {
		case *syntax.BinaryCmd:
			ops = append(ops, n.Op.String())
		case *syntax.Stmt:
			if binary, ok := n.Cmd.(*syntax.BinaryCmd); ok && len(n.Redirs) == 0 {
				todo = append(todo, binary.Y, binary, binary.X)
			} else {
				stmts = append(stmts, n)
			}
		}
	}
	for i, stmt := range stmts {
		if w.full() {
			return
		}
		next := len(w.commands)
		if i > 0 {
			w.join(first, ops[i-1])
		}
		w.statement(stmt, first)
		if i > 0 && isPipe(ops[i-1]) && next < len(w.commands) {
			w.commands[next].Piped = true
		}
	}
}

// statement walks one statement of the chain whose commands begin at chain.
// Like tree-sitter-bash, it gives trailing redirects to all of the chain so far.
func (w *walker) statement(stmt *syntax.Stmt, chain int) {
	first := len(w.commands)
	trailing := stmt.Redirs
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		trailing = w.call(stmt, cmd)
	case *syntax.LetClause:
		words := []*syntax.Word{w.keyword(cmd.Let, "let")}
		for _, expr := range cmd.Exprs {
			word, ok := expr.(*syntax.Word)
			if !ok {
				word = w.keyword(expr.Pos(), w.written(expr))
			}
			words = append(words, word)
		}
		trailing = w.call(stmt, &syntax.CallExpr{Args: words})
	case *syntax.TimeClause:
		words := []*syntax.Word{w.keyword(cmd.Time, "time")}
		if cmd.PosixFormat {
			words = append(words, w.keyword(cmd.Time, "-p"))
		}
		w.after(words, cmd.Stmt)
	case *syntax.CoprocClause:
		w.after([]*syntax.Word{w.keyword(cmd.Coproc, "coproc")}, cmd.Stmt)
	case nil:
	default:
		w.keywords = nil
		w.walk(cmd)
	}
	if redirects := w.redirects(trailing); len(redirects) > 0 {
		if len(w.commands) == chain {
			w.commands = append(w.commands,
				w.placed(Command{Raw: w.written(stmt)}, stmt.Pos(), trailing[len(trailing)-1].Word.End()))
		}
		w.share(redirects, chain, first)
	}
	for _, redirect := range stmt.Redirs {
		w.descend(redirect, true)
	}
}

func (w *walker) share(redirects []Redirect, chain, own int) {
	w.shared += len(redirects) * (len(w.commands) - chain)
	if w.shared > maxShared {
		w.fail(ErrLimit)
		chain = max(own, len(w.commands)-1)
	}
	for i := chain; i < len(w.commands); i++ {
		w.commands[i].Redirects = append(w.commands[i].Redirects, redirects...)
	}
}

// keyword makes a word of text, which stands at or soon after from.
func (w *walker) keyword(from syntax.Pos, text string) *syntax.Word {
	start := from.Offset()
	start += uint(max(strings.Index(w.text[min(int(start), len(w.text)):], text), 0))
	return &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{
		Value: text, ValuePos: syntax.NewPos(start, 1, 1), ValueEnd: syntax.NewPos(start+uint(len(text)), 1, 1),
	}}}
}

// after walks a statement, which may be nil, whose first command begins with keywords.
func (w *walker) after(keywords []*syntax.Word, stmt *syntax.Stmt) {
	w.keywords = append(w.keywords, keywords...)
	if stmt == nil {
		w.call(&syntax.Stmt{}, &syntax.CallExpr{})
	} else {
		w.walk(stmt)
	}
	w.keywords = nil
}

// call collects a simple command and those nested in it. It returns the
// redirects that do not come before the command's name.
func (w *walker) call(stmt *syntax.Stmt, call *syntax.CallExpr) (trailing []*syntax.Redirect) {
	assigns, args := call.Assigns, call.Args
	if w.keywords != nil {
		for _, assign := range assigns {
			w.keywords = append(w.keywords, w.keyword(assign.Pos(), w.written(assign)))
		}
		assigns, args, w.keywords = nil, append(w.keywords, args...), nil
	}
	if len(args) == 0 || !isCommand(args, len(assigns) > 0) {
		w.walk(call)
		return stmt.Redirs
	}
	start, end := args[0].Pos(), args[len(args)-1].End()
	trailing = stmt.Redirs
	for len(trailing) > 0 && start.After(trailing[0].Pos()) {
		trailing = trailing[1:]
	}
	leading := stmt.Redirs[:len(stmt.Redirs)-len(trailing)]
	if len(assigns) > 0 {
		start = assigns[0].Pos()
	}
	cmd := w.placed(Command{Raw: w.slice(start, end), Redirects: w.redirects(leading)}, start, end)
	if len(leading) > 0 && start.After(leading[0].Pos()) {
		cmd.Raw = w.slice(leading[0].Pos(), end)
	}
	if slices.ContainsFunc(stmt.Redirs, func(r *syntax.Redirect) bool {
		return r.Pos().After(start) && end.After(r.Pos())
	}) {
		cmd.Start, cmd.End = -1, -1
	}
	for _, assign := range assigns {
		if assign.Name != nil {
			cmd.Env = append(cmd.Env, [2]string{assign.Name.Value, w.argument(assign.Value)})
		}
	}
	cmd.Argv, cmd.Words = make([]string, len(args)), make([]Word, len(args))
	for i, arg := range args {
		cmd.Argv[i], cmd.Words[i] = w.argument(arg), w.word(arg)
	}
	w.commands = append(w.commands, cmd)

	outer := w.inWords
	w.inWords = true
	w.descend(call, true)
	w.inWords = outer
	w.payload(cmd, args)
	return trailing
}

// isCommand rules out the forms that tree-sitter-bash has other nodes for.
func isCommand(args []*syntax.Word, assigns bool) bool {
	switch args[0].Lit() {
	case "[":
		return assigns || args[len(args)-1].Lit() != "]"
	case "unset", "unsetenv":
		return assigns
	}
	return true
}

// placed fills in where cmd stands.
func (w *walker) placed(cmd Command, start, end syntax.Pos) Command {
	cmd.Nesting, cmd.Start, cmd.End = w.nesting, -1, -1
	if text := w.slice(start, end); w.offset >= 0 && !w.inWords && text != "" {
		cmd.Start = w.offset + int(start.Offset())
		cmd.End = cmd.Start + len(text)
	}
	return cmd
}

func (w *walker) redirects(all []*syntax.Redirect) []Redirect {
	var redirects []Redirect
	for _, r := range all {
		if r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc || r.Op == syntax.WordHdoc {
			continue
		}
		redirect := Redirect{Op: r.Op.String(), Target: w.word(r.Word).Text, FD: -1}
		if r.N != nil {
			if fd, err := strconv.Atoi(r.N.Value); err == nil {
				redirect.FD = fd
			}
		}
		redirects = append(redirects, redirect)
	}
	return redirects
}
