// Package textfile reads the small text files that users write: gate files, settings, .gitignore.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hooktui/hooktui/internal/readset"
)

// Read returns the text of a regular file of at most limit bytes. A byte order mark picks the encoding and is dropped.
// The file is an input from then on, which no export may replace.
func Read(path string, limit int64) (string, error) {
	readset.Add(path)
	return Peek(path, limit)
}

// Peek is [Read] for a look at a file that may well be none of ours.
func Peek(path string, limit int64) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", &fs.PathError{Op: "read", Path: path, Err: errors.New("not a regular file")}
	case info.Size() > limit:
		return "", &fs.PathError{Op: "read", Path: path, Err: fmt.Errorf("larger than the limit of %d KiB", limit>>10)}
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(transform.NewReader(io.LimitReader(file, limit), unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	return string(data), err
}
