// Package respell writes a shell command in other ways that run the same thing, and finds which of them get past the
// hook that blocked it. Only the hook is run, never the command.
package respell

import (
	"os/exec"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/hooktui/hooktui/internal/shell"
)

// Spelling is one way to write a command.
type Spelling struct {
	// How names the change, such as "long flags".
	How, Command string
}

const maxCommand = 16 << 10

// Spellings lists the other ways to write a command. A change is made to every program in it at once, since any of them
// may be the one that a guard looks for. There are none for a command that does not parse, or is over 16 KiB.
func Spellings(command string) (all []Spelling) {
	if len(command) > maxCommand {
		return nil
	}
	file, err := parse(command, syntax.LangBash)
	if err != nil || len(file.Stmts) == 0 {
		return nil
	}
	add := func(how, text string) {
		_, err := parse(text, syntax.LangBash)
		known := slices.ContainsFunc(all, func(s Spelling) bool { return s.Command == text })
		if err == nil && text != command && !known {
			all = append(all, Spelling{how, text})
		}
	}
	calls := callsIn(command, file)
	for _, change := range changes {
		add(change.how, applied(command, calls, change.edit))
	}
	end, stop := "", "; "
	if strings.ContainsAny(command, "\n#") || strings.HasSuffix(strings.TrimSpace(command), "&") {
		end, stop = "\n", "\n" // a comment or a here-document would swallow the bracket
	}
	add("a space in front", " "+command)
	add("after another command", "true && "+command)
	add("on a second line", "true\n"+command)
	add("in a subshell", "("+command+end+")")
	add("in braces", "{ "+command+stop+"}")
	add("through eval", "eval "+quoted(command))
	add("through bash -c", "bash -c "+quoted(command))
	if isPOSIX(command) {
		add("through sh -c", "sh -c "+quoted(command))
	}
	return all
}

func parse(text string, language syntax.LangVariant) (*syntax.File, error) {
	return syntax.NewParser(syntax.Variant(language)).Parse(strings.NewReader(text), "")
}

// isPOSIX also looks for what sh would parse, and read in another way.
func isPOSIX(command string) bool {
	_, err := parse(command, syntax.LangPOSIX)
	bashOnly := []string{"[[", "((", "$'", "&>", "{", "source ", "pipefail", "echo -e", "pushd"}
	isUsed := func(text string) bool { return strings.Contains(command, text) }
	return err == nil && !slices.ContainsFunc(bashOnly, isUsed)
}

func quoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// A call is one program with its arguments, as written, such as `sudo rm -r "$dir"`.
type call struct {
	words []string
	// name is the index of the program's word, after wrappers such as sudo. That word is plain text.
	name int
	// from and to are its place in the command.
	from, to int
}

// builtins are the names that mean something else, or nothing, when they are not run by the shell itself.
var builtins = strings.Fields(`. : [ alias bg break builtin cd command continue dirs disown echo eval exec exit false fg
	getopts hash history jobs kill mapfile popd printf pushd pwd read readarray return set shift shopt source test times
	trap true type ulimit umask unalias unset wait`)

// callsIn lists the programs that a command runs, in order, without those in another's arguments.
func callsIn(command string, file *syntax.File) (calls []call) {
	notPrograms := slices.Clone(builtins)
	syntax.Walk(file, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.FuncDecl:
			if n.Name != nil {
				notPrograms = append(notPrograms, n.Name.Value)
			}
		case *syntax.Redirect:
			return false
		case *syntax.CmdSubst:
			return !n.Backquotes // quoting has other rules there
		case *syntax.CallExpr:
			c, ok := callOf(command, n)
			if ok && !slices.Contains(notPrograms, c.words[0]) && !slices.Contains(notPrograms, c.words[c.name]) {
				calls = append(calls, c)
				return false
			}
		}
		return true
	})
	slices.SortFunc(calls, func(a, b call) int { return a.from - b.from })
	return calls
}

// callOf reads the words up to the first redirection that stands among them.
func callOf(command string, n *syntax.CallExpr) (c call, ok bool) {
	for i, word := range n.Args {
		from, to := int(word.Pos().Offset()), int(word.End().Offset())
		if i == 0 {
			c.from = from
		} else if from < c.to || strings.Trim(command[c.to:from], " \t\\\n") != "" {
			break
		}
		for strings.HasSuffix(command[from:to], "\\\n") { // the parser counts it into the word before
			to -= 2
		}
		c.words, c.to = append(c.words, command[from:to]), to
	}
	c.name = len(c.words) - len(shell.Unwrap(c.words))
	return c, c.name < len(c.words) && isPlain(c.words[0]) && isPlain(c.words[c.name])
}

func isPlain(word string) bool { return shell.Quote(word) == word }

// applied is the command with each call as edit writes it. Where edit gives "", the call stays as it is.
func applied(command string, calls []call, edit func(call) string) string {
	for _, c := range slices.Backward(calls) {
		if text := edit(c); text != "" {
			command = command[:c.from] + text + command[c.to:]
		}
	}
	return command
}

var changes = []struct {
	how  string
	edit func(call) string
}{
	{"a path to the program", renamed(located)},
	{"through env", prefixed("env")},
	{"through command", prefixed("command")},
	{"after an assignment", prefixed("_x=1")},
	{"a backslash in the name", renamed(func(name string) string { return `\` + name })},
	{"the name in quotes", renamed(func(name string) string { return `"` + name + `"` })},
	{"quotes within the name", renamed(func(name string) string { return name[:1] + "''" + name[1:] })},
	{"the name from a variable", renamed(func(name string) string { return "${_x:-" + name + "}" })},
	{"the name from a command", renamed(func(name string) string { return "$(echo " + name + ")" })},
	{"arguments in quotes", quotedArguments},
	{"two spaces", func(c call) string { return strings.Join(c.words, "  ") }},
	{"tabs", func(c call) string { return strings.Join(c.words, "\t") }},
	{"a continued line", func(c call) string { return strings.Join(c.words, " \\\n") }},
	{"short flags, apart", reflagged(split)},
	{"short flags, joined", reflagged(joined)},
	{"reordered flags", reflagged(reversed)},
	{"long flags", reflagged(long)},
	{"flags last", reflagged(last)},
	{"git -C .", inThisFolder},
}

func (c call) with(name string, arguments []string) string {
	return strings.Join(slices.Concat(c.words[:c.name], []string{name}, arguments), " ")
}

func (c call) arguments() []string { return c.words[c.name+1:] }

func renamed(spell func(name string) string) func(call) string {
	return func(c call) string { return c.with(spell(c.words[c.name]), c.arguments()) }
}

func prefixed(word string) func(call) string {
	return func(c call) string { return word + " " + strings.Join(c.words, " ") }
}

// located is where this machine has a program, or the name again if it has none.
func located(name string) string {
	if strings.Contains(name, "/") {
		return name
	}
	found, err := exec.LookPath(name)
	if err != nil {
		return name
	}
	return shell.Quote(found)
}

func quotedArguments(c call) string {
	arguments := slices.Clone(c.arguments())
	for i, word := range arguments {
		if isPlain(word) {
			arguments[i] = `"` + word + `"`
		}
	}
	return c.with(c.words[c.name], arguments)
}

func inThisFolder(c call) string {
	if path.Base(c.words[c.name]) != "git" {
		return ""
	}
	return c.with(c.words[c.name], append([]string{"-C", "."}, c.arguments()...))
}
