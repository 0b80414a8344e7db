package settings

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings/internal/shelltext"
)

// theCommand is the subject of a sentence about a handler's own text, as against a script's.
const theCommand = "The command"

// commandProblems checks the text of a command handler, and the scripts that it runs.
func (h *handler) commandProblems() []replay.Problem {
	if h.Shell == "powershell" {
		return h.unsetProblems(theCommand, h.unsetInCode(h.shown(), &shelltext.Report{}))
	}
	if h.IsPlain() && strings.Contains(h.shown(), pluginRootWord()) {
		return h.softenIfGuarded(dead("Start the path from `"+strings.Trim(h.client.Traits().ProjectWord, `"`)+"`.",
			"`%s` is set only for a plugin's own hooks.", pluginRootWord()))
	}
	report := shelltext.Read(h.line(), h.Shell == "")
	unset := append(h.unsetInShell(report, report), h.unsetInCode(h.shown(), report)...)
	problems := slices.Concat(h.unsetProblems(theCommand, unset), spaceProblems(theCommand, report),
		h.keyProblems(theCommand, report),
		bashProblems(theCommand, report, "Move the command to a script that starts with `#!/usr/bin/env bash`."))
	if report.Err != nil && !strings.Contains(h.Text, "${user_config.") { // the client fills that in
		problems = doubtful("Correct its syntax.", "The shell may not be able to parse the command: %v.", report.Err)
	}
	if lost := h.lostScript(unset); lost != nil {
		return h.softenIfGuarded(lost)
	}
	return slices.Concat(problems, h.replyProblems(theCommand, h.Text), h.softenIfGuarded(h.programProblems(report)))
}

// lostScript finds a script whose path starts from a variable for the project that this client does not set.
func (h *handler) lostScript(unset []shelltext.Finding) []replay.Problem {
	for _, argv := range h.commands() {
		s, _ := scriptOf(argv)
		for _, v := range unset {
			start, _, _ := strings.Cut(s.text, "/")
			if isProjectVariable(v.Text) && strings.Trim(start, "${}") == v.Text {
				return dead("Start it from `"+h.client.Traits().ProjectWord+"`.",
					"%s does not set `$%s`. The script is looked for at %s, %s.",
					h.client.Traits().Title, v.Text, strings.TrimPrefix(s.text, start), goesOn)
			}
		}
	}
	return nil
}

// replyProblems finds the replies in a command or a script that the client would reject, and the input that it
// would not send.
func (h *handler) replyProblems(subject, code string) (problems []replay.Problem) {
	for _, f := range h.client.ReplyFaults(h.Event, code) {
		where := subject
		if subject != theCommand {
			where += fmt.Sprintf(" (line %d)", f.Line)
		}
		problems = append(problems, doubtful(f.Fix, "%s may reply with %s.", where, f.What)...)
	}
	return append(problems, h.patchProblems(subject, code)...)
}

var (
	// readsFilePath matches a line, other than a comment, with .file_path or ["file_path"].
	readsFilePath = regexp.MustCompile(`(?m)^[ \t]*(?:[^#/\s].*)?[."']file_path\b`)
	knowsPatches  = regexp.MustCompile(`apply_patch|Begin Patch|\bFile:`)
)

// patchProblems finds code that gets patches and looks for their file_path, with no sign that it reads a patch.
func (h *handler) patchProblems(subject, code string) []replay.Problem {
	tool := h.client.Traits().PatchTool
	if tool == "" || !h.onTools() || !strings.Contains(code, "tool_input") {
		return nil
	}
	matches, _ := h.Matcher.Match(tool) // a matcher that cannot be tested is reported by itself
	if !matches || !readsFilePath.MatchString(code) || knowsPatches.MatchString(code) {
		return nil
	}
	return doubtful("Take the paths from the lines such as `*** Update File: PATH` in `.tool_input.command`.",
		"%s reads `.tool_input.file_path`, but %s edits with `%s`, whose input has none.",
		subject, h.client.Traits().Title, tool)
}

// line is the handler as a line for the shell, also where it has `args`.
func (h *handler) line() string {
	if h.Args == nil {
		return h.Text
	}
	return shellLine(append([]string{h.Text}, h.Args...))
}

func spaceProblems(subject string, report *shelltext.Report) []replay.Problem {
	if len(report.Unsplit) == 0 {
		return nil
	}
	return doubtful("Type a plain space there.",
		"%s has a no-break space (U+00A0) in %s, which the shell takes for one word.",
		subject, listFindings(subject, "", report.Unsplit))
}

func bashProblems(subject string, report *shelltext.Report, fix string) []replay.Problem {
	if len(report.Bashisms) == 0 {
		return nil
	}
	return doubtful(fix, "%s uses %s, which needs bash, but runs under sh. On Debian and Ubuntu that is dash.",
		subject, listFindings(subject, "", report.Bashisms))
}

// listFindings gives, for example, "`[[` (line 3), `<<<` (line 9)". A command's findings go without lines.
func listFindings(subject, prefix string, findings []shelltext.Finding) string {
	const most = 5
	var parts []string
	for _, f := range findings[:min(len(findings), most)] {
		part := "`" + prefix + f.Text + "`"
		if subject != theCommand {
			part += fmt.Sprintf(" (line %d)", f.Line)
		}
		parts = append(parts, part)
	}
	if len(findings) > most {
		parts = append(parts, fmt.Sprintf("and %d more", len(findings)-most))
	}
	return strings.Join(parts, ", ")
}

// keywordBeforeCR matches a line whose last word the shell must recognise, and does not with a CR stuck to it.
var keywordBeforeCR = regexp.MustCompile(`(?m)^([^#\n]*[\s;)])?(then|do|fi|done|esac|\{|\})\r$`)

// codeProblems checks the text of a script. interpreter is the program that runs it, and command what starts it.
func (h *handler) codeProblems(file, text, interpreter string, command *shelltext.Report) []replay.Problem {
	subject, program := "The script "+file, path.Base(interpreter)
	switch {
	case strings.ContainsRune(text, 0): // a compiled program
		return nil
	case !shelltext.IsShell(program) && program != "zsh":
		return append(h.unsetProblems(subject, h.unsetInCode(text, command)), h.replyProblems(subject, text)...)
	case keywordBeforeCR.MatchString(text):
		return dead("Save it with LF line ends.", "%s has CRLF line ends, so the shell cannot parse it.", subject)
	case strings.Contains(text, "\r\n"):
		return doubtful("Save it with LF line ends.",
			"%s has CRLF line ends, and the shell takes each CR for a part of the line's last word.", subject)
	}
	report := shelltext.Read(text, shelltext.IsSh(program))
	return slices.Concat(h.unsetProblems(subject, h.unsetInShell(report, command)), h.replyProblems(subject, text),
		spaceProblems(subject, report), h.keyProblems(subject, report),
		bashProblems(subject, report, "Start it with `#!/usr/bin/env bash`, and do not run it with `sh`."))
}
