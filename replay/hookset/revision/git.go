// Package revision loads hooks as they were at a git commit, from a temporary copy of the files that they need.
package revision

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hooktui/hooktui/internal/gitstore"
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
	top, err := gitstore.Git{Dir: dir}.Run("", "rev-parse", "--show-toplevel")
	if err != nil {
		return Commit{}, fmt.Errorf("in %s, %w", dir, err)
	}
	git := gitstore.Git{Dir: filepath.Clean(strings.TrimSuffix(top, "\n"))}
	// In two steps, since a suffix would become part of a search such as ":/fix typo".
	hash := git.Line("rev-parse", "--verify", "--quiet", "--end-of-options", ref)
	if hash != "" {
		hash = git.Line("rev-parse", "--verify", "--quiet", "--end-of-options", hash+"^{commit}")
	}
	if hash == "" {
		return Commit{}, fmt.Errorf("the repository %s has no such commit; a shallow clone may have to fetch it first",
			git.Dir)
	}
	return Commit{ref, hash, git.Dir}, nil
}
