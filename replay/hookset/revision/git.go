// Package revision loads hooks as they were at a git commit, from a temporary copy of the files that they need.
package revision

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Commit is one commit of a repository.
type Commit struct {
	// Ref is the name that it was found by, and Root the real path of the working tree.
	Ref, Hash, Root string
}

// Find looks ref up in the repository that holds the folder dir.
func Find(dir, ref string) (Commit, error) {
	if ref == "" || strings.HasPrefix(ref, "-") || strings.HasPrefix(ref, "^") {
		return Commit{}, errors.New("no git ref is written like that")
	}
	root, err := output(dir, "rev-parse", "--show-toplevel")
	if err != nil {
		return Commit{}, err
	}
	// In two steps, since a suffix would become part of a search such as ":/fix typo".
	hash, err := output(root, "rev-parse", "--verify", "--quiet", "--end-of-options", ref)
	if err == nil {
		hash, err = output(root, "rev-parse", "--verify", "--quiet", "--end-of-options", hash+"^{commit}")
	}
	if err != nil {
		return Commit{}, fmt.Errorf("the repository %s has no such commit; a shallow clone may have to fetch it first",
			root)
	}
	return Commit{ref, hash, root}, nil
}

func git(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...)
	cmd.Dir = dir
	// Inside one of git's own hooks these are set, and would make dir pass for the top of the working tree.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "GIT_DIR=") || strings.HasPrefix(entry, "GIT_WORK_TREE=")
	})
	return cmd
}

func output(dir string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := git(dir, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git in %s: %s", dir, cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}
