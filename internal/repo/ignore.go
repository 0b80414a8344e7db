package repo

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"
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
	git     *checker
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
	if ig.git != nil && ig.git.expiry.Reset(patience) {
		return ig.git.check(relative)
	}
	var flags []string
	if Top(ig.Dir) == "" {
		gitDir, err := emptyGitDir()
		defer os.RemoveAll(gitDir) // git has read it by the time of its first answer
		if err != nil {
			return Rule{}, err
		}
		flags = []string{"--git-dir", gitDir, "--work-tree", ig.Dir}
	}
	if ig.git, err = startChecker(ig.Dir, flags); err != nil {
		return Rule{}, err
	}
	return ig.git.check(relative)
}

// emptyGitDir makes the least that git takes for a repository's own folder.
func emptyGitDir() (string, error) {
	dir, err := os.MkdirTemp("", "hooktui-git-")
	if err != nil {
		return "", err
	}
	return dir, errors.Join(
		os.Mkdir(filepath.Join(dir, "objects"), 0o700),
		os.Mkdir(filepath.Join(dir, "refs"), 0o700),
		os.WriteFile(filepath.Join(dir, "HEAD"), []byte("ref: refs/heads/main\n"), 0o600),
	)
}

// patience is how long git lives after a question. That ends one that hangs, and one that is no longer needed.
const patience = 5 * time.Second

// checker is a running `git check-ignore --stdin`. One process serves many paths, since starting it costs far more
// than an answer.
type checker struct {
	in     io.Writer
	out    *bufio.Reader
	stderr bytes.Buffer
	end    func()
	expiry *time.Timer
}

func startChecker(dir string, flags []string) (*checker, error) {
	c := &checker{}
	// Reading the index would start the program that core.fsmonitor names.
	args := append(flags, "-c", "core.fsmonitor=false", "check-ignore", "--stdin", "-z", "--verbose", "--non-matching")
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = dir, &c.stderr, time.Second
	cmd.Env = append(cmd.Environ(), "GIT_FLUSH=1", "GIT_NO_LAZY_FETCH=1")
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, err
	}
	c.in, c.out = in, bufio.NewReader(out)
	c.end = sync.OnceFunc(func() {
		_ = cmd.Process.Kill() // it may have ended by itself
		_ = cmd.Wait()
	})
	c.expiry = time.AfterFunc(patience, c.end)
	return c, nil
}

// check asks about one path. Git exits at a path that it refuses, such as one inside a submodule.
func (c *checker) check(relative string) (Rule, error) {
	_, err := io.WriteString(c.in, "./"+filepath.ToSlash(relative)+"\x00") // "./" keeps a leading ":" literal
	var fields [4]string                                                   // the file, the line, the pattern, the path
	for i := 0; i < len(fields) && err == nil; i++ {
		fields[i], err = c.out.ReadString(0)
		fields[i] = strings.TrimSuffix(fields[i], "\x00")
	}
	if err != nil {
		c.expiry.Stop()
		c.end()
		complaint, _, _ := strings.Cut(c.stderr.String(), "\n")
		return Rule{}, fmt.Errorf("`git check-ignore` failed: %s", cmp.Or(complaint, "it gave no answer"))
	}
	if fields[2] == "" || fields[2][0] == '!' {
		return Rule{}, nil
	}
	return Rule{File: fields[0], Pattern: fields[2]}, nil
}
