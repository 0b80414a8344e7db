package settings

import (
	"bufio"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/process"
	"github.com/hooktui/hooktui/replay"
)

// scriptProblems looks on today's disk for the scripts that a command runs.
func (h *handler) scriptProblems() (problems []replay.Problem) {
	if h.plugin.root == "" && strings.Contains(h.shown(), "${CLAUDE_PLUGIN_ROOT}") {
		return dead("Start the path from `$CLAUDE_PROJECT_DIR`.",
			"`${CLAUDE_PLUGIN_ROOT}` is set only for a plugin's own hooks.")
	}
	dir, commands := h.project, h.commands()
	for _, argv := range commands {
		for _, w := range argv {
			disk.NoteInput(resolve(dir, w.text)) // a script, or a file that one is given
		}
		if argv[0].text == "cd" {
			dir = ""
			if len(argv) == 2 && argv[1].known && filepath.IsAbs(argv[1].text) {
				dir = argv[1].text
			}
		} else if s, ok := scriptOf(argv); ok && s.known && (dir != "" || filepath.IsAbs(s.text)) {
			found := s.problems(resolve(dir, s.text))
			if found == nil && !filepath.IsAbs(s.text) && commands[0][0].text != "cd" {
				found = doubtful("Start it from `\"$CLAUDE_PROJECT_DIR\"`.",
					"The path `%s` is relative, so it is lost once the agent changes directory.", s.text)
			}
			problems = append(problems, found...)
		}
	}
	// A line that tests or falls back may expect its script to be absent.
	isGuard := func(w string) bool { return slices.Contains([]string{"[", "[[", "test", "if", "||"}, w) }
	if slices.ContainsFunc(strings.Fields(h.text), isGuard) {
		return soften(problems)
	}
	return problems
}

func (s script) problems(path string) []replay.Problem {
	const goesOn = "so the hook fails and the client carries on without it"
	info, err := os.Stat(path)
	switch {
	case s.splits:
		return dead("Put the variable in double quotes.",
			"The path %s holds a space at which the shell splits it, %s.", path, goesOn)
	case errors.Is(err, fs.ErrNotExist) && !s.direct:
		return dead("Correct the path, or restore the file.",
			"The script %s does not exist, so the hook fails every time.", path)
	case errors.Is(err, fs.ErrNotExist):
		return dead("Correct the path, or restore the file.", "The script %s does not exist, %s.", path, goesOn)
	case err != nil || !s.direct:
		return nil
	case info.IsDir():
		return dead("Name the script in it.", "%s is a folder, %s.", path, goesOn)
	case !process.Executable(info):
		return dead("Run `chmod +x` on it.", "The script %s is not executable, %s.", path, goesOn)
	case info.Mode().IsRegular() && shebangEndsInCR(path):
		return dead("Save it with LF line ends.", "The `#!` line of %s ends in CRLF, %s.", path, goesOn)
	}
	return nil
}

func shebangEndsInCR(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	line, _ := bufio.NewReader(file).ReadSlice('\n') // a first line that does not fit is no #! line
	return strings.HasPrefix(string(line), "#!") && strings.HasSuffix(string(line), "\r\n")
}
