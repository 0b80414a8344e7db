package streamlog

import (
	"cmp"
	"path"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/hooktui/hooktui/internal/shell"
)

// maxCommand is the length of the longest command that is searched for a cd.
const maxCommand = 16 << 10

// folderAfter is where a command that succeeded left the shell, which a log does not say. It follows each plain
// `cd DIR` that is sure to have run. Both cwd and the result are "" for the root, to which the client returns a shell
// that has left it.
func folderAfter(command, cwd, root string) string {
	if len(command) > maxCommand || !strings.Contains(command, "cd ") || !path.IsAbs(root) {
		return cwd
	}
	file, err := shell.Tree(command)
	if err != nil {
		return cwd
	}
	cwd = cmp.Or(cwd, root)
	syntax.Walk(file, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.File:
			return true
		case *syntax.Stmt:
			return !n.Background
		case *syntax.BinaryCmd:
			return n.Op == syntax.AndStmt
		case *syntax.CallExpr:
			if dir := cdTarget(n); path.IsAbs(dir) {
				cwd = path.Clean(dir)
			} else {
				cwd = path.Join(cwd, dir)
			}
		}
		return false
	})
	if !strings.HasPrefix(cwd, root+"/") {
		return ""
	}
	return cwd
}

// cdTarget is the folder of a cd that needs no expansion, or "".
func cdTarget(call *syntax.CallExpr) string {
	if len(call.Args) != 2 || call.Args[0].Lit() != "cd" {
		return ""
	}
	plain := true
	syntax.Walk(call.Args[1], func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Lit:
			plain = plain && !strings.HasPrefix(n.Value, "~") && n.Value != "-"
		case nil, *syntax.Word, *syntax.SglQuoted, *syntax.DblQuoted:
		default:
			plain = false
		}
		return plain
	})
	if !plain {
		return ""
	}
	dir, _ := expand.Literal(&expand.Config{}, call.Args[1]) // a plain word cannot fail
	return dir
}
