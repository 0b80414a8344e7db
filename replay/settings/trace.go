package settings

import (
	"cmp"
	"os/exec"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/process"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay/settings/internal/shelltext"
	"github.com/hooktui/hooktui/replay/stage"
)

const (
	// tracedName is $0 in a traced command.
	tracedName  = "command"
	tracePrompt = `+ ${0##*/}:${LINENO}: `
	// bashStart is read by each bash as it starts. Bash knows each line's file, and as root it inherits no PS4.
	bashStart = `{ PS4='+ ${BASH_SOURCE[0]:+${BASH_SOURCE[0]##*/}:}${LINENO}: '; set -x; } 2>/dev/null` + "\n"
)

// trace makes a command print each line of shell before it runs, also in the scripts that it names.
func (h *handler) trace(s *stage.Stage, c *sandbox.Command) error {
	start, err := s.Write("trace.sh", bashStart)
	c.Env = append(c.Env, "PS4="+tracePrompt, "BASH_ENV="+start)
	if h.Shell == "powershell" {
		return err
	}
	line, shell := shellLine(c.Argv), process.Shell
	if h.Args == nil {
		line, shell = c.Argv[len(c.Argv)-1], c.Argv[0]
	}
	file, broken := syntax.NewParser().Parse(strings.NewReader(line), "")
	if broken != nil {
		file = &syntax.File{} // the shell will say what is wrong
	}
	var calls []*syntax.CallExpr
	for n := range syntax.Preorder(file) {
		if call, ok := n.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			calls = append(calls, call)
		}
	}
	slices.SortFunc(calls, func(a, b *syntax.CallExpr) int {
		return cmp.Compare(b.Args[0].Pos().Offset(), a.Args[0].Pos().Offset())
	})
	for _, call := range calls {
		from, to := call.Args[0].Pos().Offset(), call.Args[0].End().Offset()
		line = line[:from] + h.traced(s, line[from:to]) + line[to:]
	}
	c.Argv = []string{shell, "-xc", line, tracedName}
	return err
}

// traced is what to write in place of a command's first word: `sh -x` for sh, and `sh -x ./a.sh` for a shell script.
func (h *handler) traced(s *stage.Stage, program string) string {
	variables := h.variables(h.project)
	variables[topVariable] = h.top()
	name := strings.Replace(gitTop.ReplaceAllLiteralString(program, "${"+topVariable+"}"), "~/", "$HOME/", 1)
	name = expandWord(name, withHome(variables)).text
	if shelltext.IsShell(language(name)) {
		return tracer(program)
	}
	if relative, ok := disk.Below(s.Today(), name); ok && h.project != "" {
		name = relative
	}
	text, err := disk.PeekText(resolve(h.project, name), shelltext.MaxSize)
	first, _, _ := strings.Cut(text, "\n")
	_, interpreter := shebang(first)
	interpreter = cmp.Or(interpreter, "sh")
	if err != nil || !strings.Contains(program, "/") || strings.ContainsRune(text, 0) ||
		!shelltext.IsShell(language(interpreter)) {
		return program
	}
	// Options in the #! line, as in `#!/bin/sh -e`, are kept.
	options := slices.DeleteFunc(strings.Fields(first), func(w string) bool {
		return !strings.HasPrefix(first, "#!") || !strings.HasPrefix(w, "-") || w == "-S"
	})
	return strings.Join(slices.Concat([]string{tracer(interpreter)}, options, []string{program}), " ")
}

// tracer starts a shell with its trace on. Some builds of dash do not count lines, and bash then stands in.
func tracer(shell string) string {
	if name := language(shell); name == "sh" || name == "dash" {
		counted, _ := exec.Command(process.Shell, "-c", "echo $LINENO").Output()
		if _, err := exec.LookPath("bash"); err == nil && strings.TrimSpace(string(counted)) == "" {
			return "bash -O xpg_echo -x"
		}
	}
	return shell + " -x"
}

// shellLine is a line of shell that runs argv.
func shellLine(argv []string) string {
	if len(argv) == 3 && argv[0] == process.Shell && argv[1] == "-c" {
		return argv[2]
	}
	words := make([]string, len(argv))
	for i, arg := range argv {
		words[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	return strings.Join(words, " ")
}
