// Package upstream has Python hooks decided by the captain-hook that the user has installed.
//
// An embedded driver runs in that release's interpreter, in a sandbox. It loads the hooks, dispatches events with the
// release's own code, and reports what it sees that code do. The engine gives the verdicts of the models.
package upstream

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// DefaultTimeout is the usual [Config.Timeout].
const DefaultTimeout = 10 * time.Second

// Config says what to load, and how to run it.
type Config struct {
	Release Release
	Sources []Source
	// Project is the absolute path of the project that the hooks belong to.
	Project string
	// Builtin adds the packs that are built into the release.
	Builtin bool
	// ForTests readies the hooks for their inline tests, in place of replays.
	ForTests bool
	Sandbox  sandbox.Mode
	// Programs lets hooks start programs, as tests always may.
	Programs bool
	// Timeout is how long a hook's conditions may take, or its handler. The import of a file has three times that.
	Timeout time.Duration
	// Show writes a file's path as the user would.
	Show func(file string) string
}

// Source is a Python file or a folder of them.
type Source struct {
	Path string `json:"path"`
	// Package is the module name of the folder, and Pack the name of the pack that it is, or "".
	Package string `json:"package"`
	Pack    string `json:"pack"`
}

func (s Source) folder() string {
	if info, err := os.Stat(s.Path); err == nil && info.IsDir() {
		return s.Path
	}
	return filepath.Dir(s.Path)
}

// Failure is a file that did not import.
type Failure struct {
	Pack, Module string
	Source       engine.Source
	Type, Text   string
}

// loaded is the driver's account of a load.
type loaded struct {
	Hooks    []declaration
	Failures []Failure
	Files    []string
	Builtin  []string
	Printed  string
}

// Runtime is one load of hooks, and their [engine.Decider]. Each engine gets a sandbox and a process of its own.
type Runtime struct {
	Hooks    []*engine.Hook
	Failures []Failure
	// Printed is what the files printed while they loaded.
	Printed string

	config   Config
	declared []declaration
	index    map[*engine.Hook]int
	files    []string // the user's, that were imported
	builtin  any      // whether to load built-in packs; after the first load, their names

	mu    sync.Mutex
	spare *place // has loaded the hooks, and stands at no session
	tests func() (map[int]testResult, error)
}

// Load imports the hooks. Its error says why the release cannot be driven, or that there is no sandbox.
func Load(ctx context.Context, c Config) (*Runtime, error) {
	if version := c.Release.Version; compareVersions(version, Oldest) < 0 && version != "0.0.0" { // as a checkout says
		return nil, fmt.Errorf("it is older than %s", Oldest)
	}
	c.Timeout = cmp.Or(c.Timeout, DefaultTimeout)
	rt := &Runtime{config: c, builtin: c.Builtin, index: map[*engine.Hook]int{}}
	p, err := rt.openToday(ctx)
	if err != nil {
		return nil, err
	}
	show := func(source *engine.Source) { source.File = c.Show(p.onHost(source.File)) }
	rt.declared, rt.builtin, rt.Printed = slices.Clone(p.loaded.Hooks), p.loaded.Builtin, p.loaded.Printed
	rt.files = []string{}
	for _, file := range p.loaded.Files {
		rt.files = append(rt.files, p.onHost(file))
	}
	for _, f := range p.loaded.Failures {
		rt.files = append(rt.files, p.onHost(f.Source.File))
		show(&f.Source)
		rt.Failures = append(rt.Failures, f)
	}
	for i, d := range rt.declared {
		show(&d.Source)
		h := d.hook(c.Release.Version, rt)
		rt.Hooks, rt.index[h] = append(rt.Hooks, h), i
	}
	if !c.ForTests {
		return rt, p.Close()
	}
	rt.spare, rt.tests = p, sync.OnceValues(func() (map[int]testResult, error) { return rt.runTests(ctx) })
	rt.addTests()
	return rt, nil
}

// openToday starts the driver on today's project. To load hooks it is enough to show that read-only.
func (rt *Runtime) openToday(ctx context.Context) (p *place, err error) {
	c := rt.config
	isProject := !isShared(c.Project) && (disk.Exists(filepath.Join(c.Project, ".git")) ||
		disk.Exists(filepath.Join(c.Project, ".claude")) ||
		slices.ContainsFunc(c.Sources, func(s Source) bool { return disk.Holds(c.Project, s.Path) }))
	var root string
	switch {
	case !isProject:
		p, err = rt.openPlace(noEvent(), "")
	case c.ForTests || c.Sandbox == sandbox.Off:
		p, err = rt.openPlace(noEvent(), c.Project)
	default:
		p, err = rt.openPlace(noEvent(), "", c.Project)
		root = c.Project
	}
	if err != nil {
		return nil, err
	}
	p.tests = c.ForTests
	if err := p.start(ctx, cmp.Or(root, p.Root())); err != nil {
		_ = p.Close() // err is the one to tell
		return nil, err
	}
	return p, nil
}

// Files lists the user's sources that were read.
func (rt *Runtime) Files() []string { return rt.files }

// Close ends the process that no engine is using.
func (rt *Runtime) Close() error { return rt.swapSpare(nil).Close() }

func (rt *Runtime) swapSpare(p *place) *place {
	rt.mu.Lock()
	defer rt.mu.Unlock()
	p, rt.spare = rt.spare, p
	return p
}

// declaration is the driver's description of a hook. Bundles store it.
type declaration struct {
	Name     string        `json:"name"`
	Kind     string        `json:"kind"`
	Source   engine.Source `json:"source"`
	Summary  string        `json:"summary"`
	Events   []string      `json:"events"`
	OnlyIf   []written     `json:"only_if"`
	SkipIf   []written     `json:"skip_if"`
	MaxFires *int          `json:"max_fires"`
	Async    bool          `json:"async"`
	Action   string        `json:"action"`
	Asks     bool          `json:"asks"`
	Tags     []string      `json:"tags"`
	Tests    []struct {
		Input, Expect string
		Line          int
	} `json:"tests,omitempty"`
}

// written is a condition of which only the words are known here.
type written string

func (w written) String() string { return string(w) }

func (written) Check(s *engine.Scope) (engine.Finding, error) {
	_, err := engine.Described{}.Handle(s)
	return engine.Finding{}, err
}

func (d declaration) hook(release string, decider engine.Decider) *engine.Hook {
	h := &engine.Hook{
		Name: d.Name, Kind: d.Kind, Source: d.Source, Summary: d.Summary, MaxFires: d.MaxFires, Async: d.Async,
		Handler: engine.Described{Action: d.Action, Asks: d.Asks, Tags: d.Tags}, Decider: decider,
		Rules: engine.RulesOf(engine.Upstream1252),
	}
	if compareVersions(release, engine.Upstream1252) < 0 {
		h.Rules = engine.RulesOf(engine.Upstream1251)
	}
	h.Rules.Release = release
	h.Events = slices.DeleteFunc(sessions.AllEventNames(),
		func(name string) bool { return !slices.Contains(d.Events, name) })
	for _, c := range d.OnlyIf {
		h.OnlyIf = append(h.OnlyIf, c)
	}
	for _, c := range d.SkipIf {
		h.SkipIf = append(h.SkipIf, c)
	}
	engine.SetFreezer(h, d.freezer(release, h))
	return h
}
