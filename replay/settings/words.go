package settings

import (
	"os"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/hooktui/hooktui/internal/shell"
)

// word is a word of a handler's command.
type word struct {
	// text has the client's variables filled in where known is true. Otherwise it is as written, without quotes.
	text  string
	known bool
	// splits means that a variable outside quotes holds a space, so that the shell makes several words of it.
	splits bool
}

// variables are those that the client sets for the handler, as far as they are known.
func (p *place) variables(project string) map[string]string {
	return map[string]string{"CLAUDE_PROJECT_DIR": project,
		"CLAUDE_PLUGIN_ROOT": p.plugin.root, "CLAUDE_PLUGIN_DATA": p.plugin.data}
}

// argv is the program and arguments of a handler with `args`, which the client runs with no shell.
func (h *handler) argv(variables map[string]string) []string {
	argv := append([]string{h.text}, h.args...)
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
	if h.args != nil {
		var argv []word
		for _, text := range h.argv(variables) {
			argv = append(argv, word{text: text, known: !strings.Contains(text, "${")})
		}
		return [][]word{argv}
	}
	withHome(variables)
	for _, c := range shell.Parse(h.text).Commands {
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
		if err != nil {
			break
		}
		if fields, err := expand.Fields(config, parsed); err == nil && known && len(fields) > 0 {
			return word{strings.Join(fields, " "), true, len(fields) > 1}
		}
	}
	return asWritten
}
