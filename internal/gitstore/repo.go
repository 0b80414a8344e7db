package gitstore

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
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

	mu    sync.Mutex
	blobs *batch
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

// The errors for an object that is not read.
var (
	ErrMissing  = errors.New("the repository lacks the object") // as a partial clone does
	ErrTooLarge = errors.New("the object is too large")
)

// Blob is the content of the object with that hash.
func (r *Repo) Blob(hash string) (string, error) { return r.BlobWithin(hash, math.MaxInt) }

// BlobWithin is [Repo.Blob] for an object of at most limit bytes.
func (r *Repo) BlobWithin(hash string, limit int) (text string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.blobs.hold() {
		if r.blobs, err = r.startBatch("cat-file", "--batch"); err != nil {
			return "", err
		}
	}
	size := 0
	err = r.blobs.ask(hash+"\n", time.Hour, func(out *bufio.Reader) error {
		header, _ := out.ReadString('\n') // one that is cut short does not scan
		if _, err := fmt.Sscanf(header, "%s blob %d", new(string), &size); err != nil {
			return err
		}
		if size > limit {
			return ErrTooLarge
		}
		content := make([]byte, size+1) // git adds a line end
		_, err := io.ReadFull(out, content)
		text = string(content[:size])
		return err
	})
	switch {
	case size > limit:
		return "", ErrTooLarge
	case err != nil: // some versions of git exit at an object that they may not fetch
		return "", ErrMissing
	}
	return text, nil
}
