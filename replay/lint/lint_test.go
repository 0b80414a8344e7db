package lint

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/internal/engine"
)

func declared(t *testing.T, keys string) *replay.Hook {
	t.Helper()
	hooks, err := gatefile.Parse("gates.yaml", "{version: 1, hooks: [{"+keys+"}]}")
	if err != nil {
		t.Fatal(err)
	}
	return hooks[0]
}

func TestCheck(t *testing.T) {
	const (
		nudge = "kind: nudge, message: m, "
		post  = "kind: llm_nudge, prompt: p, message: m, "
		pre   = post + "events: PreToolUse, "
		calls = `contexts: [introduced: {pattern: "print($$$)"}]`
	)
	for _, c := range []struct{ keys, level, says string }{
		{post + calls, "doubtful", "Write is never seen at PostToolUse"},
		{post + calls + ", only_if: [tool: Write]", "dead", "Listen to PreToolUse"},
		{post + calls + ", only_if: [tool: Edit|Write], skip_if: [tool: Edit]", "dead", "Write"},
		{post + calls + ", only_if: [or: [tool: Write, tool: Bash]]", "dead", "Write"},
		{post + calls + ", only_if: [tool: Edit]", "", ""},
		{post + calls + ", only_if: [not: [tool: Write]]", "", ""},
		{post + calls + ", events: [PreToolUse, PostToolUse]", "", ""},
		{post + calls + ", events: Stop", "dead", "Stop has no tool call"},
		{pre + calls + ", only_if: [command: git]", "dead", "admit none"},
		{post + "contexts: [before_edit: {required: true}], only_if: [tool: Write]", "dead", "<before_edit>"},
		{post + "contexts: [before_edit]", "", ""},
		{post + "contexts: [after_edit], events: Stop", "doubtful", "no tool call"},

		{pre + `contexts: [introduced: {pattern: "fmt.Println($$$)"}], only_if: [file_path: "*.go"]`, "doubtful",
			"End the pattern with a newline"},
		{pre + `contexts: [introduced: {pattern: "fmt.Println($$$)"}], tests: [{input: {file: a.go, content: x}, expect: allow}]`, "doubtful", "in Go"},
		{pre + `contexts: [introduced: {pattern: "fmt.Println($$$)"}]`, "", ""},
		{pre + `contexts: [introduced: {pattern: "print($a)"}]`, "doubtful", "Write `$A`"},
		{pre + `contexts: [introduced: {pattern: "$$$"}]`, "dead", "cannot match"},
		{pre + `contexts: [introduced: {kind: call_expression}], only_if: [source_edits]`, "dead", "nearest is `call`"},
		{pre + `contexts: [introduced: {kind: call_expression}], only_if: [file_path: ["*.py", "*.go"]]`, "doubtful",
			"in Python"},
		{pre + `contexts: [introduced: {kind: call_expression}]`, "", ""},
		{pre + `contexts: [introduced: {kind: block_mapping_pair}]`, "", ""},
		{pre + `contexts: [introduced: {pattern: "rm $$$"}]`, "", ""},
		{pre + `contexts: [introduced: {kind: cal_expresion}]`, "dead", "no kind"},
		{pre + `contexts: [introduced: {kind: comment}], only_if: [file_path: "*.txt"]`, "dead",
			"no file that can be parsed"},
		{pre + `contexts: [introduced: {kind: anything}], only_if: [file_path: "*.dart"]`, "", ""},
		{nudge + `only_if: [pattern: {pattern: "a = 1\nb = 2", lang: py}]`, "dead", "2 nodes"},
		{nudge + `only_if: [pattern: ["$X.unwrap()", rs]]`, "", ""},
		{nudge + `only_if: [pattern: ["import $M", py]]`, "", ""},

		{nudge + "only_if: [file_path: ./src/*.py]", "dead", "`*/src/*.py`"},
		{nudge + `only_if: [file_path: [src/*.py, "*.go"]]`, "doubtful", "absolute"},
		{nudge + `only_if: [file_path: [src/*.py, "**/src/*.py"]]`, "", ""},
		{nudge + `only_if: [file_path: [Makefile, /etc/*, "**/*.py"]]`, "", ""},
		{nudge + `only_if: [file_path: "*.{js,ts}"]`, "dead", "braces"},
		{nudge + "only_if: [touched_file: src/]", "dead", "`*/src/*`"},
		{nudge + "only_if: [source_edits: {paths: src/*}]", "dead", "absolute"},
		{nudge + "only_if: [or: [file_path: src/*, test_file]]", "doubtful", "absolute"},
		{nudge + "skip_if: [read_file: docs/a.md]", "doubtful", "absolute"},
		{nudge + "skip_if: [not: [file_path: src/*]]", "dead", "absolute"},

		{nudge + "only_if: [tool: bash]", "dead", "Write `Bash`"},
		{nudge + "only_if: [tool: Edit|write]", "doubtful", "Write `Write`"},
		{nudge + `only_if: [tool: "Bash(git *)"]`, "dead", "no tool has that name"},
		{nudge + "only_if: [tool: [Read, read, mcp__db__query]]", "", ""},
		{nudge + "only_if: [runs: git push]", "dead", "`git`, `push`"},
		{nudge + `skip_if: [ran_command: 'pytest|jest']`, "doubtful", "not a regex"},
		{nudge + `skip_if: [ran_command: {regex: 'pytest|jest'}, runs: [g++, a b], runs: ./x.sh]`, "", ""},

		{nudge + "only_if: [tool: Edit, tool: Write]", "dead", "`tool: [Edit, Write]`"},
		{nudge + "only_if: [tool: Edit, test_file, tool: Write, tool: MultiEdit]", "dead",
			"`tool: [Edit, Write, MultiEdit]`"},
		{nudge + "only_if: [and: [tool: Edit, tool: Write]]", "dead", "`tool: [Edit, Write]`"},
		{nudge + "only_if: [tool: Edit], when: {tool: Write}", "dead", "exclude each other"},
		{nudge + "only_if: [tool: mcp__a__x, tool: mcp__b__x]", "dead", "one list"},
		{nudge + "only_if: [tool: Edit|Write, tool: Write|Read, tool: Read|Edit]", "dead", "must all hold"},
		{nudge + "only_if: [tool: Edit|Write, tool: Write|Read]", "", ""},
		{nudge + "only_if: [tool: Task, tool: Agent]", "", ""},
		{nudge + "only_if: [tool: Execute, tool: exec_command, command: git]", "", ""},
		{nudge + "only_if: [tool: Edit, tool: apply_patch]", "", ""},
		{nudge + "only_if: [tool: Edit, tool: mcp__fs__Edit]", "", ""},
		{nudge + "only_if: [tool: Bash], skip_if: [tool: Execute]", "", ""},
		{nudge + "only_if: [tool: query], skip_if: [tool: mcp__db__query]", "", ""},
		{nudge + "only_if: [tool: mcp__db__query], skip_if: [tool: query]", "dead", "is skipped for Tool(query)"},
		{nudge + "only_if: [tool: Task], skip_if: [tool: Agent]", "dead", "Narrow skip_if"},
		{nudge + "only_if: [tool: Edit|Write], skip_if: [tool: Edit, tool: Write]", "dead",
			"Tool(Edit) and Tool(Write)"},
		{nudge + "only_if: [tool: Edit, command: git]", "dead", "one `or`"},
		{nudge + `only_if: [tool: Bash, file_path: "*.py"]`, "dead", "one `or`"},
		{nudge + "only_if: [runs: git, test_file]", "dead", "one `or`"},
		{nudge + "only_if: [tool: Read, content: x]", "dead", "one `or`"},
		{nudge + "only_if: [tool: NotebookEdit, content: x, test_file]", "", ""},
		{nudge + "only_if: [tool: Create, source_edits]", "", ""},
		{nudge + `only_if: [file_path: "*/src/*", file_path: "*.py", file_path: "*.go"]`, "dead",
			"`file_path: [\"*.py\", \"*.go\"]`"},
		{nudge + "only_if: [file_path: /a/*, file_path: /b/*]", "dead", "one list"},
		{nudge + "only_if: [file_path: a.py, file_path: data.py]", "dead", "one list"},
		{nudge + `only_if: [file_path: "*.ts", file_path: "*.d.ts", file_path: "*.[jt]s", file_path: a.d.ts, file_path: /x/a.d.ts]`, "", ""},
		{nudge + `only_if: [source_edits: go, file_path: "*.py"]`, "dead", "one `or`"},
		{nudge + "only_if: [source_edits, test_file]", "dead", "one `or`"},
		{nudge + "only_if: [source_edits: {include_tests: true}, test_file]", "", ""},
		{nudge + "only_if: [agent: Plan, agent: Explore]", "dead", "`agent: [Plan, Explore]`"},
		{nudge + `only_if: [runs: git, runs: make, content: x]`, "dead", "Content(x)"},
		{nudge + `only_if: [runs: git, runs: make, used_tool: Edit, used_tool: Write, touched_file: "*.py", touched_file: "*.go"]`, "", ""},
		{nudge + "only_if: [test_file], skip_if: [test_file]", "dead", "passes TestFile() is skipped for TestFile()"},
		{nudge + "only_if: [command: git, not: [command: [git]]]", "dead", "exclude each other"},
		{nudge + `only_if: [file_path: "*.py"], skip_if: [file_path: {globs: ["*.go", "*.py"]}]`, "dead", "is skipped"},
		{nudge + `only_if: [file_path: ["*.go", "*.py"]], skip_if: [file_path: "*.py"]`, "", ""},
		{nudge + "only_if: [runs: [git, push]], skip_if: [runs: git]", "dead", "is skipped"},
		{nudge + "only_if: [runs: git], skip_if: [runs: [git, push]]", "", ""},
		{nudge + "only_if: [ran_command: [{regex: aaa}]], skip_if: [ran_command: [{regex: bbb}]]", "", ""},
		{nudge + "only_if: [ran_command: [{regex: aaa}]], skip_if: [ran_command: {regex: aaa}]", "dead", "(regex=aaa)"},
		{nudge + "only_if: [used_tool: {names: Edit, scope: session}], skip_if: [used_tool: Edit]", "", ""},
		{nudge + "only_if: [test_file: {project_only: false}], skip_if: [test_file]", "", ""},
		{nudge + "skip_if: [headless, not: [headless]]", "dead", "every event is skipped"},
		{nudge + "skip_if: [and: [tool: Edit, tool: Write]]", "doubtful", "`tool: [Edit, Write]`"},
		{"kind: gate, message: m, only_if: [waiting]", "dead", "guards_waiting"},
		{"kind: gate, message: m, only_if: [waiting], guards_waiting: false", "", ""},
		{"kind: block_command, pattern: rm, reason: r, only_if: [tool: Edit]", "dead", "exclude each other"},

		{post + "contexts: [user_messages]", "doubtful", "Raise max_context to 3200"},
		{post + "contexts: [user_messages], max_context: 3200", "", ""},
		{post + "contexts: [user_messages: {last: 2}]", "", ""},
		{pre + "contexts: [workflow_script_source]", "doubtful", "16000"},
		{"kind: llm_gate, prompt: p, message: '{reasonning}'", "dead", "Write `{reasoning}`"},
		{"kind: llm_gate, prompt: p, message: '{file}'", "dead", "`{reasoning}` and `{block}`"},
		{"kind: llm_gate, prompt: p, message: '{{reasoning}}'", "doubtful", "no placeholder"},
		{"kind: llm_gate, prompt: p, message: '{block} {reasoning} ${HOME} {}'", "", ""},
		{nudge + "max_fires: 0", "dead", "max_fires is 0"},
		{nudge + "events: PermissionRequest", "dead", "reaches nobody"},
		{nudge + "events: [PreToolUse, PermissionRequest]", "doubtful", "reaches nobody"},
		{nudge + "events: PermissionRequest, block: true", "", ""},
		{nudge + "events: PermissionRequest, approve: true", "", ""},
		{nudge + "events: [PostToolUse, UserPromptSubmit, PreCompact], block: true", "", ""},
		{nudge + "events: [SessionStart, PostCompact], block: true", "dead", "blocked at SessionStart or PostCompact"},
		{nudge + "events: [Stop, SubagentStart], block: true", "doubtful", "blocked at SubagentStart"},
		{nudge + "events: PreCompact", "doubtful", "no context at PreCompact"},
	} {
		level, text := "", ""
		for _, p := range Check(declared(t, c.keys)) {
			if text += p.Cause + " " + p.Fix + "\n"; p.Dead {
				level = "dead"
			} else if level == "" {
				level = "doubtful"
			}
		}
		if level != c.level || !strings.Contains(text, c.says) {
			t.Errorf("%s\nis %q, want %q with %q:\n%s", c.keys, level, c.level, c.says, text)
		}
	}
}

func TestEachHazardOfCaptainHookIsPointedOutUnderItsRulesAlone(t *testing.T) {
	const llm = "kind: llm_gate, prompt: p, message: m, only_if: [tool: Bash], events: PreToolUse"
	for _, c := range []struct {
		keys, upstream, says string
		dead                 bool
	}{
		{"kind: nudge, message: m", "12.51", "also approves the call", false},
		{"kind: hook, message: m, block: true, events: UserPromptSubmit", "12.51", "ignores at UserPromptSubmit", true},
		{"kind: hook, message: m, block: true, events: PreToolUse, only_if: [file_path: '*.pem']", "12.51",
			".gitignore lists", false},
		{"kind: block_command, pattern: rm, reason: r", "12.51", "", false},
		{llm, "12.51", "tries again", false},
		{llm, "12.52", "", false},
		{"kind: hook, message: m, events: Stop", "12.52", "at every stop", false},
		{"kind: gate, message: m", "12.51", "", false},
	} {
		h := declared(t, c.keys)
		if own := Check(h); len(own) > 0 {
			t.Errorf("%s: under our own rules: %+v", c.keys, own)
		}
		got := CheckFor(h, c.upstream, "")
		if len(got) != min(len(c.says), 1) || len(got) == 1 &&
			(got[0].Dead != c.dead || !strings.Contains(got[0].Cause, c.says)) {
			t.Errorf("%s under %s: got %+v, want %q", c.keys, c.upstream, got, c.says)
		}
	}
}

func TestIgnoreLinesThatCaptainHookMisreads(t *testing.T) {
	repo := fixture.NewRepo(t)
	repo.Write("build/app/.gitignore", "*.log\n!keep.log\nbuild/\n")
	got := IgnoreFile(engine.NewProject(filepath.Join(repo.Dir, "build", "app")))
	if len(got) != 2 || !strings.Contains(got[0].Cause, "`!keep.log`") || !strings.Contains(got[1].Fix, "`/build`") {
		t.Errorf("got %+v", got)
	}
}

func TestAClashIsReportedOnceAndInTheFilesLanguage(t *testing.T) {
	h := declared(t, "kind: nudge, message: m, only_if: [tool: Edit, tool: Write, tool: Read]")
	h.Source.File = "hooks.py"
	if got := Check(h); len(got) != 1 || !strings.Contains(got[0].Fix, `Tool("Edit", "Write", "Read")`) {
		t.Errorf("got %+v", got)
	}
}

func TestExamplesAreSound(t *testing.T) {
	files, _ := filepath.Glob("../../docs/examples/*.yaml")
	if len(files) == 0 {
		t.Fatal("no examples")
	}
	for _, file := range files {
		hooks, err := gatefile.Load(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, h := range hooks {
			if problems := Check(h); len(problems) > 0 {
				t.Errorf("%s: %+v", h.Name, problems)
			}
		}
	}
}
