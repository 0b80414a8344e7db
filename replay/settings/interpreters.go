package settings

import (
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings/internal/shelltext"
)

// script is a file that a command runs.
type script struct {
	word
	// interpreter is the program that is given the file, or "" where the file is the program.
	interpreter string
}

// language is a program's name less its folder and version: python for /usr/bin/python3.12.
func language(program string) string { return strings.TrimRight(path.Base(program), "0123456789.") }

func isInterpreter(program string) bool {
	return slices.Contains([]string{
		"sh", "dash", "bash", "zsh", "ksh", "fish", "nu", "python", "pypy", "node", "nodejs", "bun", "bunx", "deno",
		"ruby", "perl", "php", "lua", "Rscript", "elixir", "bb", "uv", "uvx", "npx", "tsx", "ts-node", "go", "pwsh",
	}, language(program))
}

// HasScriptExtension reports whether a file is named as a script is, such as rules.py.
func HasScriptExtension(name string) bool {
	extensions := []string{".sh", ".bash", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".php", ".go", ".ps1"}
	return slices.Contains(extensions, path.Ext(name))
}

// takesScript reports whether a program that is not known here looks like an interpreter, as in `jython check.py`.
func takesScript(argv []word) bool {
	builtins := []string{".", "source", "command", "eval", "echo", "printf", "test"}
	return len(argv) > 1 && HasScriptExtension(argv[1].text) && !slices.Contains(builtins, argv[0].text)
}

// unwrap drops what only starts another program, as in `env CI=1 timeout 5 node check.js`.
func unwrap(argv []word) []word {
	for len(argv) > 1 && slices.Contains([]string{"env", "exec", "nohup", "timeout", "time"}, path.Base(argv[0].text)) {
		rest := argv[1:]
		for len(rest) > 1 && wrapperArgument.MatchString(rest[0].text) {
			rest = rest[1:]
		}
		if strings.HasPrefix(rest[0].text, "-") {
			break
		}
		argv = rest
	}
	return argv
}

var wrapperArgument = regexp.MustCompile(`^(\w+=|[\d.]+[smh]?$)`)

// scriptOf is the script that a command runs: as its program, or through an interpreter.
func scriptOf(argv []word) (script, bool) {
	program := argv[0].text
	if !isInterpreter(program) {
		return script{word: argv[0]}, strings.Contains(program, "/")
	}
	for _, arg := range argv[1:] {
		switch arg.text {
		case "run", "tsx", "python", "python3", "-u", "--script", "-q", "--quiet":
			continue
		case "-e", "-eu", "-x":
			if shelltext.IsShell(language(program)) {
				continue
			}
		}
		isFile := HasScriptExtension(arg.text) || filepath.IsAbs(arg.text)
		// npx and its like take the name of a package, such as standard.js.
		isPackage := slices.Contains([]string{"npx", "bunx", "uvx"}, language(program)) && arg == argv[1]
		return script{arg, program}, isFile && !strings.HasPrefix(arg.text, "-") && !isPackage
	}
	return script{}, false
}

// filesRun lists the files that a command needs: its interpreter if that is given as a path, and its script. It leaves
// out URLs, and paths of another system.
func filesRun(argv []word) (files []script) {
	if isInterpreter(argv[0].text) && strings.Contains(argv[0].text, "/") {
		files = append(files, script{word: argv[0]})
	}
	if s, ok := scriptOf(argv); ok {
		files = append(files, s)
	}
	foreign := func(s script) bool { return !filepath.IsAbs(s.text) && strings.Contains(s.text, ":") }
	return slices.DeleteFunc(files, foreign)
}

// withExtension is the file that the interpreter takes path for: `node tools/check` runs tools/check.js.
func (s script) withExtension(path string) string {
	var others []string
	switch language(s.interpreter) {
	case "node", "nodejs":
		others = []string{path + ".js", path + ".json", path + ".node"}
	case "bun", "bunx", "npx", "tsx", "ts-node":
		for _, extension := range []string{".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs"} {
			others = append(others, strings.TrimSuffix(path, ".js")+extension)
		}
	}
	if i := slices.IndexFunc(others, disk.Exists); i >= 0 && !disk.Exists(path) {
		return others[i]
	}
	return path
}

// shebang reads a script's first line. For `#!/usr/bin/env -S uv run` the launcher is /usr/bin/env and the interpreter
// uv. Both are "" for a line that is no #! line.
func shebang(line string) (launcher, interpreter string) {
	rest, ok := strings.CutPrefix(line, "#!")
	words := strings.Fields(rest)
	if !ok || len(words) == 0 {
		return "", ""
	}
	named := slices.IndexFunc(words[1:], func(w string) bool { return w[0] != '-' && !strings.Contains(w, "=") })
	if path.Base(words[0]) == "env" && named >= 0 {
		return words[0], words[1+named]
	}
	return words[0], words[0]
}

// pathProblems looks for an interpreter that is given by name alone. One that is missing is only doubtful, since the
// client's PATH may not be ours. A command that sets the PATH, or looks for the program first, goes unchecked.
func (h *handler) pathProblems(program string, command *shelltext.Report) []replay.Problem {
	looksFirst := func(test string) bool { return strings.Contains(h.shown(), test+" "+program) }
	_, ownPath := h.Env["PATH"]
	if program == "" || strings.ContainsAny(program, "/$") || ownPath || command.Sets["PATH"] || command.Sources ||
		slices.ContainsFunc([]string{"command -v", "which", "type", "hash"}, looksFirst) {
		return nil
	}
	if _, err := exec.LookPath(program); err == nil {
		return nil
	}
	return doubtful("Install it, or name an interpreter that is installed.",
		"The interpreter `%s` is not on the PATH here. Where it is missing, the hook fails and the client carries on.",
		program)
}
