package hookset

import (
	"path/filepath"
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
)

// Expected lists where hooks would be found if they were there, so that a file which is made later is noticed.
func Expected(o Options) []string {
	if len(o.Paths) > 0 {
		return nil
	}
	var paths []string
	for _, client := range settings.Clients(o.Clients...) {
		dir := filepath.Join(o.Project, client.Folder)
		paths = append(paths, dir, filepath.Join(dir, hooksName))
		if home := o.Homes[client.Name]; home != "" {
			paths = append(paths, filepath.Join(home, client.File))
		}
	}
	return paths
}

// Broken lists the mistakes in files that had none in an earlier load. Such a set lacks hooks that the earlier one has.
func (s *Set) Broken(earlier *Set) []replay.Problem {
	if earlier.Pending {
		return nil // it had no Python hooks to lose
	}
	known := earlier.faults()
	broken := slices.DeleteFunc(s.faults(), func(p replay.Problem) bool {
		return slices.ContainsFunc(known, func(old replay.Problem) bool { return old.Source.File == p.Source.File })
	})
	for _, skipped := range s.NotLoaded {
		wasLoaded := earlier.python != nil && slices.Contains(earlier.Files, skipped.Path)
		for _, old := range earlier.NotLoaded {
			wasLoaded = wasLoaded && old.Path != skipped.Path
		}
		if wasLoaded {
			broken = append(broken, replay.Problem{
				Dead: true, Source: replay.Source{File: skipped.Path}, Cause: skipped.Why,
			})
		}
	}
	return broken
}

func (s *Set) faults() (problems []replay.Problem) {
	for _, file := range s.Invalid {
		problems = append(problems, file.problems()...)
	}
	for _, f := range s.Failures {
		problems = append(problems, replay.Problem{Dead: true, Source: f.Source, Cause: f.Type + ": " + f.Text})
	}
	return problems
}
