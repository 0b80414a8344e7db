package settings

import (
	"os"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/repo"
	"github.com/hooktui/hooktui/internal/shell"
	"github.com/hooktui/hooktui/replay/internal/protocol"
)

// word is a word of a handler's command.
type word struct {
	// text has the client's variables filled in where known is true. Otherwise it is as written, without quotes.
	text  string
	known bool
	// splits means that a variable outside quotes holds a space, so that the shell makes several words of it.
	splits bool
}

// variables are those that the client sets for the handler, as far as they are known without an event.
func (h *handler) variables(project string) map[string]string {
	return h.client.Variables(h.Entry, protocol.Surroundings{Project: project, Plugin: h.Plugin})
}

// gitTop matches the substitution that gives the top of the repository. A hook that is given no variable for the
// project finds it so. topVariable stands for it while a command is read.
var gitTop = regexp.MustCompile(`\$\(\s*git rev-parse --show-toplevel\s*(2>/dev/null\s*)?(\|\| pwd\s*)?\)`)

const topVariable = "HOOKTUI_TOP"

// top is what that substitution gives in the project, spelt as the project is.
func (h *handler) top() string {
	if top := repo.Top(h.project); h.project != "" && top != "" && top != disk.Resolve(h.project) {
		return top
	}
	return h.project
}

// argv is the program and arguments of a handler with `args`, which the client runs with no shell.
func (h *handler) argv(variables map[string]string) []string {
	argv := append([]string{h.Text}, h.Args...)
	for name, value := range variables {
		for i := range argv {
			if value != "" {
				argv[i] = strings.ReplaceAll(argv[i], "${"+name+"}", value)
			}
		}
	}
	return argv
}

// commands lists the simple commands of a command handler. None is empty. It runs nothing.
func (h *handler) commands() (commands [][]word) {
	variables := h.variables(h.project)
	if h.Args != nil {
		var argv []word
		for _, text := range h.argv(variables) {
			argv = append(argv, word{text: text, known: !strings.Contains(text, "${")})
		}
		return [][]word{argv}
	}
	withHome(variables)
	text := gitTop.ReplaceAllLiteralString(h.Text, "${"+topVariable+"}")
	if text != h.Text {
		variables[topVariable] = h.top()
	}
	for _, c := range shell.Parse(text).Commands {
		var argv []word
		for _, w := range c.Words {
			expanded := expandWord(w.Text, variables)
			// In `sh -c "'$HOME/x'"` the outer shell has expanded what looks quoted to the inner one.
			expanded.known = expanded.known && (c.Nesting == 0 || !expanded.unexpanded())
			argv = append(argv, expanded)
		}
		if len(argv) > 0 {
			commands = append(commands, argv)
		}
	}
	return commands
}

func withHome(variables map[string]string) map[string]string {
	variables["HOME"], _ = os.UserHomeDir() // without one, ~ is not known
	return variables
}

func expandWord(text string, variables map[string]string) word {
	asWritten := word{text: strings.NewReplacer(`"`, "", "'", "").Replace(text)}
	if strings.Contains(text, "`") || strings.ContainsAny(text, "(*?[") {
		return asWritten
	}
	known := true
	config := &expand.Config{Env: expand.FuncEnviron(func(name string) string {
		known = known && (variables[name] != "" || name == "IFS" || name == "PWD" && !strings.Contains(text, name))
		return variables[name]
	})}
	for parsed, err := range syntax.NewParser().WordsSeq(strings.NewReader(text)) {
		if err != nil || syntax.SplitBraces(parsed) { // only some shells make several words of {a,b}
			break
		}
		if fields, err := expand.Fields(config, parsed); err == nil && known && len(fields) > 0 {
			return word{strings.Join(fields, " "), true, len(fields) > 1}
		}
	}
	return asWritten
}
