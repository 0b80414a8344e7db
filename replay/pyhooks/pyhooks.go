// Package pyhooks loads captain-hook's Python hook files, unchanged.
//
// With [Options.Real], the release that the user has installed decides them, in a sandbox. Otherwise, and where that
// cannot be had, our imitation does:
//
// The files run in a child Python against embedded stand-ins for captain_hook and cc_transcript, so nothing needs
// installing. Python only declares hooks and runs their callbacks; the engine decides and renders. Side effects are
// refused, which prevents accidents but is no sandbox: loading a file runs its code.
package pyhooks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/python"
)

// Options says how to run the files.
type Options struct {
	// Python is the interpreter. Without one, the newest on the PATH is used.
	Python string
	// Project is a folder that the files may read while they load, besides their own.
	Project string
	// Timeout is how long one callback may take, and half of what one file's import may. The default is 5 seconds.
	Timeout time.Duration
	// Real, if set, asks for the installed captain-hook.
	Real *Real
}

// Set is the hooks of some Python files. Each engine that runs their callbacks gets a process of its own, and must
// be closed.
type Set struct {
	Hooks []*replay.Hook
	// Failures are the files that did not import. Hooks that they declared before failing stay.
	Failures []Failure
	// Problems are settings that captain-hook would use and a replay does not. The others are with their hooks.
	Problems []replay.Problem
	// Printed is what the files printed while they loaded.
	Printed string
	// Files lists every source that was read.
	Files []string
	// Upstream is empty unless [Options.Real] was set.
	Upstream Upstream

	close func() error
}

// Failure is a file that did not import.
type Failure struct {
	Pack, Module string
	// Source is the user's line at which it failed.
	Source     replay.Source
	Type, Text string
}

// String words the failure as captain-hook does.
func (f Failure) String() string {
	text := fmt.Sprintf("%s failed to import: %s: %s", f.Module, f.Type, f.Text)
	if f.Pack != "" {
		return "[" + f.Pack + "] " + text
	}
	return text
}

// Load runs the Python files at paths, and those in the folders among them. It fails for a path that cannot be read,
// and where there is no Python 3.11 or newer.
func Load(paths []string, o Options) (*Set, error) {
	modules, shown, err := planAll(paths, o.Project)
	if err != nil {
		return nil, err
	}
	if o.Real == nil {
		return imitate(modules, shown, o)
	}
	if o.Real.OnFailure {
		return loadToCheck(paths, modules, shown, o)
	}
	s, why := loadReal(paths, shown, o)
	if s != nil {
		return s, nil
	}
	if err := o.Real.context().Err(); err != nil { // the imitation would run the files, and with no sandbox
		return nil, err
	}
	if len(paths) == 0 {
		return &Set{close: func() error { return nil }}, nil // the imitation has no built-in packs
	}
	if s, err = imitate(modules, shown, o); err == nil {
		s.Upstream = modelled(why)
	}
	return s, err
}

func imitate(modules []python.Module, shown map[string]string, o Options) (*Set, error) {
	runtime, err := python.Start(python.Config{
		Python: o.Python, Timeout: cmp.Or(o.Timeout, python.DefaultTimeout), Shown: shown,
	})
	if err != nil {
		return nil, err
	}
	s := &Set{close: func() error {
		runtime.Close()
		return nil
	}}
	for _, m := range modules {
		got, err := runtime.Import(m)
		if err != nil {
			return nil, err
		}
		s.Hooks = append(s.Hooks, got.Hooks...)
		s.Problems = append(s.Problems, got.Problems...)
		s.Printed += got.Printed
		s.Files = append(append(s.Files, m.File), got.Files...)
		if f := got.Failure; f != nil {
			s.Failures = append(s.Failures,
				Failure{m.Pack, strings.TrimSuffix(m.Package+"."+m.Module, "."), f.Source, f.Type, f.Text})
		}
	}
	slices.Sort(s.Files)
	s.Files = slices.Compact(s.Files)
	return s, nil
}

// Close ends the process that no engine is using.
func (s *Set) Close() error { return s.close() }
