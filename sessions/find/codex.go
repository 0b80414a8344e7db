package find

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/hooktui/hooktui/sessions/internal/codex"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// A CodexStore is a home folder of Codex CLI, such as [CodexHome].
type CodexStore string

// CodexHome is the client's own folder: $CODEX_HOME, or else ~/.codex. With no home folder it is "".
func CodexHome() string { return clientFolder("CODEX_HOME", ".codex") }

// Dir is the folder that holds the sessions, in a folder for each day.
func (s CodexStore) Dir() string {
	dir, _ := filepath.Abs(filepath.Join(string(s), "sessions")) // without a working directory, reading it fails
	return dir
}

// All lists the sessions of every project, archived ones included. A store that does not exist has none.
func (s CodexStore) All() ([]Entry, error) {
	if s == "" {
		return nil, nil
	}
	var paths []string
	home := filepath.Dir(s.Dir())
	for _, pattern := range []string{"sessions/*/*/*/*", "archived_sessions/*"} {
		names, _ := fs.Glob(os.DirFS(home), pattern) // the pattern is valid
		for _, name := range names {
			if _, named := core.Stem(name); named {
				paths = append(paths, filepath.Join(home, name))
			}
		}
	}
	return describe(paths), nil
}

// Project is as [Store.Project].
func (s CodexStore) Project(root string) ([]Entry, error) {
	p := newProject(root)
	entries, err := s.All()
	return slices.DeleteFunc(entries, func(e Entry) bool { return !p.owns(e) }), err
}

// Match is as [Store.Match].
func (s CodexStore) Match(root, id string) ([]Entry, error) {
	if id == "" {
		return nil, nil
	}
	entries, err := s.All()
	return best(entries, root, id), err
}

// peekCodex reads the start of a file, and reports whether it is Codex's.
func peekCodex(file io.ReaderAt, size int64) (codex.Glimpse, bool) {
	var text io.Reader = io.NewSectionReader(file, 0, size)
	if core.IsGzip(file) {
		unpacked, err := gzip.NewReader(text)
		if err != nil {
			return codex.Glimpse{}, false
		}
		text = unpacked
	}
	head := make([]byte, 4<<10)
	n, _ := io.ReadFull(text, head) // a shorter file gives what it has
	if !(codex.Reader{}).Recognizes(core.InMemory(head[:n])) {
		return codex.Glimpse{}, false
	}
	return codex.Peek(io.MultiReader(bytes.NewReader(head[:n]), io.LimitReader(text, maxHead))), true
}

// addCodexTitles puts the names that sessions were given in the place of their first prompts.
func addCodexTitles(entries []Entry) {
	byHome := map[string]map[string]string{}
	for i, e := range entries {
		if e.Client != core.Codex {
			continue
		}
		abs, _ := filepath.Abs(e.Path) // without a working directory there are no titles
		home, _ := codex.Locate(abs)
		if byHome[home] == nil {
			byHome[home] = codex.Titles(core.Folder{FS: os.DirFS(home)})
		}
		entries[i].Title = cmp.Or(byHome[home][e.ID], e.Title)
	}
}
