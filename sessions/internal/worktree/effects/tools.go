package effects

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

// Development tools, by what they do to a repository.
const (
	// These only start the program that follows, some after "run" or "exec".
	launchers = "npx bunx uvx pnpx"
	managers  = "uv poetry pipenv pdm hatch rye bundle pnpm npm yarn bun"

	formatters = "black isort rustfmt stylua swiftformat csharpier pre-commit lint-staged"
	// These format only with -w or -i.
	printers   = "gofmt gofumpt goimports golines shfmt prettier clang-format yapf autopep8"
	formatting = "fmt format fix prettier prettify autofix"

	checkers = `pytest py.test unittest compileall py_compile mypy pyright ty flake8 pylint ruff jest vitest
		mocha tsc eslint biome oxlint stylelint rspec rubocop phpunit shellcheck golangci-lint staticcheck gcc g++
		clang cc javac rustc`
	builders = `go cargo npm pnpm yarn bun deno make just task mise mix mvn mvnw gradle gradlew dotnet swift zig
		bazel rake next vite turbo nx playwright flutter dart cmake docker terraform pip pip3`
	checking = `test tests build check vet lint clippy typecheck type-check tsc compile credo dialyzer list doc
		version env bench analyze validate ps logs show view outdated audit`

	// These run what the project defines, and its "lint" or "build" may well rewrite sources.
	scriptRunners = "npm pnpm yarn bun make just task mise rake turbo nx"
	readingTasks  = "test tests typecheck type-check tsc list version view outdated audit"

	// Words in a flag or a variable's name, as in --fix-only or UPDATE_SNAPSHOTS=1.
	fixing   = "fix autofix write apply inplace place autocorrect correct"
	updating = "update updatesnapshot overwrite bless accept regen regenerate record golden"
)

// reach is the extensions of the files that a formatter rewrites. Any other may rewrite them all.
func reach(name string) string {
	switch {
	case oneOf(name, "go gofmt gofumpt goimports golines golangci-lint"):
		return ".go"
	case oneOf(name, "black isort ruff yapf autopep8"):
		return ".py .pyi .ipynb"
	case oneOf(name, "cargo rustfmt"):
		return ".rs"
	case name == "mix":
		return ".ex .exs .heex"
	}
	return ""
}

// manifest is the file that a package manager's verb rewrites.
func manifest(name, verb string, more bool) string {
	switch {
	case name == "go" && oneOf(verb, "get mod"):
		return "go.mod"
	case !more || !oneOf(verb, "add install i remove uninstall rm"):
	case oneOf(name, "npm pnpm yarn bun"):
		return "package.json"
	case name == "cargo" && verb != "install":
		return "Cargo.toml"
	case oneOf(name, "uv poetry pdm rye"):
		return "pyproject.toml"
	}
	return ""
}

// launched takes off npx, uv run, python -m and the like.
func launched(args []word) []word {
	for len(args) > 1 {
		name, next := path.Base(args[0].text), args[1].text
		switch {
		case len(args) > 2 && (strings.HasPrefix(name, "python") && next == "-m" ||
			oneOf(name, managers) && (oneOf(next, "exec dlx") || next == "run" && !oneOf(name, builders))):
			args = args[2:]
		case oneOf(name, launchers), oneOf(name, "pnpm yarn") && oneOf(next, checkers+" "+printers):
			args = args[1:]
		default:
			return args
		}
		for len(args) > 1 && strings.HasPrefix(args[0].text, "-") {
			args = args[1:]
		}
	}
	return args
}

// program follows a program that is no plain file tool: a formatter, a build, or one of unknown effect.
func (c call) program() {
	args := launched(c.args)
	name, o := path.Base(args[0].text), parseOptions(args[1:], "")
	// The verb of a tool, or the name of the script that it runs: "lint" and "fix" in npm run lint:fix.
	task, rest := "", o.operands
	if oneOf(name, builders+" "+managers+" ruff biome golangci-lint pre-commit") {
		if len(rest) > 1 && rest[0].text == "run" && name != "go" && name != "cargo" {
			rest = rest[1:]
		}
		if len(rest) > 0 {
			task, rest = rest[0].text, rest[1:]
		}
	}
	does := func(list string) bool { return hasPart(task, list) }
	formats := oneOf(name, formatters) || does(formatting) || asksTo(fixing, c.args) ||
		oneOf(name, printers) && o.has("-w -i") || name == "rubocop" && o.has("-a -A")
	looks := o.has("--check --check-formatted --check-only --diff --dry-run --verify-no-changes") ||
		task != "check" && does("check")
	checks := formats || oneOf(name, checkers+" "+printers) || does(checking)
	if oneOf(name, scriptRunners) || name == "deno" && task == "task" {
		checks = formats && looks || does(readingTasks) && !does(updating) && (len(rest) == 0 || oneOf(name, managers))
	}
	checks = checks || oneOf(task, "install ci") && (oneOf(name, managers) || !oneOf(name, scriptRunners))
	switch file := manifest(name, task, len(rest) > 0); {
	case o.has("--help --version"), oneOf(name, ". source") && len(rest) > 0 &&
		strings.HasSuffix(rest[0].text, "activate"):
	case formats && !looks && !oneOf(name, "docker pip pip3"):
		const plain = "--write --fix --fix-only --apply --in-place --unsafe-fixes --quiet -w -i -l -s -q -a -A"
		c.format(name, rest, o.only(plain) && (task == "" || oneOf(name, "ruff biome mix")))
	case file != "":
		c.change([]word{{text: file}})
		c.log.Build(c.what())
	case checks && !asksTo(updating, c.args) && !slices.Contains(c.args, word{text: "-u"}) && !c.setsUpdate():
		c.log.Build(c.what())
	default:
		c.inlineScript(name, o)
		c.log.Run(c.what())
	}
}

// asksTo reports whether a flag has one of the listed words, even behind "--", as in npm run lint -- --fix.
func asksTo(list string, args []word) bool {
	return slices.ContainsFunc(args, func(w word) bool {
		flag, value, _ := strings.Cut(strings.ToLower(w.text), "=")
		denied := value == "false" || strings.HasPrefix(flag, "--no-") || strings.HasSuffix(flag, "dry-run")
		return strings.HasPrefix(flag, "-") && !denied && hasPart(flag, list)
	})
}

// setsUpdate reports whether the command starts with a variable such as UPDATE_SNAPSHOTS=1.
func (c call) setsUpdate() bool {
	for field := range strings.FieldsSeq(strings.TrimPrefix(c.text, "env ")) {
		name, _, assigns := strings.Cut(field, "=")
		if !assigns || hasPart(strings.ToLower(name), updating) {
			return assigns
		}
	}
	return false
}

// hasPart reports whether a name such as "lint:fix" has one of the listed words.
func hasPart(name, list string) bool {
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(":-_.", r) })
	return slices.ContainsFunc(parts, func(part string) bool { return oneOf(part, list) })
}

// format records a formatter's run. Unless it is plain that its operands are its targets, it reaches the whole tree.
func (c call) format(name string, targets []word, plain bool) {
	if _, ok := c.paths(targets); !ok || !plain || len(targets) == 0 {
		if c.dir != "" && !c.log.Governs(c.dir) && len(targets) == 0 {
			return
		}
		targets = []word{{text: c.log.Root()}}
	}
	var p worktree.Paths
	for _, w := range targets {
		w.text = strings.TrimSuffix(w.text, "/...")
		if dir, _ := c.locate(w); reach(name) != "" && !w.glob && !w.vague && !oneOf(path.Ext(dir), reach(name)) {
			for ext := range strings.FieldsSeq(reach(name)) {
				p.Include = append(p.Include, worktree.Pathspec(dir+"/*"+ext))
			}
			continue
		}
		// Formatters expand quoted globs themselves.
		w.vague, w.braced = w.vague || strings.ContainsAny(w.text, "*?"), true
		w.text = strings.ReplaceAll(w.text, "**/", "*")
		more, _ := c.paths(w.alternatives())
		p.Include = append(p.Include, more.Include...)
	}
	c.log.Change(p, c.what())
}

var (
	writing = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)write|["'][wa]b?["']|unlink|rename|remove`)
	})
	quotedName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`["']([\w./@-]+\.\w+)\\?["']`) })
)

// inlineScript puts in doubt the session's files that a one-off script names, if it has a word for writing.
func (c call) inlineScript(name string, o options) {
	interpreter := strings.HasPrefix(name, "python") || oneOf(name, "node ruby perl php bun deno")
	if !interpreter || !o.has("-c -e") && !strings.Contains(c.text, "<<") || !writing().MatchString(c.text) {
		return
	}
	for _, m := range quotedName().FindAllStringSubmatch(c.text, -1) {
		w := word{text: m[1]}
		if file, _ := c.locate(w); c.log.Knows(file) || strings.Contains(m[1], "/") {
			c.change([]word{w})
		}
	}
}
