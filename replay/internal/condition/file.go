package condition

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/pyregex"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

type globs []*py.Glob

func compileGlobs(patterns ...string) globs {
	all := make(globs, len(patterns))
	for i, pattern := range patterns {
		all[i] = py.CompileGlob(pattern)
	}
	return all
}

// match returns the first glob that matches one of the paths, or nil.
func (g globs) match(paths ...string) *py.Glob {
	for _, glob := range g {
		if slices.ContainsFunc(paths, glob.MatchPath) {
			return glob
		}
	}
	return nil
}

func (g globs) String() string {
	var patterns quoted
	for _, glob := range g {
		patterns = append(patterns, glob.String())
	}
	return patterns.String()
}

var testGlobs = sync.OnceValue(func() globs {
	return compileGlobs("**/test_*.py", "**/*_test.py", "**/conftest.py",
		"**/tests/**/*.py", "**/*_test.go", "**/*.test.*", "**/*.spec.*")
})

var pythonTestGlobs = sync.OnceValue(func() globs {
	return compileGlobs("**/test_*.py", "**/conftest.py", "**/tests/**/*.py")
})

// IsTest reports whether an event's file is a test file.
func IsTest(file string) bool { return testGlobs().match(file) != nil }

// IsPythonTest is the narrower rule that holds for the files of earlier calls.
func IsPythonTest(file string) bool { return pythonTestGlobs().match(file) != nil }

// inProject reports whether any spelling of the file lies in the project.
func inProject(s *engine.Scope, file string) bool {
	root := s.Event.Root()
	if !path.IsAbs(file) || !path.IsAbs(root) || within(file, root) {
		return true
	}
	return slices.ContainsFunc(s.Spellings(file), func(spelling string) bool { return within(spelling, root) })
}

// anySpelling tests each spelling of a file until one holds. If none does, the finding is that of the recorded one.
func anySpelling(s *engine.Scope, file string, test fileTest) (first engine.Finding, err error) {
	for i, spelling := range s.Spellings(file) {
		f, err := test(s, spelling)
		if f.Holds || err != nil {
			return f, err
		}
		if i == 0 {
			first = f
		}
	}
	return first, nil
}

type fileTest func(s *engine.Scope, file string) (engine.Finding, error)

func within(file, dir string) bool {
	return strings.HasPrefix(path.Clean(file)+"/", strings.TrimSuffix(path.Clean(dir), "/")+"/")
}

// onFile makes a check that fails for an event without a file and, unless project_only is off, for a file elsewhere.
func onFile(f node.Fields, test fileTest) check {
	projectOnly := f.Get("project_only").Bool(true)
	return func(s *engine.Scope) (engine.Finding, error) {
		file := s.File()
		if file == "" {
			return no("this event has no file")
		}
		if projectOnly && !inProject(s, file) {
			return no("`%s` is outside the project `%s`", file, s.Event.Root())
		}
		return anySpelling(s, file, test)
	}
}

func matchGlobs(s *engine.Scope, g globs, file string) (engine.Finding, error) {
	if glob := g.match(file); glob != nil {
		return yes("`%s` matches `%s`", glob, file)
	}
	if len(g) == 1 {
		return no("%s does not match `%s`", g, file)
	}
	return no("none of %s matches `%s`", g, file)
}

func filePath(args *node.Node) check {
	f := args.Args("*globs", "project_only")
	g := compileGlobs(f.Need("globs").Strings()...)
	return onFile(f, func(s *engine.Scope, file string) (engine.Finding, error) { return matchGlobs(s, g, file) })
}

func testFile(args *node.Node) check {
	return onFile(args.Args("project_only"), func(s *engine.Scope, file string) (engine.Finding, error) {
		if glob := testGlobs().match(file); glob != nil {
			return yes("`%s` is a test file (`%s`)", file, glob)
		}
		return no("`%s` is no test file", file)
	})
}

func content(args *node.Node) check {
	f := args.Args("regex", "project_only")
	re := f.Need("regex").Regex(pyregex.Multiline)
	return onFile(f, func(s *engine.Scope, _ string) (engine.Finding, error) {
		text, _ := s.NewText()
		if section := s.Call().Section; section != nil { // a patch tells its new lines from its lines of context
			text = section.Added
		}
		if text == "" {
			return no("this event has no new text")
		}
		return search(s, re, text, "the new text")
	})
}

// langOf reads the key of a language. Without one the result is fallback.
func langOf(n *node.Node, fallback astdiff.Lang) astdiff.Lang {
	if !n.Set() {
		return fallback
	}
	var known []string
	for _, l := range astdiff.Langs() {
		known = append(known, string(l))
		if !strings.EqualFold(n.Text, string(l)) &&
			(strings.EqualFold(n.Text, l.Name()) || astdiff.LangOf("a."+n.Text) == l) {
			n.Failf("unknown language %q; did you mean %q?", n.Text, l)
			return ""
		}
	}
	return astdiff.Lang(n.Choice("language", known...))
}

func pattern(args *node.Node) check {
	f := args.Args("pattern", "lang", "project_only")
	query, forced := astdiff.Pattern(f.Need("pattern").Str("")), langOf(f.Get("lang"), "")
	return onFile(f, func(s *engine.Scope, file string) (engine.Finding, error) {
		text, _ := s.NewText()
		lang := forced
		if lang == "" {
			lang = astdiff.LangOf(file)
		}
		switch {
		case text == "":
			return no("this event has no new text")
		case lang == "":
			return no("`%s` has no language that can be parsed", file)
		}
		type parsed struct {
			lang astdiff.Lang
			call *sessions.Call
		}
		edit := engine.Shared[*astdiff.Edit](s, parsed{lang, s.Call()})
		if *edit == nil {
			context := "" // a patch's lines of context help the parse, and are no new text
			if s.Call().Section != nil {
				context, _ = s.Call().OldText()
			}
			*edit = astdiff.NewEdit(context, text, lang)
		}
		found, err := (*edit).Compare(query)
		switch {
		case err != nil:
			return engine.Finding{}, err
		case len(found.Introduced) > 0:
			return yes("`%s` matches %s on line %d of the new text",
				query, brief(found.Introduced[0].Text), found.Introduced[0].Line)
		}
		return engine.Finding{Detail: lazy.Func(func() string { return (*edit).Miss(query) })}, nil
	})
}

func sourceEdits(args *node.Node) check {
	f := args.Args("lang", "include_tests", "paths", "project_only")
	lang := f.Get("lang").Str("py")
	language := compileGlobs(astdiff.Lang(lang).Globs()...)
	if len(language) == 0 {
		language = compileGlobs("*." + lang)
	}
	includeTests, paths := f.Get("include_tests").Bool(false), compileGlobs(f.Get("paths").Strings()...)
	tools := sessions.NewToolNames("Edit", "Write")
	onSource := onFile(f, func(s *engine.Scope, file string) (engine.Finding, error) {
		switch {
		case language.match(file) == nil:
			return matchGlobs(s, language, file)
		case !includeTests && testGlobs().match(file) != nil:
			return no("`%s` is a test file", file)
		case len(paths) > 0:
			return matchGlobs(s, paths, file)
		}
		return yes("`%s` is %s source", file, lang)
	})
	return func(s *engine.Scope) (engine.Finding, error) {
		if !tools.Match(s.Event.Tool) {
			return no("the tool is `%s`, not `Edit`, `Write`", s.Event.Tool)
		}
		return onSource(s)
	}
}

func scratchPath(args *node.Node) check {
	args.Args()
	return func(s *engine.Scope) (engine.Finding, error) {
		file := s.File()
		switch {
		case file == "":
			return no("this event has no file")
		case s.Host() == nil:
			return unknown("a transcript does not say which folders were temporary on that machine")
		}
		for _, dir := range s.Host().Scratch {
			if within(file, dir) {
				return yes("`%s` is under `%s`", file, dir)
			}
		}
		return no("`%s` is in no temporary folder", file)
	}
}
