package gitstore

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/hooktui/hooktui/internal/repo"
	"github.com/hooktui/hooktui/internal/shutdown"
)

// Rule is the line of an ignore file that makes git ignore a path. The zero Rule means that the path is not ignored.
type Rule struct {
	// File is the ignore file, such as "docs/.gitignore", and Pattern the line's text, such as "*.log".
	File, Pattern string
}

// Ignores answers for one folder as `git check-ignore` does, by asking it. It is safe for concurrent use.
type Ignores struct {
	Dir string

	mu      sync.Mutex
	git     *batch
	answers map[string]answer
}

type answer struct {
	rule Rule
	err  error
}

// Check returns the rule that ignores a path, which is relative to the folder. A folder that is in no repository is
// treated as a new repository would be, so its .gitignore files count.
func (ig *Ignores) Check(relative string) (Rule, error) {
	ig.mu.Lock()
	defer ig.mu.Unlock()
	a, known := ig.answers[relative]
	if !known {
		a.rule, a.err = ig.ask(relative)
		if ig.answers == nil {
			ig.answers = map[string]answer{}
		}
		ig.answers[relative] = a
	}
	return a.rule, a.err
}

func (ig *Ignores) ask(relative string) (rule Rule, err error) {
	if strings.ContainsRune(relative, 0) {
		return Rule{}, errors.New("the path holds a NUL")
	}
	for dir := relative; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		file := filepath.Join(dir, ".gitignore")
		if info, err := os.Lstat(filepath.Join(ig.Dir, file)); err == nil && info.Mode()&os.ModeNamedPipe != 0 {
			return Rule{}, fmt.Errorf("%s is a named pipe, on which git would wait", file)
		}
	}
	if ig.git.hold() {
		return ig.match(relative)
	}
	git := Git{Dir: ig.Dir, Env: []string{"GIT_FLUSH=1"}}
	if repo.Top(ig.Dir) == "" {
		gitDir, remove, err := shutdown.TempDir("hooktui-git-")
		if err != nil {
			return Rule{}, err
		}
		defer remove() // git has read it by the time of its first answer
		if err := Init(gitDir); err != nil {
			return Rule{}, err
		}
		git.Env = append(git.Env, "GIT_DIR="+gitDir, "GIT_WORK_TREE=.")
	}
	if ig.git, err = git.startBatch("check-ignore", "--stdin", "-z", "--verbose", "--non-matching"); err != nil {
		return Rule{}, err
	}
	return ig.match(relative)
}

// match asks the running git about one path. Git exits at a path that it refuses, such as one inside a submodule.
func (ig *Ignores) match(relative string) (Rule, error) {
	var file, line, pattern, path string
	question := "./" + filepath.ToSlash(relative) + "\x00" // "./" keeps a leading ":" literal
	err := ig.git.ask(question, 5*time.Second, func(out *bufio.Reader) error {
		for _, field := range []*string{&file, &line, &pattern, &path} {
			text, err := out.ReadString(0)
			if err != nil {
				return err
			}
			*field = strings.TrimSuffix(text, "\x00")
		}
		return nil
	})
	if err != nil || pattern == "" || pattern[0] == '!' {
		return Rule{}, err
	}
	return Rule{file, pattern}, nil
}
