// Package effects works out what a recorded shell command did to the working tree, the index and HEAD. It reads the
// command and its output, and runs nothing.
package effects

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/shell"
	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

// An Outcome is how a command ended.
type Outcome uint8

const (
	Unknown Outcome = iota // it was interrupted or left running
	Ended                  // it ran to its end, and its exit status is not shown
	Succeeded
	Failed
)

// shallow is a length within which no line nests deeply enough to need the limits of package shell.
const shallow = 2048

// A Run is one shell line that was started.
type Run struct {
	Command string
	Dir     string // absolute, with slashes
	Outcome Outcome
	Output  func() string // called only if it matters
	Altered bool          // a hook replaced the output

	parsed *syntax.File
}

// Parse does ahead of time what takes [Record] longest. It needs no log, so any goroutine may call it.
func (r *Run) Parse() {
	if !r.plainlyHarmless() {
		r.parsed = parse(r.Command)
	}
}

func (r *Run) plainlyHarmless() bool {
	name, _, _ := strings.Cut(r.Command, " ")
	return !strings.ContainsAny(r.Command, ">;&|`(\n") && oneOf(name, harmless)
}

// parse gives nil for a script that is not valid, or is past the limits.
func parse(text string) *syntax.File {
	if len(text) >= shallow && shell.Parse(text).Err != nil {
		return nil
	}
	file, err := shell.Tree(text)
	if err != nil || len(text) >= shallow && len(calls(file)) > maxCalls {
		return nil
	}
	return file
}

// Lines past these limits count as programs of unknown effect.
const (
	maxCalls   = 500
	maxNesting = 3 // of sh -c
)

// Record adds the effects of a run to a log.
func Record(log *worktree.Log, run Run) {
	if run.plainlyHarmless() {
		return
	}
	r := &reader{log: log, run: run, output: sync.OnceValue(run.Output)}
	f := flow{sure: run.Outcome != Unknown, ends: run.Outcome, hidden: run.Altered, muted: run.Altered}
	if run.Outcome == Ended {
		f = f.unchecked()
	}
	r.script(run.Command, &scope{dir: run.Dir}, f)
}

// A reader walks a line in the order in which the shell ran it.
type reader struct {
	log     *worktree.Log
	run     Run
	output  func() string
	source  string // of the script being walked
	file    *syntax.File
	nesting int
	commits int  // how many of those that the output shows are accounted for
	exits   bool // an exit or set -e may have cut the line short
}

// A scope is the state of one shell process.
type scope struct{ dir string } // "" if it is not known

// A flow is what the surroundings tell of a statement.
type flow struct {
	sure   bool    // it ran
	ends   Outcome // as the exit status of the line shows
	hidden bool    // its output went elsewhere
	muted  bool    // so did its errors
}

func (f flow) unchecked() flow { f.ends = Unknown; return f }
func (f flow) perhaps() flow   { return flow{hidden: f.hidden, muted: f.muted} }

func (r *reader) script(text string, in *scope, f flow) Outcome {
	var file *syntax.File
	if r.nesting == 0 && r.run.parsed != nil {
		file = r.run.parsed
	} else if r.nesting <= maxNesting {
		file = parse(text)
	}
	if file == nil {
		if strings.Contains(text, "git ") {
			r.log.Move(worktree.Move{Paths: r.everything(), Index: true, Head: true}, quote(text))
		}
		r.log.Run(quote(text))
		return f.ends
	}
	source := r.source
	r.source = text
	if r.nesting == 0 {
		r.file = file
	}
	r.nesting++
	defer func() { r.source, r.nesting = source, r.nesting-1 }()
	return r.list(file.Stmts, in, f)
}

func (r *reader) list(stmts []*syntax.Stmt, in *scope, f flow) (ended Outcome) {
	for i, stmt := range stmts {
		each := f
		if r.exits && r.run.Outcome != Succeeded {
			each = f.perhaps()
		} else if i < len(stmts)-1 {
			each = f.unchecked()
		}
		ended = r.statement(stmt, in, each)
	}
	return ended
}

func (r *reader) statement(stmt *syntax.Stmt, in *scope, f flow) Outcome {
	if stmt.Background {
		in, f = &scope{in.dir}, f.perhaps()
	}
	if stmt.Negated {
		r.command(stmt, in, f.unchecked())
		return f.ends
	}
	return r.command(stmt, in, f)
}

func (r *reader) command(stmt *syntax.Stmt, in *scope, f flow) Outcome {
	text := r.source[min(int(stmt.Pos().Offset()), len(r.source)):min(int(stmt.End().Offset()), len(r.source))]
	c := call{reader: r, scope: in, flow: f, text: text}
	for _, redirect := range stmt.Redirs {
		c.redirect(redirect)
	}
	switch cmd := stmt.Cmd.(type) {
	case nil:
	case *syntax.BinaryCmd:
		return r.binary(cmd, in, c.flow)
	case *syntax.Block:
		return r.list(cmd.Stmts, in, c.flow)
	case *syntax.Subshell:
		return r.list(cmd.Stmts, &scope{in.dir}, c.flow)
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			return r.statement(cmd.Stmt, in, c.flow)
		}
	case *syntax.CallExpr:
		r.inner(cmd, in)
		for _, arg := range cmd.Args {
			c.args = append(c.args, r.word(arg).alternatives()...)
		}
		return c.follow()
	default:
		if r.inner(cmd, in) {
			in.dir = ""
		}
	}
	return f.ends
}

// inner follows the statements of a substitution, loop or branch, which may have run any number of times. It reports
// whether they change the folder.
func (r *reader) inner(node syntax.Node, in *scope) bool {
	within := *in
	syntax.Walk(node, func(n syntax.Node) bool {
		stmt, ok := n.(*syntax.Stmt)
		if ok {
			r.statement(stmt, &within, flow{hidden: true})
		}
		return !ok
	})
	return within != *in
}

func (r *reader) binary(cmd *syntax.BinaryCmd, in *scope, f flow) Outcome {
	if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
		r.statement(cmd.X, &scope{in.dir}, flow{sure: f.sure, hidden: true, muted: f.muted})
		return r.statement(cmd.Y, &scope{in.dir}, f)
	}
	goesOn, stops := Succeeded, Failed
	if cmd.Op == syntax.OrStmt {
		goesOn, stops = Failed, Succeeded
	}
	first := f.unchecked()
	if f.ends == goesOn || goesOn == Succeeded && f.sure && r.committedIn(cmd) {
		first.ends = goesOn
	}
	switch r.statement(cmd.X, in, first) {
	case goesOn:
		return r.statement(cmd.Y, in, f)
	case stops:
		return stops
	}
	r.statement(cmd.Y, in, f.perhaps())
	return f.ends
}

// committedIn reports whether the second half of an && holds a commit, and the output shows all the line's commits.
func (r *reader) committedIn(cmd *syntax.BinaryCmd) bool {
	return r.count(cmd.Y, "commit") > 0 && len(r.hashes()) >= r.count(r.file, "commit")
}

// count is the number of git commands in node that have the given verb.
func (r *reader) count(node syntax.Node, verb string) (n int) {
	for _, c := range calls(node) {
		if gitVerb(c) == verb {
			n++
		}
	}
	return n
}

func calls(node syntax.Node) (found []*syntax.CallExpr) {
	syntax.Walk(node, func(n syntax.Node) bool {
		if c, ok := n.(*syntax.CallExpr); ok && len(c.Args) > 0 {
			found = append(found, c)
		}
		return true
	})
	return found
}

var commitLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^\[[^\]\s]+(?: HEAD)?(?: \(root-commit\))? ([0-9a-f]{7,64})\] `)
})

// hashes are those of the commits that the output announces.
func (r *reader) hashes() (hashes []string) {
	for _, m := range commitLine().FindAllStringSubmatch(r.output(), -1) {
		hashes = append(hashes, strings.Clone(m[1]))
	}
	return hashes
}

func (r *reader) says(phrases ...string) bool {
	for _, phrase := range phrases {
		if strings.Contains(r.output(), phrase) {
			return true
		}
	}
	return false
}

// everything selects any part of the repository.
func (r *reader) everything() worktree.Paths {
	p := worktree.Only(r.log.Root())
	p.Unsure = true
	return p
}

// quote names a command in a note.
func quote(command string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(command), "\n")
	return "`" + py.Head(line, 60) + "`"
}

// Path puts a path of the recording's machine in the form that a worktree uses. C:\dev becomes /c/dev, as in Git Bash.
func Path(dir, name string) string {
	if len(name) > 2 && name[1] == ':' && (name[2] == '\\' || name[2] == '/') {
		name = "/" + strings.ToLower(name[:1]) + strings.ReplaceAll(name[2:], `\`, "/")
	}
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join("/", dir, name)
}
