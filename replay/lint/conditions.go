package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/condition"
	"github.com/hooktui/hooktui/replay/internal/protocol/clients"
)

// conditions reports each flawed condition. One that never holds is fatal only where the hook depends on it: not in
// skip_if, and not beside a sound alternative.
func (c *checker) conditions() {
	for _, g := range c.guards() {
		var flaws []flaw
		never := map[*condition.Builtin]bool{}
		walk(g.Condition, func(b *condition.Builtin) {
			for _, f := range c.flawsOf(b) {
				f.cause = fmt.Sprintf("In %s, %s", b, f.cause)
				flaws, never[b] = append(flaws, f), f.total
			}
		})
		flawed := premise(func(b *condition.Builtin) replay.Truth { return possibly(!never[b]) })
		stopped := flawed.answer(g.Condition) == g.stops
		for _, f := range flaws {
			c.report(stopped && f.total, f.cause, f.fix)
		}
	}
}

func walk(c replay.Condition, visit func(*condition.Builtin)) {
	if b, ok := c.(*condition.Builtin); ok {
		visit(b)
		for _, part := range b.Parts {
			walk(part, visit)
		}
	}
}

func (c *checker) flawsOf(b *condition.Builtin) []flaw {
	switch b.Name {
	case "tool", "used_tool":
		return alternatives(strings.Split(strings.Join(variadic(b, "names"), "|"), "|"), toolFlaw)
	case "file_path", "touched_file", "read_file":
		return alternatives(variadic(b, "globs"), globFlaw)
	case "source_edits":
		return alternatives(argument(b, "paths", 2).Strings(), globFlaw)
	case "runs":
		return argvFlaws(variadic(b, "argv"), "Use Command for a regex.")
	case "ran_command":
		return argvFlaws(variadic(b, "argv"), "Pass a regex as Regex(…) in Python, or as regex: in a gate file.")
	case "pattern":
		lang := astdiff.Lang(strings.ToLower(argument(b, "lang", 1).Str("")))
		return c.queryFlaws(astdiff.Pattern(argument(b, "pattern", 0).Str("")), lang)
	}
	return nil
}

// alternatives checks values of which one must match. A value that never does is harmless beside one that matches
// what it meant, and check says so by returning nil.
func alternatives(values []string, check func(value string, all []string) *flaw) []flaw {
	var flaws []flaw
	for _, value := range values {
		if f := check(value, values); f != nil {
			flaws = append(flaws, *f)
		}
	}
	for i := range flaws {
		flaws[i].total = len(flaws) == len(values)
	}
	return flaws
}

func toolFlaw(name string, all []string) *flaw {
	if strings.ContainsAny(name, ` ,*()[]^$\`) {
		return &flaw{
			cause: fmt.Sprintf("`%s` is compared as it stands, and no tool has that name.", name),
			fix:   "Give each tool's exact name, and test its input with Command, FilePath or ToolInput.",
		}
	}
	for _, tool := range clients.Tools() {
		if strings.EqualFold(name, tool) && !slices.Contains(all, tool) {
			return &flaw{
				cause: fmt.Sprintf("`%s` is not the tool `%s`: letter case counts.", name, tool),
				fix:   fmt.Sprintf("Write `%s`.", tool),
			}
		}
	}
	return nil
}

func globFlaw(glob string, all []string) *flaw {
	if _, rest, ok := strings.Cut(glob, "{"); ok && strings.Contains(rest, ",") && strings.Contains(rest, "}") {
		return &flaw{
			cause: fmt.Sprintf("the braces of `%s` are plain characters.", glob),
			fix:   "Give a glob for each alternative.",
		}
	}
	if strings.HasSuffix(glob, "/") {
		return &flaw{
			cause: fmt.Sprintf("`%s` matches no file, since it ends in a slash.", glob),
			fix:   fmt.Sprintf("Write `%s*`.", anchored(glob)),
		}
	}
	if anchored(glob) == glob {
		return nil
	}
	if slices.ContainsFunc(all, func(other string) bool { return py.CompileGlob(other).Match("/project/" + glob) }) {
		return nil
	}
	return &flaw{
		cause: fmt.Sprintf("`%s` matches no absolute path, and the client sends only those.", glob),
		fix:   fmt.Sprintf("Write `%s`.", anchored(glob)),
	}
}

// anchored rewrites a relative glob so that an absolute path can match it: src/*.py becomes */src/*.py.
func anchored(glob string) string {
	if !strings.Contains(glob, "/") || strings.ContainsAny(glob[:1], "/*?[") {
		return glob
	}
	return "*/" + strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "~/")
}

// argvFlaws finds a regex or a whole command line in place of a program's name, as in Runs("git push"). Later words are
// not checked, since an argument may hold anything.
func argvFlaws(argv []string, regexFix string) []flaw {
	if len(argv) == 0 {
		return nil
	}
	program := argv[0]
	words := strings.Fields(program)
	switch {
	case strings.ContainsAny(program, `\|^*?(`) || strings.Contains(program, ".+") || strings.HasSuffix(program, "$"):
		return []flaw{{true, fmt.Sprintf("`%s` is a program's literal name, not a regex.", program), regexFix}}
	case len(words) > 1 && !strings.HasPrefix(program, "/"):
		return []flaw{{true, fmt.Sprintf("`%s` is one word, the program's name.", program),
			fmt.Sprintf("Give each word by itself: `%s`.", strings.Join(append(words, argv[1:]...), "`, `"))}}
	}
	return nil
}
