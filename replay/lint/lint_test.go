package lint

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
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

		{pre + `contexts: [introduced: {pattern: "fmt.Println($$$)"}], only_if: [file_path: "*.go"]`, "doubtful", "End the pattern with a newline"},
		{pre + `contexts: [introduced: {pattern: "fmt.Println($$$)"}], tests: [{input: {file: a.go, content: x}, expect: allow}]`, "doubtful", "in Go"},
		{pre + `contexts: [introduced: {pattern: "fmt.Println($$$)"}]`, "", ""},
		{pre + `contexts: [introduced: {pattern: "print($a)"}]`, "doubtful", "Write `$A`"},
		{pre + `contexts: [introduced: {pattern: "$$$"}]`, "dead", "cannot match"},
		{pre + `contexts: [introduced: {kind: call_expression}], only_if: [source_edits]`, "dead", "nearest is `call`"},
		{pre + `contexts: [introduced: {kind: call_expression}], only_if: [file_path: ["*.py", "*.go"]]`, "doubtful", "in Python"},
		{pre + `contexts: [introduced: {kind: call_expression}]`, "", ""},
		{pre + `contexts: [introduced: {kind: block_mapping_pair}]`, "", ""},
		{pre + `contexts: [introduced: {pattern: "rm $$$"}]`, "", ""},
		{pre + `contexts: [introduced: {kind: cal_expresion}]`, "dead", "no kind"},
		{pre + `contexts: [introduced: {kind: comment}], only_if: [file_path: "*.txt"]`, "dead", "no file that can be parsed"},
		{pre + `contexts: [introduced: {kind: anything}], only_if: [file_path: "*.swift"]`, "", ""},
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

		{post + "contexts: [user_messages]", "doubtful", "Raise max_context to 3200"},
		{post + "contexts: [user_messages], max_context: 3200", "", ""},
		{post + "contexts: [user_messages: {last: 2}]", "", ""},
		{pre + "contexts: [workflow_script_source]", "doubtful", "16000"},
		{"kind: llm_gate, prompt: p, message: '{reasonning}'", "dead", "Write `{reasoning}`"},
		{"kind: llm_gate, prompt: p, message: '{{reasoning}}'", "doubtful", "no placeholder"},
		{"kind: llm_gate, prompt: p, message: '{block} {reasoning} ${HOME} {}'", "", ""},
		{nudge + "max_fires: 0", "dead", "max_fires is 0"},
		{nudge + "events: PermissionRequest", "dead", "reaches nobody"},
		{nudge + "events: [PreToolUse, PermissionRequest]", "doubtful", "reaches nobody"},
		{nudge + "events: PermissionRequest, block: true", "", ""},
		{nudge + "events: PostToolUse, block: true", "doubtful", "does not act on at PostToolUse"},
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
