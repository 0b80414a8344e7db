package checkout

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/gitstore"
)

// An entry says what one path of the copy holds. The content is a blob, a file of today's, or else the text.
type entry struct {
	mode    gitstore.Mode
	blob    string
	convert gitstore.Conversion
	from    string
	stamp   stamp // of from, so that the entry differs once that is saved again
	text    string
}

// A stamp changes when a file does.
type stamp struct {
	size, modified int64
	mode           fs.FileMode
}

func stampOf(info fs.FileInfo) stamp {
	return stamp{info.Size(), info.ModTime().UnixNano(), info.Mode()}
}

// entryOf describes a file or a symbolic link on today's disk.
func entryOf(file string) (e entry, ok bool) {
	info, err := os.Lstat(file)
	switch {
	case err != nil:
		return entry{}, false
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(file)
		return entry{mode: gitstore.Link, text: target}, err == nil
	}
	return entry{mode: modeOf(info), from: file, stamp: stampOf(info)}, info.Mode().IsRegular()
}

func modeOf(info fs.FileInfo) gitstore.Mode {
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		return gitstore.Link
	case info.Mode()&0o100 != 0:
		return gitstore.Executable
	}
	return gitstore.Regular
}

func (e entry) open(repo *gitstore.Repo) (io.ReadCloser, error) {
	if e.from != "" {
		return disk.OpenRegular(e.from)
	}
	text, err := e.text, error(nil)
	if e.blob != "" {
		text, err = repo.Blob(e.blob)
	}
	return io.NopCloser(strings.NewReader(e.convert.Apply(text))), err
}

func (e entry) read(repo *gitstore.Repo) (string, error) {
	content, err := e.open(repo)
	if err != nil {
		return "", err
	}
	defer content.Close()
	var text strings.Builder
	_, err = io.Copy(&text, content)
	return text.String(), err
}

// isPlain reports whether an untrusted path names a file in the working tree: it stays inside, and out of any .git.
func isPlain(name string) bool {
	const longest, longestPart = 2048, 255
	if name == "." || name != path.Clean(name) || len(name) > longest || !filepath.IsLocal(name) ||
		filepath.ToSlash(name) != name || strings.ContainsRune(name, 0) {
		return false
	}
	for part := range strings.SplitSeq(name, "/") {
		// Windows and macOS take other spellings for .git, such as ".GIT.", "git~1", or one with invisible characters.
		visible := strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Cf, r) {
				return -1
			}
			return r
		}, part)
		bare := strings.ToLower(strings.TrimRight(visible, ". "))
		if bare == ".git" || bare == "git~1" || len(part) > longestPart {
			return false
		}
	}
	return true
}

// within reports whether a path is dir or lies below it.
func within(name, dir string) bool {
	return strings.HasPrefix(name, dir) && (len(name) == len(dir) || name[len(dir)] == '/')
}

// above finds the nearest of a path's folders that is a key of the map.
func above[E any](name string, in map[string]E) (dir string, ok bool) {
	for dir = path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if _, ok := in[dir]; ok {
			return dir, true
		}
	}
	return "", false
}
