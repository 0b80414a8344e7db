package inline_test

import (
	"fmt"
	"testing"

	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/inline"
)

func ExampleRun() {
	hooks, _ := gatefile.Parse("gates.yaml", `
version: 1
hooks:
  - name: no_rm
    kind: block_command
    pattern: [rm]
    reason: Use the bin
    tests:
      - {input: {command: rm -r build}, expect: block}
      - {input: {command: sudo rm x}, expect: block}`)
	for _, r := range inline.Run(hooks, inline.Options{}) {
		fmt.Println(r.Status, r.ID+":", r.Reason == "")
	}
	// Output:
	// pass no_rm:Input(command='rm -r build'): true
	// fail no_rm:Input(command='sudo rm x'): false
}

func TestInputsAndExpectations(t *testing.T) {
	const on = "kind: hook, events: [Stop, PreToolUse], message: hello, only_if: "
	for _, c := range []struct{ hook, input, expect, want string }{
		{on + "[tool: Workflow]", "script: s, old: o", "warn", ""},
		{on + "[and: [tool: Edit]]", "old: o, content: c", "warn", ""},
		{on + "[and: [tool: Write]]", "content: c, prompt: p", "warn", ""},
		{on + "[agent: Plan]", "agent_type: Plan", "warn", ""},
		{on + "[and: [tool: Read]]", "limit: 3, command: c", "warn", ""},
		{on + "[command: 'cat /fixture/a']", "command: 'cat {file}', file: {name: a, size: 3}", "warn", ""},
		{on + "[tool: [MultiEdit, Edit], content: c]", "file: a, content: c", "warn", ""},
		{on + "[tool_input: [url, x]]", "tool: WebFetch, tool_input: {url: x}", "{warn: ^hel}", ""},
		{on + "[not: {tool: Bash}]", "event: Stop", "warn", ""},
		{on + "[skip_permissions]", "skip_permissions: true", "warn", ""},
		{on + "[used_skill: s]", "transcript: [user: go, assistant: [thinking: hm, tool: {name: Skill, skill: s}]]",
			"warn", ""},
		{on + "[used_tool: X]", "transcript: [assistant: {tool: X}, user: {result: {is_error: true}}]", "ask", ""},
		{on + "[user_said: go]", "transcript: [{type: user, message: {content: go}}]", "warn", ""},
		{on + "[]", "", "block", "[h] Expected Block, got Warn"},
		{on + "[]", "", "{warn: bye}", "[h] Message 'hello' does not match 'bye'"},
		{on + "[redirects]", "", "{allow: {explicit: true}}", "[h] Expected Allow, got None"},
		{"kind: llm_gate, prompt: p, message: '{reasoning} {block}', diff: true", "",
			"{block: ^inline test stub True$}", ""},
		{"kind: llm_gate, prompt: p, message: m", "llm: {block: false}", "block", "[h] Expected Block, got None"},
		{"kind: llm_gate, prompt: p, message: m, diff: true", "commands: {git diff: ''}", "allow", ""},
		{"kind: llm_gate, prompt: p, message: '{why}'", "", "allow", "template variable 'why' not supplied"},
	} {
		hooks, err := gatefile.Parse("g.yaml",
			fmt.Sprintf("{version: 1, hooks: [{name: h, %s, tests: [{input: {%s}, expect: %s}]}]}", c.hook, c.input,
				c.expect))
		if err != nil {
			t.Fatal(err)
		}
		if r := inline.Run(hooks, inline.Options{})[0]; r.Reason != c.want ||
			(r.Status == inline.Pass) != (c.want == "") {
			t.Errorf("%+v: %+v", c, r)
		}
	}
}
