// Package history replays hooks over many transcripts and bundles at once, and returns the results as data.
//
// [Find] lists the files as a [Batch]. A [Scan] of the batch counts what each hook does, and a [Comparison] lists the
// events at which two versions of the hooks decide differently.
package history

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hooktui/hooktui/replay/bundle"
	"github.com/hooktui/hooktui/replay/store"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/sessions/find"
)

// Source is a transcript, which includes its subagents' files, or a bundle.
type Source struct {
	Path     string
	Size     int64
	IsBundle bool

	modified time.Time
}

// Query says what to walk.
type Query struct {
	// Paths are files and folders. With none, the sources are the sessions of Project in Store.
	Paths []string
	Store find.Finder
	// Resolve, if not nil, gives the file that is meant by a path that does not exist, such as a session's id.
	Resolve func(ref string) (string, error)
	// Project is the project's folder. Hooks may read it for its own sessions, or for all if the user Named it.
	Project string
	Named   bool
	// Since, if not zero, leaves out earlier events, and bundles that were last written earlier.
	Since time.Time
	// AllEvents asks for every extra event, and not only for those that a hook listens to or is recorded at.
	AllEvents bool
}

// Batch is the sources of a query.
type Batch struct {
	// Sources are in the order of the paths. Those of a folder are oldest first, so that an original precedes its
	// copies, and then come its bundles and damaged files by name. A file is there once, however often it was named.
	Sources []Source
	// TooOld says that [Query.Since] left out a file.
	TooOld bool
	// Progress, if not nil, is told how many bytes' worth of the work is done. Calls come one at a time.
	Progress func(done, total int64)
	// Serial replays one source at a time, so that a limit on calls ends at the same event in each run.
	Serial bool

	query Query
}

// Find lists the sources. The errors are about paths that could not be listed; the batch has the rest.
func Find(q Query) (*Batch, []error) {
	var all []Source
	var errs []error
	add := func(found []Source, err error) {
		all = append(all, found...)
		if err != nil {
			errs = append(errs, err)
		}
	}
	if len(q.Paths) == 0 {
		entries, err := q.Store.Project(q.Project)
		add(oldestFirst(entries), err)
	}
	for _, path := range q.Paths {
		add(q.at(path))
	}
	listed := map[string]bool{}
	tooOld := slices.ContainsFunc(all, func(s Source) bool { return s.modified.Before(q.Since) })
	return &Batch{query: q, TooOld: tooOld, Sources: slices.DeleteFunc(all, func(s Source) bool {
		name := store.TrustedName(s.Path)
		again := listed[name]
		listed[name] = true
		return again || s.modified.Before(q.Since)
	})}, errs
}

func (q Query) at(path string) ([]Source, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) && q.Resolve != nil {
		path, err = q.Resolve(path)
		if err != nil {
			return nil, err
		}
		info, err = os.Stat(path)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot read %s: %w", path, pathErr.Err)
	}
	if !info.IsDir() {
		return []Source{{path, info.Size(), bundle.IsFile(path), info.ModTime()}}, nil
	}
	entries, err := find.Under(path)
	entries = slices.DeleteFunc(entries, func(e find.Entry) bool { return bundle.IsFile(e.Path) })
	return append(oldestFirst(entries), othersUnder(path, entries)...), err
}

func oldestFirst(entries []find.Entry) []Source {
	slices.SortStableFunc(entries, func(a, b find.Entry) int { return a.Modified.Compare(b.Modified) })
	sources := make([]Source, len(entries))
	for i, e := range entries {
		sources[i] = Source{Path: e.Path, Size: e.Size, modified: e.Modified}
	}
	return sources
}

// othersUnder finds what a list of sessions leaves out: bundles, and damaged transcripts, which are to be reported.
// It passes over folders that cannot be read, since the search for that list has reported those.
func othersUnder(dir string, listed []find.Entry) (sources []Source) {
	known := map[string]bool{}
	for _, e := range listed {
		known[e.Path] = true
	}
	// With the separator, dir itself may be a link.
	root := filepath.Clean(dir) + string(filepath.Separator)
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || known[path]:
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "subagents"):
			return fs.SkipDir
		case bundle.IsFile(path):
			if info, err := os.Stat(path); err == nil {
				sources = append(sources, Source{path, info.Size(), true, info.ModTime()})
			}
		case !entry.IsDir() && damaged(path):
			if info, err := entry.Info(); err == nil {
				sources = append(sources, Source{Path: path, modified: info.ModTime()})
			}
		}
		return nil
	})
	return sources
}

// notSessions are the other files of JSON lines that clients keep.
var notSessions = []string{"journal", "history", "session_index"}

// damaged reports whether a file is named like a session and does not open as one. The client leaves empty ones behind.
func damaged(path string) bool {
	name, named := sessions.Stem(strings.ToLower(filepath.Base(path)))
	if !named || strings.HasPrefix(name, "agent-") || slices.Contains(notSessions, name) {
		return false
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return false
	}
	s, err := sessions.Open(path, sessions.Options{})
	if err == nil {
		s.Close()
	}
	return err != nil
}
