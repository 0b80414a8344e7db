package hookset

import (
	"path/filepath"
	"slices"

	"github.com/hooktui/hooktui/replay"
)

// Expected lists where hooks would be found if they were there, so that a file which is made later is noticed.
func Expected(o Options) []string {
	if len(o.Paths) > 0 {
		return nil
	}
	dir := filepath.Join(o.Project, claudeDir)
	paths := []string{dir, filepath.Join(dir, hooksName)}
	if o.ConfigDir != "" {
		paths = append(paths, filepath.Join(o.ConfigDir, "settings.json"))
	}
	return paths
}

// Broken lists the mistakes in files that had none in an earlier load. Such a set lacks hooks that the earlier one has.
func (s *Set) Broken(earlier *Set) []replay.Problem {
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
