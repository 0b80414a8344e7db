package hookset

import (
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/hooklist"
	"github.com/hooktui/hooktui/replay/lint"
)

// Listing checks every hook of a project under that value of [replay.Options.Upstream], and counts each file that did
// not load as dead.
func (s *Set) Listing(projectDir, upstream string) hooklist.Listing {
	l := hooklist.Of(s.Hooks, upstream)
	l.NotLoaded = s.NotLoaded
	for _, file := range s.Invalid {
		l.Problems = append(l.Problems, file.problems()...)
	}
	for _, f := range s.Failures {
		l.Problems = append(l.Problems, replay.Problem{
			Dead: true, Source: f.Source, Cause: f.String(), Fix: "Correct that line: the hooks declared after it are not loaded.",
		})
	}
	l.Problems = append(l.Problems, s.Problems...)
	if project, err := replay.OpenProject(projectDir); err == nil && replay.Release(s.Hooks, upstream) != "" {
		l.Problems = append(l.Problems, lint.IgnoreFile(project)...)
	}
	return l
}

// problems has one entry for each of the file's mistakes, which its loader words as file:line: text.
func (file Invalid) problems() []replay.Problem {
	errs := []error{file.Err}
	if joined, ok := file.Err.(interface{ Unwrap() []error }); ok {
		errs = joined.Unwrap()
	}
	var problems []replay.Problem
	for _, err := range errs {
		p := replay.Problem{Dead: true, Source: replay.Source{File: file.Path}, Fix: "Correct the file: none of its hooks is loaded."}
		p.Cause = strings.TrimSpace(strings.TrimPrefix(err.Error(), file.Path+":"))
		if number, text, ok := strings.Cut(p.Cause, ": "); ok {
			if line, err := strconv.Atoi(number); err == nil {
				p.Source.Line, p.Cause = line, text
			}
		}
		problems = append(problems, p)
	}
	return problems
}
