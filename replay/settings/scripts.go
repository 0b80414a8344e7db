package settings

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/process"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings/internal/shelltext"
)

const goesOn = "so the hook fails and the client carries on without it"

// softenIfGuarded spares a line that tests or falls back, since it may expect its script to be absent.
func (h *handler) softenIfGuarded(problems []replay.Problem) []replay.Problem {
	guards := []string{"[", "[[", "test", "if", "case", "command", "which", "type", "hash"}
	words := strings.FieldsFunc(h.shown(), func(r rune) bool { return strings.ContainsRune(" \t\n;({'\"", r) })
	if slices.ContainsFunc(words, func(w string) bool { return slices.Contains(guards, w) }) ||
		strings.Contains(h.Text, "||") {
		return soften(problems)
	}
	return problems
}

// programProblems looks on today's disk for the interpreters and scripts that a command runs.
func (h *handler) programProblems(command *shelltext.Report) (problems []replay.Problem) {
	if h.inert { // a bundle must not pick which files are read, and its scripts are on another machine
		return nil
	}
	dir, moved, prepared := h.project, false, false
	for _, argv := range h.commands() {
		for _, w := range argv {
			disk.NoteInput(resolve(dir, w.text)) // a script, or a file that one is given
		}
		argv = unwrap(argv)
		if argv[0].text == "cd" || argv[0].text == "pushd" {
			dir, moved = "", true
			if len(argv) == 2 && argv[1].known && filepath.IsAbs(argv[1].text) {
				dir = argv[1].text
			}
			continue
		}
		var found []replay.Problem
		for _, s := range filesRun(argv) {
			if !s.known || dir == "" && !filepath.IsAbs(s.text) && !s.unexpanded() {
				continue
			}
			found = append(found, h.fileProblems(s, resolve(dir, s.text), command)...)
			if found == nil && !filepath.IsAbs(s.text) && !moved {
				when := "if the client is started in a subfolder"
				if h.client.Traits().FollowsAgent {
					when = "once the agent changes directory"
				}
				found = doubtful("Start it from `"+h.client.Traits().ProjectWord+"`.",
					"The path `%s` is relative, so it is lost %s.", s.text, when)
			}
		}
		if isInterpreter(argv[0].text) || takesScript(argv) {
			found = append(found, h.pathProblems(argv[0].text, command)...)
		}
		// An earlier command, as in `make && ./bin/check`, or another hook of a plugin may make what is missing.
		if prepared || strings.Contains(h.shown(), pluginTraits().PluginData) {
			found = soften(found)
		}
		prepared = prepared || !slices.Contains([]string{"cat", "jq", "echo", "printf", "grep", "set"}, argv[0].text)
		for _, p := range found {
			if !slices.Contains(problems, p) {
				problems = append(problems, p)
			}
		}
	}
	return problems
}

// unexpanded reports whether the word still has a variable or a ~ once the shell is done with it.
func (w word) unexpanded() bool { return unexpandedPattern.MatchString(w.text) }

var unexpandedPattern = regexp.MustCompile(`^~/|\$\{?[A-Z_]{2,}`)

// fileProblems checks one file that a command runs, which it would find at path.
func (h *handler) fileProblems(s script, path string, command *shelltext.Report) []replay.Problem {
	path = s.withExtension(path)
	info, err := os.Stat(path)
	direct := s.interpreter == ""
	switch {
	case s.splits:
		return dead("Put the variable in double quotes.",
			"The path %s holds a space at which the shell splits it, %s.", path, goesOn)
	case errors.Is(err, fs.ErrNotExist):
		return h.missingProblems(s, path)
	case err != nil || info.IsDir() && !direct:
		return nil
	case info.IsDir():
		return dead("Name the script in it.", "%s is a folder, %s.", path, goesOn)
	case direct && !process.Executable(info):
		return dead("Run `chmod +x` on it.", "The script %s is not executable, %s.", path, goesOn)
	case direct && isInterpreter(path):
		return nil
	}
	text, _ := disk.PeekText(path, shelltext.MaxSize) // one that is too long or cannot be read goes unchecked
	if !direct {
		return h.codeProblems(path, text, s.interpreter, command)
	}
	first, _, _ := strings.Cut(text, "\n")
	if strings.HasPrefix(first, "#!") && strings.HasSuffix(first, "\r") {
		return dead("Save it with LF line ends.", "The `#!` line of %s ends in CRLF, %s.", path, goesOn)
	}
	launcher, interpreter := shebang(first)
	if filepath.IsAbs(launcher) && !disk.Exists(launcher) {
		return dead("Correct the line, or write `#!/usr/bin/env "+filepath.Base(interpreter)+"`.",
			"The interpreter %s in the `#!` line of %s does not exist, %s.", launcher, path, goesOn)
	}
	// Without a #! line, the shell that starts the script runs it.
	return append(h.pathProblems(interpreter, command),
		h.codeProblems(path, text, cmp.Or(interpreter, h.Shell, "sh"), command)...)
}

// missingProblems says why there is no file at path.
func (h *handler) missingProblems(s script, path string) []replay.Problem {
	beforeFlags, _, _ := strings.Cut(path, " -")
	switch {
	case s.unexpanded() && h.Args != nil:
		variable := h.client.Traits().ProjectVariable
		return dead("Write the variable in braces, as in `${"+variable+"}`, or the path in full.",
			"With `args` there is no shell to expand `%s`, %s.", s.text, goesOn)
	case s.unexpanded():
		return dead("Use double quotes, and `$HOME` in place of `~`.",
			"Single quotes keep the shell from expanding a variable, and any quotes a `~`. It looks for `%s` "+
				"as written, %s.", s.text, goesOn)
	case beforeFlags != path && disk.Exists(beforeFlags):
		return dead("End the quotes after the path.", "The quotes make one word of `%s`, %s.", s.text, goesOn)
	case s.interpreter != "":
		return dead("Correct the path, or restore the file.",
			"The script %s does not exist, so the hook fails every time.", path)
	case isInterpreter(path):
		return dead("Install it there, or correct the path.", "The interpreter %s does not exist, %s.", path, goesOn)
	}
	return dead("Correct the path, or restore the file.", "The script %s does not exist, %s.", path, goesOn)
}
