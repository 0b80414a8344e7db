package hookset

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/docs"
	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/pyhooks"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/replay/store"
)

const (
	gatesName = "hooktui.yaml"
	hooksName = "hooks"
	maxBytes  = 1 << 20 // of a file that is searched for a word
)

// how says whether the user named a path, and so agreed to run it.
type how bool

const (
	named how = true
	found how = false
)

// A source is a file or a folder, and the hooks that came from it.
type source struct {
	path   string
	python bool
	// borrowed means that it was loaded only for the tests of a named file.
	borrowed bool
	hooks    []*replay.Hook
}

type loader struct {
	Options
	set         *Set
	sources     []*source
	dispatchers []settings.Dispatcher // not followed yet
	followed    []settings.Dispatcher
	seen        map[string]bool // by real path
	answers     map[string]bool // of Trusts, by real path
	// via is the client whose configuration is being followed, or "" for a named path.
	via string
	// served has the only client that runs a Python source, by real path or builtinPacks, or "" where all do.
	served map[string]string
}

// first reports whether this is the first time that path comes up, under any spelling.
func (l *loader) first(path string) bool {
	real := store.TrustedName(path)
	seen := l.seen[real]
	l.seen[real] = true
	return !seen
}

func (l *loader) path(path string, h how) error {
	if path == Examples {
		return l.examples()
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return fmt.Errorf("--hooks: %w", err)
	case info.IsDir():
		return l.folder(path, h)
	case extension(path) == ".py":
		l.python(path, filepath.Dir(path), h)
	case settings.IsSettings(path):
		l.settings(path, h, settings.Found{})
	default:
		l.gates(path)
	}
	return nil
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// IsGateName reports whether a file of that name, in a folder of hooks, is taken for a gate file.
func IsGateName(name string) bool {
	return !strings.HasPrefix(name, ".") && (extension(name) == ".yaml" || extension(name) == ".yml")
}

// folder loads the hook files directly in dir, and in a folder such as .claude its hooks folder too.
func (l *loader) folder(dir string, h how) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	l.set.Files = append(l.set.Files, dir)
	loaded := false
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case strings.HasPrefix(entry.Name(), ".") || entry.IsDir():
			continue
		case IsGateName(entry.Name()):
			l.gates(path)
		case extension(path) == ".json" && (strings.HasPrefix(entry.Name(), "settings") || mentions(path, `"hooks"`)):
			l.settings(path, h, settings.Found{})
		case settings.IsSkill(path), extension(path) == ".toml" && mentions(path, "[hooks"):
			l.settings(path, h, settings.Found{})
		default:
			continue
		}
		loaded = true
	}
	python := dir
	if settings.IsClientFolder(disk.Absolute(dir)) {
		python = filepath.Join(dir, hooksName)
	}
	switch {
	case UsesCaptainHook(python) || !loaded && python == dir && pyhooks.HasHooks(dir):
		l.python(python, python, h)
	case !loaded:
		return EmptyFolderError(dir)
	}
	return nil
}

// EmptyFolderError is a folder that holds nothing to load.
type EmptyFolderError string

func (dir EmptyFolderError) Error() string {
	return string(dir) + " holds no gate file (*.yaml), Python hook (*.py) or settings (*.json)"
}

func mentions(path, word string) bool {
	text, _ := disk.PeekText(path, maxBytes) // a file that cannot be read mentions nothing
	return strings.Contains(text, word)
}

func (l *loader) add(path string, hooks []*replay.Hook) {
	l.sources = append(l.sources, &source{path: path, hooks: hooks})
}

func (l *loader) gates(path string) {
	if !l.first(path) {
		return
	}
	l.set.Files = append(l.set.Files, path)
	file, err := gatefile.Read(path)
	l.add(path, file.Hooks)
	l.set.Tests = append(l.set.Tests, file.Tests...)
	if err != nil {
		l.set.Invalid = append(l.set.Invalid, Invalid{Path: path, Err: err})
	}
}

func (l *loader) settingsOptions(project string) settings.Options {
	trusting := l.Trusting || l.Purpose == ToTest || l.Purpose == ToWriteTest
	o := settings.Options{Project: project, Today: l.Today, Homes: l.Homes, Trusting: trusting}
	if len(l.Clients) == 1 {
		o.Client = l.Clients[0]
	}
	return o
}

// settings loads a file of a client's. among is what was found with it, if it was.
func (l *loader) settings(path string, h how, among settings.Found) {
	if !l.first(path) {
		return
	}
	l.set.Files = append(l.set.Files, path)
	o := l.settingsOptions(l.projectOf(path))
	o.Found = among
	file, err := settings.Load(path, o)
	if err != nil {
		l.set.Invalid = append(l.set.Invalid, Invalid{path, err, h == found})
		return
	}
	l.add(path, file.Hooks)
	for i, p := range file.Problems {
		file.Problems[i].Source.File = nearby(p.Source.File)
	}
	l.set.Problems, l.dispatchers = append(l.set.Problems, file.Problems...), append(l.dispatchers, file.Dispatchers...)
	for _, included := range file.Includes {
		l.settings(nearby(included), h, among)
	}
}

func (l *loader) examples() error {
	if l.seen[Examples] {
		return nil
	}
	l.seen[Examples] = true
	names, _ := fs.Glob(docs.Examples, "examples/*.yaml") // the pattern is valid
	for _, name := range names {
		text, _ := docs.Examples.ReadFile(name) // it was just listed
		hooks, err := gatefile.Parse(name, string(text))
		if err != nil {
			return err
		}
		l.add(Examples, hooks)
		l.set.texts[name] = string(text)
	}
	return nil
}

func (l *loader) finish() *Set {
	var labels []string
	for _, s := range l.sources {
		if label := filepath.Base(s.path); len(s.hooks) > 0 && !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
		l.set.Hooks = append(l.set.Hooks, s.hooks...)
		if s.borrowed {
			l.set.Borrowed = append(l.set.Borrowed, s.hooks...)
		}
		for _, h := range s.hooks {
			l.set.Files = append(l.set.Files, h.Files...)
		}
	}
	if len(l.Paths) > 0 {
		labels = nil
		for _, path := range l.Paths {
			labels = append(labels, filepath.Base(path))
		}
	}
	l.set.uninstalled = l.uninstalled()
	l.set.Label = cmp.Or(strings.Join(slices.Compact(labels), ", "), "this project")
	slices.Sort(l.set.Files)
	l.set.Files = slices.Compact(l.set.Files)
	return l.set
}
