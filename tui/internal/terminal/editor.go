package terminal

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/shell"
)

// Editor opens file at line in $VISUAL, or else $EDITOR, or else vi. A line of 0 is not known.
func Editor(file string, line int) (*exec.Cmd, error) {
	file, err := filepath.Abs(file) // so that it cannot pass for an option
	if err != nil {
		return nil, err
	}
	setting := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")))
	words := []string{cmp.Or(setting, "vi")}
	if _, err := exec.LookPath(words[0]); err != nil { // otherwise it is one program, even with spaces in its path
		if setting == "" {
			return nil, errors.New("set $VISUAL or $EDITOR to your editor")
		}
		if words, err = shell.Fields(setting, nil); err != nil || len(words) == 0 {
			return nil, fmt.Errorf("the editor %q is no command that can be read", setting)
		}
	}
	cmd := exec.Command(words[0], append(words[1:], arguments(words, file, line)...)...)
	return cmd, cmd.Err
}

// arguments go by the first word that names a known editor, which may follow a wrapper such as env.
// An unknown editor gets the file alone, since it might take anything else for a second file.
func arguments(words []string, file string, line int) []string {
	if line < 1 {
		return []string{file}
	}
	n := strconv.Itoa(line)
	for _, word := range words {
		name := strings.ToLower(filepath.Base(word))
		switch strings.TrimSuffix(name, filepath.Ext(name)) {
		case "vi", "vim", "nvim", "gvim", "mvim", "lvim", "vimx", "nvi", "vis", "nano", "pico", "emacs", "emacsclient",
			"mg", "micro", "kak", "joe", "jed", "ne", "mcedit", "gedit", "geany", "bbedit", "editor", "sensible-editor":
			return []string{"+" + n, file}
		case "code", "code-insiders", "codium", "vscodium", "cursor", "windsurf":
			return []string{"--goto", file + ":" + n}
		case "hx", "helix", "subl", "sublime_text", "zed", "zeditor":
			return []string{file + ":" + n}
		case "idea", "pycharm", "charm", "goland", "webstorm", "clion", "kate", "mate", "xed":
			return []string{"--line", n, file}
		}
	}
	return []string{file}
}
