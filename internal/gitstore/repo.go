package gitstore

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/hooktui/hooktui/internal/repo"
)

// A Repo is a user's repository. It is safe for concurrent use, and need not be closed.
type Repo struct {
	Git           // runs in the top folder of the working tree
	Prefix string // the path from there to the folder that was opened, such as "packages/app/"
	Common string // the .git folder that all of its working trees share
	Format string // "sha1" or "sha256"

	mu     sync.Mutex
	reader *reader
}

// Open finds the repository that holds dir. It is nil if there is none, or if git is missing or will not read it.
func Open(dir string) *Repo {
	if dir == "" || repo.Top(dir) == "" {
		return nil
	}
	facts := strings.Split(Git{Dir: dir}.Line("rev-parse", "--show-toplevel", "--show-prefix", "--git-common-dir",
		"--show-object-format"), "\n")
	if len(facts) != 4 {
		return nil
	}
	r := &Repo{Git: Git{Dir: filepath.Clean(facts[0])}, Prefix: facts[1], Common: facts[2], Format: facts[3]}
	if !filepath.IsAbs(r.Common) {
		r.Common = filepath.Join(r.Dir, r.Prefix, r.Common)
	}
	return r
}

// idle is how long the reader lives after a question.
const idle = 2 * time.Second

// A reader is a running `git cat-file --batch`. Starting git costs far more than reading one object.
type reader struct {
	in     io.Writer
	out    *bufio.Reader
	expiry *time.Timer
	end    func()
}

func (r *Repo) startReader() error {
	cmd := r.command("cat-file", "--batch")
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return err
	}
	end := sync.OnceFunc(func() {
		_ = in.Close() // git ends with its input
		_ = cmd.Wait()
	})
	r.reader = &reader{in, bufio.NewReaderSize(out, 64<<10), time.AfterFunc(idle, end), end}
	return nil
}

// ErrMissing is the error for an object that the repository lacks, as a partial clone does.
var ErrMissing = errors.New("the repository lacks the object")

// Blob is the content of the object with that hash.
func (r *Repo) Blob(hash string) (string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.reader == nil || !r.reader.expiry.Stop() {
		if err := r.startReader(); err != nil {
			return "", err
		}
		r.reader.expiry.Stop()
	}
	text, err := r.reader.read(hash)
	if err != nil { // some versions of git exit at an object that they may not fetch
		r.reader.end()
		r.reader = nil
		return "", ErrMissing
	}
	r.reader.expiry.Reset(idle)
	return text, nil
}

func (r *reader) read(hash string) (string, error) {
	if _, err := fmt.Fprintln(r.in, hash); err != nil {
		return "", err
	}
	header, err := r.out.ReadString('\n')
	fields := strings.Fields(header) // the hash, the type and the size
	if err != nil || len(fields) != 3 {
		return "", ErrMissing
	}
	size, _ := strconv.Atoi(fields[2])
	content := make([]byte, size+1)
	_, err = io.ReadFull(r.out, content)
	return string(content[:size]), err
}
