package engine

import (
	"errors"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/sessions"
)

// fileChecks runs the checks that ask about the event's file. At a patch they are run for each file in turn, so that
// all of a hook's conditions hold for the same one. The hook goes on with the files that pass.
func fileChecks(s *Scope) error {
	if s.Event.Kind() != sessions.KindPatch {
		return checkFile(s)
	}
	patch, start, earlier := s.Subject, len(s.steps), s.unknown
	var passed []*contexts.Subject
	var best fileTrial
	for i, file := range patch.Files() {
		s.Subject, s.steps, s.unknown = file, s.steps[:start], earlier
		trial := fileTrial{err: checkFile(s), file: file}
		trial.steps, trial.unknown = slices.Clone(s.steps[start:]), s.unknown
		if _, skipped := errors.AsType[skip](trial.err); trial.err != nil && !skipped {
			return trial.err
		}
		if trial.err == nil {
			passed = append(passed, file)
		}
		if i == 0 || trial.beats(best) {
			best = trial
		}
	}
	s.steps, s.unknown = append(s.steps[:start], best.steps...), best.unknown
	if len(passed) == 0 {
		if n := len(patch.Files()); n > 1 {
			last := &s.steps[len(s.steps)-1]
			last.detail = last.detail.Appendf(" (none of the patch's %d files passes; `%s` came furthest)",
				n, best.file.Event.Label())
		}
		return best.err
	}
	s.Subject = patch.Only(passed)
	if n := len(patch.Files()); n > 1 {
		s.NoteOn("files", "", lazy.Sprintf("%d of the patch's %d: %s", len(passed), n, labels(passed)))
	}
	return nil
}

func checkFile(s *Scope) error {
	if err := gitignored(s); err != nil {
		return err
	}
	return conditions(s)
}

// A fileTrial is how one file of a patch fared.
type fileTrial struct {
	file    *contexts.Subject
	steps   []pendingStep
	unknown *contexts.UnknownError
	err     error
}

// beats picks the file whose steps stand in the trace: one that surely passed, one that may have, or else the one that
// came furthest.
func (t fileTrial) beats(other fileTrial) bool {
	if t.err == nil {
		return other.err != nil || t.unknown == nil && other.unknown != nil
	}
	return other.err != nil && len(t.steps) > len(other.steps)
}

func labels(files []*contexts.Subject) string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = "`" + file.Event.Label() + "`"
	}
	return strings.Join(names, ", ")
}
