package hookset

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/protocol/clients"
	"github.com/hooktui/hooktui/replay/settings"
)

// uninstalled says which of the project's gate files no `hooktui run` entry runs, for each client whose folder the
// project has. Where files were named, the settings were not all read, and it says nothing.
func (l *loader) uninstalled() (notes []string) {
	if len(l.Paths) > 0 {
		return nil
	}
	for _, s := range l.sources {
		if !slices.ContainsFunc(GateFiles(l.Project), func(own string) bool { return nearby(own) == s.path }) {
			continue
		}
		for _, client := range settings.Clients(l.Clients...) {
			events := l.unserved(s, client.Name)
			if len(events) > 0 && disk.Exists(filepath.Join(l.Project, client.Folder)) {
				notes = append(notes, fmt.Sprintf("No settings file of %s runs %s at %s. "+
					"`hooktui run --print-settings --client %s` prints the entries to add.",
					client.Title, s.path, strings.Join(events, ", "), client.Name))
			}
		}
	}
	return notes
}

// unserved lists the client's events that a gate file listens to, and at which no entry runs it.
func (l *loader) unserved(s *source, client string) (events []string) {
	file := disk.Resolve(disk.Absolute(s.path))
	holds := func(path string) bool {
		path = disk.Resolve(disk.Absolute(path))
		return path == file || path == filepath.Dir(file)
	}
	for _, event := range clients.Named(client).Events() {
		runs := func(d settings.Dispatcher) bool {
			return !d.Python && d.Client == client && d.Event == event &&
				(len(d.Hooks) == 0 || slices.ContainsFunc(d.Hooks, holds))
		}
		listens := func(h *replay.Hook) bool { return h.Listens(event) }
		if slices.ContainsFunc(s.hooks, listens) && !slices.ContainsFunc(l.followed, runs) {
			events = append(events, event)
		}
	}
	return events
}
