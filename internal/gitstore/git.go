// Package gitstore reads a repository's commits, files and ignore rules through the real git. It never lets git fetch,
// run a program that the repository names, or write there.
package gitstore

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/process"
)

// Git runs git in a folder. Env is added to an environment from which git's own variables have been removed.
type Git struct {
	Dir string
	Env []string
}

func (g Git) command(args ...string) *exec.Cmd {
	safe := []string{"-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull}
	cmd := exec.Command("git", append(safe, args...)...)
	cmd.Dir = g.Dir
	// GIT_DIR and GIT_INDEX_FILE, for example, are set when git itself starts us, and would name another repository.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "GIT_") && !strings.HasPrefix(v, "GIT_CONFIG_")
	})
	// An older git ignores GIT_NO_LAZY_FETCH, but with no protocol allowed it cannot fetch either.
	cmd.Env = append(cmd.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_OPTIONAL_LOCKS=0",
		"GIT_NO_REPLACE_OBJECTS=1", "GIT_TERMINAL_PROMPT=0")
	cmd.Env = append(cmd.Env, g.Env...)
	return cmd
}

// Run gives what a command printed.
func (g Git) Run(stdin string, args ...string) (string, error) {
	var stdout, stderr strings.Builder
	cmd := g.command(args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	wait, err := process.Start(cmd)
	if err == nil {
		err = wait()
	}
	if err != nil {
		return "", failure(args[0], stderr.String(), err.Error())
	}
	return stdout.String(), nil
}

// failure quotes the first line of git's complaint, or gives another cause if it made none.
func failure(command, stderr, otherwise string) error {
	complaint, _, _ := strings.Cut(stderr, "\n")
	return fmt.Errorf("`git %s` failed: %s", command, cmp.Or(complaint, otherwise))
}

// Line is the output of a command without its last line end, or "" if it fails.
func (g Git) Line(args ...string) string {
	out, _ := g.Run("", args...)
	return strings.TrimSuffix(out, "\n")
}

// List is the output of a command that was given -z.
func (g Git) List(stdin string, args ...string) ([]string, error) {
	out, err := g.Run(stdin, args...)
	if out == "" {
		return nil, err
	}
	return strings.Split(strings.TrimSuffix(out, "\x00"), "\x00"), nil
}

// Init makes dir the least that git takes for a repository's own folder, to be named by GIT_DIR.
func Init(dir string) error {
	return errors.Join(
		os.MkdirAll(filepath.Join(dir, "objects"), 0o700), os.Mkdir(filepath.Join(dir, "refs"), 0o700),
		os.WriteFile(filepath.Join(dir, "HEAD"), []byte("ref: refs/heads/main\n"), 0o600),
	)
}
