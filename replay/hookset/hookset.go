// Package hookset finds hooks of every kind, and loads them as one set.
//
// A set never changes. To reload, watch its Files, load another, and close the old one once its engines are closed.
package hookset

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/bundle"
	"github.com/hooktui/hooktui/replay/pyhooks"
)

// Examples is the path that stands for the embedded example gates.
const Examples = "examples"

// Options says what to load.
type Options struct {
	// Paths are files, folders or Examples. Naming a Python file is consent to run it. With none, the hooks are those
	// that the client would run in Project.
	Paths []string
	// Bundle, if there are no Paths, gives its own hook in place of the project's.
	Bundle *bundle.Bundle
	// Clients name the clients whose configuration is found, or with none all of them. If there is one, a named file
	// that could be any client's is read as its.
	Clients []string
	// Project is the project's folder, and Homes has each client's own, as [settings.Homes] gives them.
	Project string
	Homes   map[string]string
	// Today is set where Project is an earlier version of a project. It is the real one.
	Today string
	// Trusting takes a hook for trusted where its client would ask the person first. It has no bearing on Trusts.
	Trusting bool
	// ManagedDir is the folder of managed settings, or "" for none.
	ManagedDir string
	// Purpose says what the tests at the top of a gate file bring in.
	Purpose Purpose
	// Python is the interpreter, or "" to find one.
	Python string
	// Real, if set, has Python hooks decided by the installed captain-hook. What the settings say of it is filled in.
	Real *pyhooks.Real
	// Later leaves out Python hooks if that release is to import them, which takes seconds. See [Set.Pending].
	Later bool
	// Trusts is asked, once a load, about each folder of Python hooks that was found and not named. Nil trusts none.
	Trusts func(folder string) bool
}

// Set is the hooks that loaded, and an account of those that did not.
type Set struct {
	Hooks []*replay.Hook
	// Tests are those at the top of gate files. Borrowed are the Hooks that were loaded only for those to run against.
	Tests    []*replay.FileTest
	Borrowed []*replay.Hook
	// Label says in a few words where they are from.
	Label string
	// Examples means that only the embedded examples were asked for.
	Examples bool
	// Files is every file that was read, and every folder in which a new file would change the set.
	Files []string

	// Invalid are the files that could not be read as hooks.
	Invalid []Invalid
	// Problems are those that belong to no hook: of settings entries, and of Python settings that are not followed.
	Problems []replay.Problem
	// Failures are the Python files that failed to import.
	Failures  []pyhooks.Failure
	NotLoaded []NotLoaded
	// Printed is what Python files printed while they were loading.
	Printed string
	// Upstream is who decides the Python hooks, if [Options.Real] was set.
	Upstream pyhooks.Upstream
	// Pending means that [Options.Later] has left hooks out, so that another load is due.
	Pending bool

	client      string // the only one that the set was loaded for, or ""
	python      *pyhooks.Set
	uninstalled []string          // a sentence for each gate file and client that does not run all of it
	texts       map[string]string // of the hooks' files
}

// NotLoaded is a file or folder of hooks that was left alone. Why is a sentence that says what would load it.
type NotLoaded struct {
	Path string `json:"path"`
	Why  string `json:"why"`
}

// Invalid is a gate file or a settings file with a mistake that keeps all its hooks from loading.
type Invalid struct {
	Path string
	Err  error
	// Incidental means a settings file that was only found. It is the client's, so a replay goes on without it.
	Incidental bool
}

// Load loads what it can. Its error is about a path that was named: it is missing, or holds nothing to load.
func Load(o Options) (*Set, error) {
	if len(o.Paths) == 0 && o.Bundle != nil {
		return ofBundle(o.Bundle)
	}
	l := &loader{
		Options: o, set: &Set{Examples: len(o.Paths) > 0, texts: map[string]string{}}, seen: map[string]bool{},
		answers: map[string]bool{}, served: map[string]string{},
	}
	l.set.client = l.settingsOptions("").Client
	if o.Real != nil {
		l.Real = new(*o.Real)
	}
	for _, path := range o.Paths {
		if err := l.path(path, named); err != nil {
			return nil, err
		}
		l.set.Examples = l.set.Examples && path == Examples
	}
	if len(o.Paths) == 0 {
		l.discover()
	}
	l.followDispatchers()
	l.borrow()
	l.loadPython()
	l.finish().keepTexts()
	return l.set, nil
}

// Close ends the Python process, if there is one.
func (s *Set) Close() error {
	if s.python == nil {
		return nil
	}
	return s.python.Close()
}

// Empty reports whether there are no hooks at all, not even ones that failed to load.
func (s *Set) Empty() bool {
	return len(s.Hooks)+len(s.Invalid)+len(s.Failures)+len(s.NotLoaded) == 0 && !s.Pending &&
		!slices.ContainsFunc(s.Problems, func(p replay.Problem) bool { return p.Dead })
}

// Err is the mistakes that a replay should not go on past, or nil.
func (s *Set) Err() error {
	var errs []error
	for _, file := range s.Invalid {
		if !file.Incidental {
			errs = append(errs, file.Err)
		}
	}
	return errors.Join(errs...)
}

// Absent has a sentence for each file or folder whose hooks were left out, apart from Err and Failures.
func (s *Set) Absent() []string {
	var lines []string
	for _, file := range s.Invalid {
		if file.Incidental {
			lines = append(lines, fmt.Sprintf("not loaded: %v", file.Err))
		}
	}
	for _, skipped := range s.NotLoaded {
		lines = append(lines, fmt.Sprintf("not loaded: %s: %s", skipped.Path, skipped.Why))
	}
	return lines
}

// Notices has a sentence for everything that keeps a replay from showing all the hooks, apart from Err.
func (s *Set) Notices() []string {
	lines := s.Absent()
	if s.Upstream.Note != "" {
		lines = append(lines, s.Upstream.Note)
	}
	for _, f := range s.Failures {
		lines = append(lines, fmt.Sprintf("%s: %s", f.Source, f))
	}
	problems := slices.Clone(s.Problems)
	for _, h := range s.Hooks {
		for _, p := range h.Problems {
			if p.Announce {
				problems = append(problems, p)
			}
		}
	}
	for _, p := range problems {
		lines = append(lines, fmt.Sprintf("%s: %s %s", p.Source, p.Cause, p.Fix))
	}
	return lines
}
