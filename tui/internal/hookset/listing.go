package hookset

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/lint"
	"github.com/hooktui/hooktui/replay/report"
)

// Listing checks every hook, and counts each file that did not load as dead.
func (s *Set) Listing() report.Listing {
	l := report.Listing{NotLoaded: s.NotLoaded, Unrecorded: lint.Unrecorded(s.Hooks)}
	for _, h := range s.Hooks {
		l.Hooks = append(l.Hooks, report.Listed{Hook: h, Problems: lint.Check(h)})
	}
	for _, file := range s.Invalid {
		l.Problems = append(l.Problems, file.problems()...)
	}
	for _, f := range s.Failures {
		l.Problems = append(l.Problems, replay.Problem{
			Dead: true, Source: f.Source, Cause: f.String(), Fix: "Correct that line: the hooks declared after it are not loaded.",
		})
	}
	l.Problems = append(l.Problems, s.Problems...)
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

// ImportErrors are the Failures, as a test run reports them.
func (s *Set) ImportErrors() []report.ImportError {
	var all []report.ImportError
	for _, f := range s.Failures {
		all = append(all, report.ImportError{Pack: f.Pack, Module: f.Module, Reason: fmt.Sprintf("%s: %s", f.Type, f.Text), Source: f.Source})
	}
	return all
}
