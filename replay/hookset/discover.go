package hookset

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/pyhooks"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/replay/store"
)

// discover loads the hooks that the client would run in the project.
func (l *loader) discover() {
	l.own(l.Project)
	l.ownTests()
	l.client = settings.Discover(l.Project, l.ConfigDir, l.ManagedDir)
	l.set.Problems = append(l.set.Problems, l.client.Problems...)
	for _, pack := range l.client.Packs {
		if pyhooks.HasHooks(pack) {
			l.python(pack, pack, found)
		}
	}
	for _, path := range l.client.Files {
		l.settings(nearby(path), found)
	}
}

// own loads a project's gate file and its folder of Python hooks.
func (l *loader) own(project string) {
	dir := nearby(filepath.Join(project, claudeDir))
	if disk.Exists(dir) {
		l.set.Files = append(l.set.Files, dir)
	}
	if gates := filepath.Join(dir, gatesName); disk.Exists(gates) {
		l.gates(gates)
	}
	if folder := filepath.Join(dir, hooksName); UsesCaptainHook(folder) {
		l.python(folder, folder, found)
	}
}

// followDispatchers loads the hooks that `capt-hook run` and `hooktui run` entries stand for. It comes after the named
// paths, so that a folder which was also named needs no yes.
func (l *loader) followDispatchers() {
	for len(l.dispatchers) > 0 {
		d := l.dispatchers[0]
		l.dispatchers = l.dispatchers[1:]
		project := l.projectOf(d.Source.File)
		switch folder := nearby(filepath.Join(project, claudeDir, hooksName)); {
		case len(d.Hooks) == 0 && !d.Python:
			l.own(project)
		case len(d.Hooks) == 0 && pyhooks.HasHooks(folder):
			l.python(folder, folder, found)
		}
		for _, path := range d.Hooks {
			if d.Python && pyhooks.HasHooks(path) {
				l.python(nearby(path), path, found)
			} else if err := l.path(nearby(path), found); err != nil {
				l.set.Problems = append(l.set.Problems, replay.Problem{
					Dead: true, Source: d.Source, Cause: fmt.Sprintf("The dispatcher has no hooks to run: %v.", err),
					Fix: "Correct its --hooks path.",
				})
			}
		}
	}
}

// projectOf is the project whose .claude folder holds a settings file, skill, agent or command. For any other file it
// is the current one.
func (l *loader) projectOf(file string) string {
	dir, _ := filepath.Abs(filepath.Dir(file)) // the file was read, so there is a working directory
	for settings.IsMarkdown(file) && filepath.Base(dir) != claudeDir && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	if filepath.Base(dir) == claudeDir && store.TrustedName(dir) != store.TrustedName(l.ConfigDir) {
		return filepath.Dir(dir)
	}
	return l.Project
}

// nearby shortens a path that lies under the working directory.
func nearby(path string) string {
	here, _ := os.Getwd() // without one, Rel fails
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) && relative != Examples {
		return relative
	}
	return path
}
