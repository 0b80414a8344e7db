// Package model answers what the Python side asks about calls, transcripts, tasks, paths, command lines and syntax.
// Every rule of parsing and matching stays in Go, and Python holds the answers.
package model

import (
	"encoding/json"
	"slices"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay/internal/condition"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// Answers maps each question to what answers it. The scope is nil while files load.
func Answers() map[string]func(s *engine.Scope, args json.RawMessage) (any, error) {
	return map[string]func(*engine.Scope, json.RawMessage) (any, error){
		"call.parse":        anytime(parseCall),
		"call.named":        anytime(named),
		"paths.match":       anytime(matchPaths),
		"paths.is_test":     anytime(isTest),
		"shell.parse":       anytime(parseShell),
		"shell.name":        anytime(executableName),
		"syntax.tables":     anytime(syntaxTables),
		"syntax.key":        anytime(langKey),
		"syntax.lang":       anytime(langOf),
		"syntax.tree":       anytime(syntaxTree),
		"syntax.find":       anytime(syntaxFind),
		"syntax.matches":    anytime(editMatches),
		"syntax.introduced": anytime(editIntroduced),
		"transcript.cuts":   atEvent(cuts),
		"transcript.index":  onFile(indexOf),
		"transcript.calls":  onFile(callsAt),
		"transcript.lines":  onFile(linesAt),
		"transcript.result": onFile(resultText),
		"transcript.find":   onFile(findToken),
		"tasks":             atEvent(tasks),
	}
}

type answer = func(*engine.Scope, json.RawMessage) (any, error)

// object is a JSON object for Python.
type object = map[string]any

func anytime[A any](f func(*engine.Scope, A) (any, error)) answer {
	return func(s *engine.Scope, raw json.RawMessage) (any, error) {
		var args A
		if len(raw) > 0 {
			if err := json.Unmarshal(raw, &args); err != nil {
				return nil, err
			}
		}
		return f(s, args)
	}
}

func atEvent[A any](f func(*engine.Scope, A) (any, error)) answer {
	return anytime(func(s *engine.Scope, args A) (any, error) {
		if s == nil {
			return nil, missing("there is no session to read while hook files load")
		}
		return f(s, args)
	})
}

func missing(why string) error {
	return &contexts.UnknownError{Reason: contexts.MissingInput, Why: why}
}

// each maps a slice to one that is never null in JSON.
func each[T, U any](items []T, f func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

// orNone is nil for the zero value.
func orNone[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

func named(_ *engine.Scope, a struct{ Spec, Name string }) (any, error) {
	return sessions.NewToolNames(a.Spec).Match(a.Name), nil
}

// matchPaths says of each path whether it matches one of the globs, or lies under one of the prefixes.
func matchPaths(_ *engine.Scope, a struct{ Paths, Globs, Prefixes []string }) (any, error) {
	globs := each(a.Globs, py.CompileGlob)
	return each(a.Paths, func(path string) bool {
		return slices.ContainsFunc(globs, func(g *py.Glob) bool { return g.MatchPath(path) }) ||
			slices.ContainsFunc(a.Prefixes, func(prefix string) bool { return py.Under(path, prefix) })
	}), nil
}

func isTest(_ *engine.Scope, a struct {
	Path    string
	Earlier bool // it is the path of a call in the transcript
}) (any, error) {
	if a.Earlier {
		return condition.IsPythonTest(a.Path), nil
	}
	return condition.IsTest(a.Path), nil
}
