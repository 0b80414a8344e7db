package settings

import (
	"os"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings/internal/shelltext"
)

var (
	// inputName matches the names under which people expect a part of the payload, such as CLAUDE_TOOL_INPUT.
	inputName = lazy.Regexp(`(?i)^(CLAUDE_(CODE_)?)?(HOOK_)?(TOOL(_(NAME|INPUT|OUTPUT|RESULT|RESPONSE|ARG|PARAM|` +
		`USE|COMMAND|FILE|EXIT|CALL)\w*)?|((EDITED|CHANGED|MODIFIED)_)?FILE(S|_?PATHS?|_?NAME)?|(USER_)?PROMPT|` +
		`SESSION_ID|TRANSCRIPT(_PATH)?|EVENT(_\w+)?|ARGUMENTS|COMMAND|INPUT|OUTPUT|PAYLOAD|NOTIFICATION|MESSAGE|CWD)$`)
	// ordinaryName matches what shells, systems and terminals set, and the client's own configuration.
	ordinaryName = lazy.Regexp(`^(_|HOME|PATH|(OLD)?PWD|USER\w*|LOGNAME|SHELL\w*|SHLVL|TERM\w*|COLORTERM|LANG\w*|` +
		`TMP\w*|TEMP|TZ|IFS|PS\d|OPT(ARG|IND)|REPLY|MAPFILE|LINENO|LINES|COLUMNS|P?PID|E?UID|GROUPS|HOST\w*|OS\w*|` +
		`MACHTYPE|S?RANDOM|SECONDS|EPOCH\w+|PIPESTATUS|FUNCNAME|COPROC\w*|BASH\w*|EDITOR|VISUAL|PAGER|BROWSER|` +
		`\w*DISPLAY|TMUX\w*|STY|TTY|WINDOWID|CI|\w*APPDATA|MSYSTEM|AI_AGENT|CLAUDECODE|CLAUDE_(PROJECT_DIR|PID|` +
		`EFFORT|CONFIG_DIR)|(CLAUDE_CODE|CLAUDE_PLUGIN_OPTION|ANTHROPIC|XDG|LC|SSH|GIT|GITHUB|WSL|WT|ZSH|ITERM|KITTY|` +
		`WEZTERM|ZELLIJ|VSCODE|DBUS|CONDA|NVM|AWS)_\w+)$`)
	// personalName matches what people export from a profile, such as SLACK_WEBHOOK_URL or GOPATH.
	personalName = lazy.Regexp(`(^GO[A-Z]+|[A-Z]PATH|` +
		`(?i:_(URL|WEBHOOK|TOKEN|KEY|SECRET|PASSWORD|USER|TOPIC|CHAT_ID|HOST|PORT|HOME|ENV|PROXY)))$`)
	// readInCode matches how Python, JavaScript, Ruby, Perl, Go and PowerShell read a variable.
	readInCode = lazy.Regexp(`(?:environ(?:\.get)?|[gG]etenv|\benv\.get|\.env|\bENV(?:\.fetch)?)[(\[{]\\?["']?(\w+)|` +
		`(?:process\.env\.|\$env:)(\w+)`)
)

// hasVariable reports whether the client, the settings or hooktui's own environment gives the handler that variable.
func (h *handler) hasVariable(name string) bool {
	switch _, given := h.variables("")[name]; {
	case given || h.client.Withholds(h.Entry, name):
		return given
	case name == pluginTraits().PluginRoot || name == pluginTraits().PluginData || name == pluginTraits().SkillFolder:
		return !h.IsPlain()
	}
	_, inSettings := h.Env[name]
	_, inherited := os.LookupEnv(name)
	return inSettings || inherited || ordinaryName().MatchString(name) && !inputName().MatchString(name)
}

// fallsBack matches a line that has a value for a variable that is not set, as in os.getenv("A", ".").
var fallsBack = lazy.Regexp(`_DIR["']\s*,|\b(or|if)\b|\|\||\?`)

// isProjectVariable reports whether some client gives its hooks the project's folder under that name.
func isProjectVariable(name string) bool {
	return slices.ContainsFunc(Clients(), func(c Client) bool { return c.ProjectVariable == name })
}

// meansInput reports whether a name can only stand for a part of the payload, whatever else the hook sets or tests.
func meansInput(name string) bool {
	return inputName().MatchString(name) && (strings.HasPrefix(name, "CLAUDE_") || strings.HasPrefix(name, "TOOL_"))
}

// unsetInShell lists the variables that a shell text needs and that nothing sets. outer is the command that starts the
// text, or the text's own report.
func (h *handler) unsetInShell(text, outer *shelltext.Report) []shelltext.Finding {
	return slices.DeleteFunc(slices.Clone(text.Reads), func(read shelltext.Finding) bool {
		switch name := read.Text; {
		case text.Sets[name] || outer.Sets[name] || h.hasVariable(name):
			return true
		case meansInput(name):
			return false
		case text.Sources || outer.Sources:
			return true
		default:
			return !inputName().MatchString(name) && (text.Optional[name] || personalName().MatchString(name))
		}
	})
}

// unsetInCode lists the parts of the payload that code in another language looks for in its environment.
func (h *handler) unsetInCode(code string, outer *shelltext.Report) (unset []shelltext.Finding) {
	seen := map[string]bool{}
	for i, line := range strings.Split(code, "\n") {
		if start := strings.TrimSpace(line); strings.HasPrefix(start, "#") || strings.HasPrefix(start, "//") {
			continue
		}
		for _, match := range readInCode().FindAllStringSubmatch(line, -1) {
			name := match[1] + match[2]
			needed := meansInput(name) || isProjectVariable(name) && !fallsBack().MatchString(line)
			if needed && !seen[name] && !outer.Sets[name] && !h.hasVariable(name) {
				unset, seen[name] = append(unset, shelltext.Finding{Text: name, Line: i + 1}), true
			}
		}
	}
	return unset
}

// unsetProblems is the problem of variables that nothing sets. subject is "The command", or names a script.
func (h *handler) unsetProblems(subject string, unset []shelltext.Finding) []replay.Problem {
	if len(unset) == 0 {
		return nil
	}
	fix := h.client.Traits().SetVariable + " The event's input comes only as JSON on stdin."
	if slices.ContainsFunc(unset, func(f shelltext.Finding) bool { return isProjectVariable(f.Text) }) {
		fix = "Write `" + h.client.Traits().ProjectWord + "` for the project's folder."
	}
	if slices.ContainsFunc(unset, func(f shelltext.Finding) bool { return inputName().MatchString(f.Text) }) {
		fix = "The client sends the input as JSON on stdin: read it there, as with `jq -r .tool_input.file_path`."
	}
	return doubtful(fix, "%s reads %s, which the client never sets for this hook, so it is empty.",
		subject, listFindings(subject, "$", unset))
}
