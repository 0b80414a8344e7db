package lint

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/replay/internal/protocol/clients"
	"github.com/hooktui/hooktui/sessions"
)

// forms has each way to write a condition, most of them with two different arguments.
var forms = []string{
	"tool: Edit", "tool: [Write, Bash]", "tool: {names: Edit|Read}", "tool: mcp__fs__Edit", "tool: apply_patch",
	"tool: Create", "tool: Execute", "tool: MultiEdit", "tool: NotebookEdit", "tool: Workflow", "tool: Grep",
	`file_path: "*.py"`, `file_path: ["*.md", cart.py]`, `file_path: {globs: "*/src/*", project_only: false}`,
	`file_path: "/home/*"`, `file_path: "*.[pg][yo]"`, "test_file", "test_file: false",
	"test_file: {project_only: true}",
	"source_edits", "source_edits: go", "source_edits: [py, true]", `source_edits: {paths: "*/src/*"}`,
	"content: print", "content: [x, false]", "content: {regex: net}", `pattern: "print($$$)"`, `pattern: ["x = 1", py]`,
	"command: git", "command: [sed]", "command: {regex: python}", "runs: git", "runs: [git, status]",
	"runs: {argv: sed}",
	"redirects", "commits: src", "commits: {suffix: status}", "tool_input: [command, git]",
	"tool_input: {command: sed}",
	"tool_input: {field: file_path, regex: py}", "workflow_script", "workflow_script: agent",
	"workflow_script: {model: x}",
	"ran_command: sed", "ran_command: [python3, -c]", "ran_command: {argv: git}", "ran_command: {regex: sed}",
	"ran_command: [{regex: python}]", "ran_command: [{regex: never}]", "ran_command: [{regex: sed, subagents: false}]",
	`touched_file: "*.py"`, `touched_file: {globs: "*.md", subagents: true}`, `read_file: ["*.py", "*.go"]`,
	"used_tool: Edit", "used_tool: {names: Edit, scope: session}", "used_tool: [Read, Bash]", "used_skill: review",
	"user_said: coupon", "user_said: {regexes: [coupon], scope: session}", "user_said: [tea, debug]",
	"all_edits_under: src/", "all_edits_under: {prefixes: [home/]}", "edited_source", "in_plan_mode", "from_teammate",
	"agent: general-purpose", "agent: [Explore, general-purpose]", "from_subagent",
	"fresh_session", "waiting", "headless",
}

// witnesses are a recorded session's events, and calls of tools that go by other names.
func witnesses(t *testing.T) []*sessions.Event {
	s, err := sessions.Open(fixture.Shop, sessions.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	events := append([]*sessions.Event{}, s.Events()...)
	tools := []string{"mcp__fs__Edit", "apply_patch", "Create", "Execute", "MultiEdit", "NotebookEdit", "Grep"}
	for _, tool := range tools {
		ev, err := sessions.NewEvent(fmt.Appendf(nil, `{"hook_event_name": "PreToolUse", "cwd": "/p", "tool_name": %q,
			"tool_input": {"file_path": "/p/test_a.py", "notebook_path": "/p/a.py", "path": "/p/a.py",
			"command": "git status", "content": "x = 1", "new_source": "x = 1",
			"old_string": "y", "new_string": "x = 1"}}`, tool), sessions.Inputs{})
		if err != nil {
			t.Fatal(err)
		}
		events = append(events, ev)
	}
	return events
}

// The engine is the oracle: two conditions that gave a pair of answers at some event can give that pair.
func TestGuardsThatAnEventPassesAreSatisfiable(t *testing.T) {
	var hooks []*replay.Hook
	for i, form := range forms {
		const keys = "name: h%d, kind: nudge, message: m, max_fires: 999, " +
			"events: [SessionStart, PreToolUse, Stop], only_if: [%s]"
		hooks = append(hooks, declared(t, fmt.Sprintf(keys, i, form)))
	}
	engine := replay.New(hooks, replay.Options{})
	defer engine.Close()
	passed := map[[2]guard]bool{}
	for _, ev := range witnesses(t) {
		var met []guard
		for _, d := range engine.Explain(ev).Decisions {
			if d.Outcome == replay.Fired {
				met = append(met, guard{d.Hook.OnlyIf[0], replay.No})
			} else if d.Outcome == replay.Skipped && d.Reason == "only_if" {
				met = append(met, guard{d.Hook.OnlyIf[0], replay.Yes})
			}
		}
		for i, a := range met {
			for _, b := range met[:i] {
				passed[[2]guard{a, b}] = true
			}
		}
	}
	if len(passed) < len(forms)*len(forms) {
		t.Fatalf("only %d pairs were seen", len(passed))
	}
	for pair := range passed {
		if !slices.ContainsFunc(clients.All(), func(client protocol.Client) bool {
			return (&checker{client: client}).satisfiable(pair[:])
		}) {
			t.Errorf("an event passes %v, which was called dead", pair)
		}
	}
}
