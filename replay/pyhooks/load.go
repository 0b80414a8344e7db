package pyhooks

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
)

// Options says how to run the files.
type Options struct {
	// Python is the interpreter. Without one, the newest on the PATH is used.
	Python string
	// Project is a folder that the files may read while they load, besides their own.
	Project string
	// Timeout is how long one callback may take, and half of what one file's import may. The default is 5 seconds.
	Timeout time.Duration
}

const defaultTimeout = 5 * time.Second

// Set is the hooks of some Python files. Each engine that runs their callbacks gets a process of its own, and must
// be closed.
type Set struct {
	Hooks []*replay.Hook
	// Failures are the files that did not import. Hooks that they declared before failing stay.
	Failures []Failure
	// Printed is what the files printed while they loaded.
	Printed string
	// Files lists every source that was read.
	Files []string

	options Options
	modules []module
	shown   map[string]string // a folder → the way in which the user wrote it
	// declared is what each file declared, which every later process must repeat for its callbacks to line up.
	declared map[string][]declaration

	// frozen has the callbacks' results in a set that was thawed, and so runs no Python.
	frozen map[callKey]*outcome

	mu    sync.Mutex
	idle  *child // has loaded the files, and holds no session's state
	tests map[*sessions.Event]int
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

// Load runs the Python files at paths, and those in the folders among them.
func Load(paths []string, o Options) (*Set, error) {
	o.Timeout = cmp.Or(o.Timeout, defaultTimeout)
	s := &Set{options: o, shown: map[string]string{}, declared: map[string][]declaration{}, tests: map[*sessions.Event]int{}}
	for _, path := range paths {
		if err := s.add(path); err != nil {
			return nil, err
		}
	}
	shareManifests(s.modules)
	c, err := startNewest(o.Python)
	if err != nil {
		return nil, err
	}
	s.options.Python = cmp.Or(c.executable, c.cmd.Path)
	for pending := slices.Clone(s.modules); len(pending) > 0; pending = pending[1:] {
		if s.load(c, pending[0]); c.dead {
			// The file took the process with it. The rest go on without it, and without the hooks that it declared.
			s.drop(pending[0])
			if c, err = s.restart(len(s.modules) - len(pending) + 1); err != nil {
				return nil, err
			}
		}
	}
	s.idle = c
	slices.Sort(s.Files)
	s.Files = slices.Compact(s.Files)
	return s, nil
}

func (s *Set) add(path string) error {
	modules, err := plan(path)
	if err != nil {
		return err
	}
	for _, m := range modules {
		if s.options.Project != "" {
			m.Project, _ = filepath.Abs(s.options.Project) // it cannot fail where plan did not
		}
		if !slices.ContainsFunc(s.modules, func(other module) bool { return other.File == m.File }) {
			s.modules, s.Files = append(s.modules, m), append(s.Files, m.File)
		}
		if absolute, _ := filepath.Abs(path); absolute == m.File {
			s.shown[m.Folder] = filepath.Dir(path)
		} else {
			s.shown[m.Folder] = path
		}
	}
	return nil
}

// show writes a file's path as the user wrote its folder.
func (s *Set) show(file string) string {
	for dir := filepath.Dir(file); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if shown, ok := s.shown[dir]; ok {
			return filepath.Join(shown, strings.TrimPrefix(file, dir))
		}
	}
	return file
}

func (s *Set) importFile(c *child, m module) (reply, *loading) {
	l := &loading{set: s}
	limit := 2 * s.options.Timeout
	return c.request(map[string]any{"load": m, "seconds": limit.Seconds()}, limit, (&callContext{loading: l}).answer), l
}

func (s *Set) load(c *child, m module) {
	r, l := s.importFile(c, m)
	var files []string
	_ = json.Unmarshal(r.Value, &files) // a failure has none
	s.Files, s.Printed = slices.Concat(s.Files, files, l.files), s.Printed+r.Printed
	if s.declared[m.File] = l.declared; !c.dead {
		s.Hooks = append(s.Hooks, l.finish()...)
	}
	if r.Fault == nil && r.Unknown == nil {
		return
	}
	f := Failure{Pack: m.pack, Module: strings.TrimSuffix(m.Package+"."+m.Module, "."), Source: replay.Source{File: s.show(m.File)}}
	if r.Fault != nil {
		f.Type, f.Text = r.Fault.Type, r.Fault.Text
		if r.Fault.File != "" {
			f.Source = replay.Source{File: s.show(r.Fault.File), Line: r.Fault.Line}
			s.Files = append(s.Files, r.Fault.File)
		}
	}
	switch {
	case f.Type == overdue:
		f.Text = fmt.Sprintf("it was still running after %v", 2*s.options.Timeout)
	case r.Unknown != nil:
		f.Type, f.Text = "Refused", r.Unknown.Why
	}
	if s.Failures = append(s.Failures, f); f.Type == overdue && !c.dead {
		// Every later process would wait for it again.
		s.Hooks = s.Hooks[:len(s.Hooks)-len(l.hooks)]
		c.kill()
	}
}

func (s *Set) drop(m module) {
	s.modules = slices.DeleteFunc(s.modules, func(other module) bool { return other.File == m.File })
}

// restart starts another process and imports the first n files again.
func (s *Set) restart(n int) (*child, error) {
	c, err := start(s.options.Python)
	if err != nil {
		return nil, fmt.Errorf("%s did not start again: %w", s.options.Python, err)
	}
	for _, m := range s.modules[:n] {
		if _, l := s.importFile(c, m); c.dead || !slices.EqualFunc(l.declared, s.declared[m.File], declaration.same) {
			c.kill()
			return nil, fmt.Errorf("%s declares other hooks than when it was loaded", s.show(m.File))
		}
	}
	return c, nil
}

// acquire gives a process that has imported the files and seen no session.
func (s *Set) acquire() (*child, error) {
	s.mu.Lock()
	c := s.idle
	s.idle = nil
	s.mu.Unlock()
	if c != nil {
		return c, nil
	}
	return s.restart(len(s.modules))
}

// keep takes back a process that is as good as new.
func (s *Set) keep(c *child) {
	s.mu.Lock()
	c, s.idle = s.idle, c
	s.mu.Unlock()
	if c != nil {
		c.kill()
	}
}

// Close ends the process that no engine is using.
func (s *Set) Close() error {
	s.keep(nil)
	return nil
}
