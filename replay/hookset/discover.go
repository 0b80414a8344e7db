package hookset

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/pyhooks"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/replay/store"
)

// captainHookDir is where captain-hook looks for its folder of hooks, whichever client runs it.
const captainHookDir = ".claude"

// discover loads the hooks that the client would run in the project.
func (l *loader) discover() {
	l.own(l.Project)
	l.ownTests()
	for _, client := range settings.Clients(l.Clients...) {
		l.via = client.Name
		l.ownPython(filepath.Join(l.Project, client.Folder))
		all := client.Discover(l.settingsOptions(l.Project), l.ManagedDir)
		l.set.Problems = append(l.set.Problems, all.Problems...)
		for _, pack := range all.Packs {
			if pyhooks.HasHooks(pack) {
				l.python(pack, pack, found)
			}
		}
		for _, path := range all.Files {
			l.settings(nearby(path), found, all)
		}
	}
	l.via = ""
}

// GateFiles lists where a project may keep its gates: in any client's folder, from which they serve all clients.
func GateFiles(project string) (paths []string) {
	for _, client := range settings.Clients() {
		paths = append(paths, filepath.Join(project, client.Folder, gatesName))
	}
	return paths
}

// own loads a project's gate files.
func (l *loader) own(project string) {
	for _, gates := range GateFiles(project) {
		if dir := nearby(filepath.Dir(gates)); disk.Exists(dir) {
			l.set.Files = append(l.set.Files, dir)
		}
		// In `hooktui export … > .claude/hooktui.yaml`, the shell has made an empty file by now.
		info, err := os.Stat(gates)
		if unwritten := err == nil && info.Size() == 0 && l.Purpose == ToWriteTest; disk.Exists(gates) && !unwritten {
			l.gates(nearby(gates))
		}
	}
}

// ownPython loads the Python hooks in a client's folder of a project.
func (l *loader) ownPython(dir string) {
	if folder := nearby(filepath.Join(dir, hooksName)); UsesCaptainHook(folder) {
		l.python(folder, folder, found)
	}
}

// followDispatchers loads the hooks that `capt-hook run` and `hooktui run` entries stand for. It comes after the named
// paths, so that a folder which was also named needs no yes.
func (l *loader) followDispatchers() {
	for len(l.dispatchers) > 0 {
		d := l.dispatchers[0]
		l.dispatchers, l.via = l.dispatchers[1:], d.Client
		project := l.projectOf(d.Source.File)
		l.noteRelease(d)
		l.followed = append(l.followed, d)
		switch folder := nearby(filepath.Join(project, captainHookDir, hooksName)); {
		case len(d.Hooks) == 0 && !d.Python:
			l.own(project)
			l.ownPython(filepath.Join(project, settings.Clients(d.Client)[0].Folder))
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
	l.via = ""
}

// projectOf is the project whose .claude or the like holds a settings file, skill, agent or command. For any other
// file it is the current one.
func (l *loader) projectOf(file string) string {
	dir := disk.Absolute(filepath.Dir(file))
	for extension(file) == ".md" && !settings.IsClientFolder(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	isHome := func(home string) bool { return store.TrustedName(dir) == store.TrustedName(home) }
	if settings.IsClientFolder(dir) && !slices.ContainsFunc(slices.Collect(maps.Values(l.Homes)), isHome) {
		return filepath.Dir(dir)
	}
	return l.Project
}

// nearby shortens a path that lies under the working directory.
func nearby(path string) string {
	here, _ := os.Getwd() // without one, the path stays
	if relative, ok := disk.Below(here, path); ok && relative != Examples {
		return relative
	}
	return path
}
