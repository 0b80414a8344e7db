package hookset

import (
	"errors"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/replay/lint"
	"github.com/hooktui/hooktui/sessions"
)

// Listing is a set's hooks and what is wrong with them: the data of `hooktui hooks`.
type Listing struct {
	Hooks []Listed
	// Problems are those of files and entries that became no hook.
	Problems  []replay.Problem
	NotLoaded []NotLoaded
	// Unrecorded are the events that the hooks listen to and that transcripts never or seldom show, such as
	// Notification. Nothing is wrong with such a hook, but a replay has little to say about it.
	Unrecorded []string
	// Notes are sentences about all the hooks of one kind.
	Notes []string
}

// Listed is a hook with all its problems.
type Listed struct {
	Hook     *replay.Hook
	Problems []replay.Problem
}

// Listing checks every hook of a project under that value of [replay.Options.Upstream], and counts each file that did
// not load as dead.
func (s *Set) Listing(projectDir, upstream string) Listing {
	l := Listing{NotLoaded: s.NotLoaded, Unrecorded: unrecorded(s.Hooks), Notes: slices.Clone(s.uninstalled)}
	if replay.Release(s.Hooks, upstream) != "" {
		l.Notes = append(l.Notes,
			"captain-hook lets a call go ahead and tells nobody when a hook raises or its model gives no verdict.")
	}
	if s.Upstream.Note != "" {
		l.Notes = append(l.Notes, s.Upstream.Note)
	}
	for _, h := range s.Hooks {
		l.Hooks = append(l.Hooks, Listed{h, lint.CheckFor(h, upstream, s.client)})
	}
	for _, file := range s.Invalid {
		l.Problems = append(l.Problems, file.problems()...)
	}
	for _, f := range s.Failures {
		l.Problems = append(l.Problems, replay.Problem{
			Dead: true, Source: f.Source, Cause: f.String(),
			Fix: "Correct that line: the hooks declared after it are not loaded.",
		})
	}
	l.Problems = append(l.Problems, s.Problems...)
	if project, err := replay.OpenProject(projectDir); err == nil && replay.Release(s.Hooks, upstream) != "" {
		l.Problems = append(l.Problems, lint.IgnoreFile(project)...)
	}
	return l
}

// problems has one entry for each of the file's mistakes.
func (file Invalid) problems() (problems []replay.Problem) {
	errs := []error{file.Err}
	if joined, ok := file.Err.(interface{ Unwrap() []error }); ok {
		errs = joined.Unwrap()
	}
	for _, err := range errs {
		p := replay.Problem{
			Dead: true, Source: replay.Source{File: file.Path},
			Cause: err.Error(), Fix: "Correct the file: none of its hooks is loaded.",
		}
		if mistake, ok := errors.AsType[node.Mistake](err); ok {
			p.Source.Line, p.Cause = mistake.Line, strings.TrimSpace(mistake.Err.Error())
		}
		problems = append(problems, p)
	}
	return problems
}

func unrecorded(hooks []*replay.Hook) []string {
	scarce := []string{
		sessions.Notification, sessions.PermissionRequest, sessions.SessionEnd, sessions.PreSkillShellCommand,
	}
	var names []string
	for _, h := range hooks {
		if slices.ContainsFunc(h.Problems, func(p replay.Problem) bool { return p.Dead }) {
			continue // its event may be no event at all
		}
		for _, name := range h.Events {
			if slices.Contains(scarce, name) || !slices.Contains(sessions.AllEventNames(), name) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Tally counts the dead and the doubtful: each hook once, and each problem that belongs to no hook.
func (l Listing) Tally() (dead, doubtful int) {
	count := map[string]int{}
	for _, h := range l.Hooks {
		count[Health(h.Problems...)]++
	}
	for _, p := range l.Problems {
		count[Health(p)]++
	}
	return count["dead"], count["doubtful"]
}

// Health is the worst of the problems in a word: "dead", "doubtful", or "ok" if there are none.
func Health(problems ...replay.Problem) string {
	switch {
	case slices.ContainsFunc(problems, func(p replay.Problem) bool { return p.Dead }):
		return "dead"
	case len(problems) > 0:
		return "doubtful"
	}
	return "ok"
}
