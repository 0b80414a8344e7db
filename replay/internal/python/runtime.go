// Package python runs captain-hook's files in a child interpreter, against the stand-in that it embeds. It turns what
// they declare into hooks, and answers what their callbacks ask.
package python

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hooktui/hooktui/sessions"
)

// DefaultTimeout is the usual [Config.Timeout].
const DefaultTimeout = 5 * time.Second

// Config says how to run the files.
type Config struct {
	// Python is the interpreter, or "" for the newest on the PATH.
	Python string
	// Timeout is how long one callback may take, and half of what one file's import may.
	Timeout time.Duration
	// Shown maps a folder to the way in which the user wrote it.
	Shown map[string]string
}

// Runtime hands out processes that have each imported the same modules.
type Runtime struct {
	config  Config
	modules []imported

	// frozen has the callbacks' results in a runtime that was thawed, and so runs no Python.
	frozen map[callKey]*outcome

	mu    sync.Mutex
	idle  *child // has imported the modules, and holds no session's state
	tests map[*sessions.Event]int
}

// imported is a module with what it declared, which every later process must repeat for its callbacks to line up.
type imported struct {
	module   Module
	declared []declaration
}

// Start starts the first process.
func Start(config Config) (*Runtime, error) {
	c, err := startNewest(config.Python)
	if err != nil {
		return nil, err
	}
	config.Python = cmp.Or(c.executable, c.cmd.Path)
	return &Runtime{config: config, idle: c, tests: map[*sessions.Event]int{}}, nil
}

// Close ends the process that no engine is using.
func (rt *Runtime) Close() { rt.keep(nil) }

// acquire gives a process that has imported the modules and seen no session. Only one for an inline test may have
// run other tests.
func (rt *Runtime) acquire(forTest bool) (*child, error) {
	rt.mu.Lock()
	c := rt.idle
	rt.idle = nil
	rt.mu.Unlock()
	if c != nil && (forTest || !c.tested) {
		return c, nil
	} else if c != nil {
		c.kill()
	}
	c, err := start(rt.config.Python)
	if err != nil {
		return nil, fmt.Errorf("%s did not start again: %w", rt.config.Python, err)
	}
	for _, m := range rt.modules {
		if _, l := rt.load(c, m.module); c.dead || !slices.EqualFunc(l.declared, m.declared, declaration.same) {
			c.kill()
			return nil, fmt.Errorf("%s declares other hooks than when it was loaded", rt.show(m.module.File))
		}
	}
	return c, nil
}

// keep makes c, which must hold no session's state, the idle process. It ends the one that was idle before.
func (rt *Runtime) keep(c *child) {
	rt.mu.Lock()
	c, rt.idle = rt.idle, c
	rt.mu.Unlock()
	if c != nil {
		c.kill()
	}
}

func (rt *Runtime) show(file string) string { return Show(rt.config.Shown, file) }

// Show writes a file's path as the user wrote its folder. folders is as [Config.Shown].
func Show(folders map[string]string, file string) string {
	for dir := filepath.Dir(file); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if shown, ok := folders[dir]; ok {
			return filepath.Join(shown, strings.TrimPrefix(file, dir))
		}
	}
	return file
}
