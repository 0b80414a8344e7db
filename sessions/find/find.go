// Package find lists the sessions that Claude Code and Codex CLI have recorded, without parsing them whole.
//
// Every list is newest first. It leaves out what is not a session: subagents' files, workflow journals, and files
// that are empty or hold only bookkeeping. A file that cannot be read stays in, so that opening it gives the reason.
package find

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/hooktui/hooktui/sessions/internal/core"
	"golang.org/x/sync/errgroup"
)

// An Entry sums up a session. ID, Title and Root come from the transcript, so they may hold control characters.
type Entry struct {
	Path     string
	Client   string    // one of [Clients]
	ID       string    // as recorded, or else the file's name without its extension
	Title    string    // "" if the ends of the file hold neither a name nor a prompt
	Root     string    // the folder in which the session started; "" if the ends of the file do not say
	Modified time.Time // when the file was last written
	Size     int64     // in bytes, without its subagents' files
}

// A Store is a config folder of Claude Code, such as [ConfigDir].
type Store string

// ConfigDir is the client's own folder: $CLAUDE_CONFIG_DIR, or else ~/.claude. With no home folder it is "".
func ConfigDir() string { return clientFolder("CLAUDE_CONFIG_DIR", ".claude") }

func clientFolder(variable, name string) string {
	if dir := os.Getenv(variable); dir != "" {
		return dir
	}
	if home, err := os.UserHomeDir(); err == nil {
		return filepath.Join(home, name)
	}
	return ""
}

// Dir is the folder that holds a folder of sessions for each project.
func (s Store) Dir() string {
	dir, _ := filepath.Abs(filepath.Join(string(s), "projects")) // without a working directory, reading it fails
	return dir
}

// All lists the sessions of every project. A store that does not exist has none.
func (s Store) All() ([]Entry, error) {
	paths, err := s.files(anyFolder)
	return describe(paths), err
}

// Project lists the sessions that started in root, in another worktree of its repository, or below one of those.
func (s Store) Project(root string) ([]Entry, error) {
	p := newProject(root)
	paths, err := s.files(p.mayUse)
	return slices.DeleteFunc(describe(paths), func(e Entry) bool { return !p.owns(e) }), err
}

// Under lists the sessions in a folder, at any depth. It follows links to files, and no link to a folder below dir.
// The error names the folders that could not be read; the list has what was found in the others.
func Under(dir string) ([]Entry, error) {
	var paths []string
	var errs []error
	// With the separator, dir itself may be a link.
	_ = filepath.WalkDir(filepath.Clean(dir)+string(filepath.Separator),
		func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				errs = append(errs, err)
			case entry.IsDir() && entry.Name() == "subagents":
				return fs.SkipDir
			case isJSONLines(entry):
				paths = append(paths, path)
			}
			return nil
		})
	return describe(paths), errors.Join(errs...)
}

func anyFolder(string) bool { return true }

func isJSONLines(entry fs.DirEntry) bool {
	_, named := core.Stem(entry.Name())
	return named && !entry.IsDir()
}

func stem(path string) string {
	name, _ := core.Stem(filepath.Base(path))
	return name
}

// files lists what may be a session in the project folders that are wanted.
func (s Store) files(wanted func(folder string) bool) (paths []string, err error) {
	if s == "" {
		return nil, errors.New("there is no home folder to find sessions in; set CLAUDE_CONFIG_DIR")
	}
	dir := s.Dir()
	folders, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, folder := range folders {
		if folder.Type().IsRegular() || !wanted(folder.Name()) {
			continue
		}
		entries, _ := os.ReadDir(filepath.Join(dir, folder.Name())) // one closed folder does not hide the others
		for _, entry := range entries {
			if isJSONLines(entry) {
				paths = append(paths, filepath.Join(dir, folder.Name(), entry.Name()))
			}
		}
	}
	return paths, err
}

// describe sums up the files that are sessions.
func describe(paths []string) []Entry {
	entries := make([]Entry, len(paths))
	var workers errgroup.Group
	workers.SetLimit(2 * runtime.GOMAXPROCS(0))
	for i, path := range paths {
		workers.Go(func() error {
			if e, ok := peek(path); ok {
				entries[i] = e
			}
			return nil
		})
	}
	_ = workers.Wait() // none fails
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.Path == "" })
	slices.SortFunc(entries, newestFirst)
	addCodexTitles(entries)
	return entries
}

func newestFirst(a, b Entry) int {
	return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(a.Path, b.Path))
}
