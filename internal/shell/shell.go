// Package shell lists the simple commands of a Bash command line, without
// running or expanding anything.
//
// What counts as a command follows captain-hook, which parses with
// tree-sitter-bash. Tests ([ ], [[ ]]), arithmetic, bare assignments and
// declarations (export, declare, typeset, local, readonly, unset) are not
// commands, though those substituted into them are. Nor are the commands of a
// process substitution among a command's arguments. The keywords time, let and
// coproc are ordinary words.
package shell

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// The limits past which a line is read only in part, with [ErrLimit].
const (
	maxSize     = 1 << 20 // bytes
	maxCommands = 10_000
	maxDepth    = 2000 // of the parser's stack, and of the syntax tree
)

// maxPayloads is how deep the text given to sh -c and eval is followed.
const maxPayloads = 3

// ErrLimit says that a line was too large or too deeply nested to read in full.
var ErrLimit = errors.New("the command is too long or too deeply nested to read in full")

// Line is a parsed command line.
type Line struct {
	Raw      string
	Commands []Command // in order; each is followed by those nested in it
	Err      error     // if set, Commands is a best effort
}

// Command is a simple command.
type Command struct {
	// Argv has no assignments and no redirects. A wholly quoted word has lost
	// its outer quotes, and any other is as written. It is empty for a redirect
	// that has no command.
	Argv  []string
	Words []Word // one for each of Argv
	Raw   string // as written, without the redirects that follow it

	// Start and End are the bytes of Line.Raw that hold the assignments and
	// words. Both are -1 if replacing those would not replace just this command:
	// it is inside another's words, a redirect divides it, or it is escaped.
	Start, End int

	Env       [][2]string // names and values of the leading assignments
	Redirects []Redirect  // with those of the statements around it
	Nesting   int         // how many substitutions, sh -c and eval it is inside

	// PrevOp and NextOp stand between neighbours in Line.Commands: "&&", "||",
	// "|", a ";" outside compound statements, or "" for anything else.
	PrevOp, NextOp string
	Piped          bool // next to a "|" or "|&"
}

// Word is a word of a command.
type Word struct {
	Text    string // as written
	Literal bool   // it has no substitution, variable or $'…' in it
	Value   string // without quotes and escapes, if Literal
}

// Redirect is a redirect to or from a file or descriptor. Here-documents and
// here-strings are not redirects.
type Redirect struct {
	Op     string // such as ">", ">>" or ">&"
	Target string // as written
	FD     int    // the number before Op, or -1
}

// Parse parses a command line. It never returns nil.
func Parse(text string) *Line {
	c := &collector{}
	if len(text) > maxSize {
		c.fail(ErrLimit)
	}
	c.parse(source{text: text[:min(len(text), maxSize)]})
	for i := 1; i < len(c.commands); i++ {
		c.commands[i].PrevOp = c.commands[i-1].NextOp
	}
	return &Line{Raw: text, Commands: c.commands, Err: c.err}
}

// Primary returns the last top-level command, or nil.
func (l *Line) Primary() *Command {
	for i := len(l.Commands) - 1; i >= 0; i-- {
		if l.Commands[i].Nesting == 0 {
			return &l.Commands[i]
		}
	}
	return nil
}

// A collector gathers the commands of a line and of the payloads in it.
type collector struct {
	commands []Command
	err      error
	shared   int // redirects handed from statements to the commands in them
}

// A source is the line, a piece of it, or a payload.
type source struct {
	text     string
	offset   int // in the line, or -1
	nesting  int
	payloads int // how many it is inside
}

func (c *collector) fail(err error) {
	if c.err == nil || err == ErrLimit {
		c.err = err
	}
}

func (c *collector) full() bool {
	if len(c.commands) < maxCommands {
		return false
	}
	c.fail(ErrLimit)
	return true
}

func (c *collector) parse(src source) {
	if err := c.parseWhole(src, ""); err != nil {
		c.fail(err)
		c.salvage(src)
	}
}

var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// Tree is the syntax tree of a valid line. It fails with [ErrLimit] where parsing would take too deep a stack.
func Tree(text string) (*syntax.File, error) {
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	return parser.Parse(&shallowReader{text: text}, "")
}

// parseWhole collects the commands of src if, with closers after it, it is valid.
func (c *collector) parseWhole(src source, closers string) error {
	file, err := Tree(src.text + closers)
	if errors.Is(err, ErrLimit) {
		return ErrLimit
	} else if err != nil {
		return fmt.Errorf("shell syntax: %w", err)
	}
	w := walker{collector: c, source: src}
	for _, stmt := range file.Stmts {
		first := len(c.commands)
		w.walk(stmt)
		if stmt.Semicolon.IsValid() && !stmt.Background {
			c.join(first, ";")
		}
	}
	return nil
}

// join puts op after the last command, unless there is none from first on.
func (c *collector) join(first int, op string) {
	if len(c.commands) > first {
		last := &c.commands[len(c.commands)-1]
		if op != "|&" {
			last.NextOp = op
		}
		last.Piped = last.Piped || isPipe(op)
	}
}

func isPipe(op string) bool { return op == "|" || op == "|&" }

// A shallowReader fails when it is read from too deep a stack. The parser
// recurses without limit, but has to come back for more input as it does.
type shallowReader struct {
	text string
	read int
}

func (r *shallowReader) Read(p []byte) (int, error) {
	var frame [1]uintptr
	if 0 < r.read && r.read < len(r.text) && runtime.Callers(maxDepth, frame[:]) > 0 {
		return 0, ErrLimit
	}
	n, err := strings.NewReader(r.text[r.read:]).Read(p)
	r.read += n
	return n, err
}
