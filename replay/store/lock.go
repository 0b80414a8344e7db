package store

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// lockWait is how long a writer waits for another, which holds a lock only to replace one file.
const lockWait = 10 * time.Second

// lock takes the lock of a file, which it makes if need be. The lock ends when it is closed, or when the process dies.
func lock(path string, wait time.Duration) (io.Closer, error) {
	type attempt struct {
		file *lockedfile.File
		err  error
	}
	taken := make(chan attempt, 1)
	go func() {
		file, err := lockedfile.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
		taken <- attempt{file, err}
	}()
	select {
	case a := <-taken:
		return a.file, a.err
	case <-time.After(wait):
		go func() { // the attempt cannot be called off, so a lock that comes late is given back
			if a := <-taken; a.err == nil {
				a.file.Close()
			}
		}()
		return nil, fmt.Errorf("%s: another process holds the lock", path)
	}
}
