package hookset

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/shell"
	"github.com/hooktui/hooktui/replay/pyhooks"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/replay/store"
)

// UsesCaptainHook tells a folder of captain-hook files from one of scripts for command hooks, which must not be
// imported.
func UsesCaptainHook(dir string) (uses bool) {
	if !pyhooks.HasHooks(dir) {
		return false
	}
	// What cannot be read is passed over.
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch path := filepath.Join(dir, name); {
		case err != nil || name == ".":
		case entry.IsDir() && !disk.Exists(filepath.Join(path, "__init__.py")):
			return fs.SkipDir
		case extension(name) == ".py" && mentions(path, "captain_hook"):
			uses = true
			return fs.SkipAll
		}
		return nil
	})
	return uses
}

// python adds a Python file or folder to the sources that loadPython will run, if the user named it or trusts the
// folder that it is in.
func (l *loader) python(path, folder string, h how) {
	l.serve(store.TrustedName(path))
	if !l.first(path) {
		return
	}
	l.set.Files = append(l.set.Files, path)
	if h == named || l.trusts(folder) {
		l.sources = append(l.sources, &source{path: path, python: true})
		return
	}
	why := fmt.Sprintf("Loading Python hooks runs them. Pass `--hooks %s`, "+
		"or say yes for good with `hooktui trust %s`.", shell.Quote(path), shell.Quote(folder))
	l.set.NotLoaded = append(l.set.NotLoaded, NotLoaded{Path: path, Why: why})
}

// builtinPacks stands for the packs of the release, where a source's path would.
const builtinPacks = "built-in packs"

// serve notes who runs a Python source. One that only Claude Code's settings lead to is not Codex's.
func (l *loader) serve(source string) {
	earlier, known := l.served[source]
	l.served[source] = l.via
	if known && earlier != l.via {
		l.served[source] = ""
	}
}

func (l *loader) trusts(folder string) bool {
	real := store.TrustedName(folder)
	if _, asked := l.answers[real]; !asked {
		l.answers[real] = l.Trusts != nil && l.Trusts(real)
	}
	return l.answers[real]
}

// loadPython runs all Python sources in one process, and puts each hook in the place of the source that holds it.
func (l *loader) loadPython() {
	sources := slices.DeleteFunc(slices.Clone(l.sources), func(s *source) bool { return !s.python })
	o := pyhooks.Options{Python: l.Python, Project: l.Project, Real: l.Real}
	if len(sources) == 0 && (l.Real == nil || !l.Real.Builtin) {
		return
	}
	if l.Later && pyhooks.Installed(o) {
		l.set.Pending = true
		return
	}
	var paths, prefixes []string
	for _, s := range sources {
		paths, prefixes = append(paths, s.path), append(prefixes, store.TrustedName(s.path)+string(filepath.Separator))
	}
	python, err := pyhooks.Load(paths, o)
	if err != nil {
		for _, path := range paths {
			l.set.NotLoaded = append(l.set.NotLoaded, NotLoaded{Path: path, Why: err.Error()})
		}
		return
	}
	l.set.python, l.set.Failures, l.set.Printed = python, python.Failures, python.Printed
	l.set.Files, l.set.Problems = append(l.set.Files, python.Files...), append(l.set.Problems, python.Problems...)
	l.set.Upstream = python.Upstream
	for _, h := range python.Hooks {
		h.Client = l.served[builtinPacks]
	}
	if len(sources) == 0 {
		l.add(builtinPacks, python.Hooks)
		return
	}
	at := 0 // it never goes back: the order of registration is the order of dispatch
	for _, h := range python.Hooks {
		file := store.TrustedName(h.Source.File) + string(filepath.Separator)
		holds := func(prefix string) bool { return strings.HasPrefix(file, prefix) }
		at += max(slices.IndexFunc(prefixes[at:], holds), 0)
		sources[at].hooks = append(sources[at].hooks, h)
		if _, packs := l.served[builtinPacks]; !packs || holds(prefixes[at]) {
			h.Client = l.served[store.TrustedName(sources[at].path)]
		}
	}
}

// noteRelease takes from a `capt-hook run` entry which release runs, and that the built-in packs do.
func (l *loader) noteRelease(d settings.Dispatcher) {
	if l.Real == nil || !d.Python {
		return
	}
	var plugin struct{ Name, Version string }
	path := filepath.Join(filepath.Dir(d.Source.File), "..", ".claude-plugin", "plugin.json")
	manifest, _ := disk.PeekText(path, maxBytes) // a file of settings has none
	if json.Unmarshal([]byte(manifest), &plugin) == nil && plugin.Name == "captain-hook" {
		l.Real.Plugin = plugin.Version
	}
	l.Real.Builtin, l.Real.Pinned = !l.Real.ForTests && !l.Real.OnFailure, cmp.Or(l.Real.Pinned, d.Pinned)
	if l.Real.Builtin {
		l.serve(builtinPacks)
	}
}
