package engine_test

import (
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

const patchPayload = `{"hook_event_name":"PreToolUse","cwd":"/r","tool_name":"apply_patch","tool_input":{"command":
"*** Begin Patch\n*** Add File: notes.md\n+eval(x)\n*** Update File: a.py\n@@\n exit(1)\n-old()\n+print(1)\n` +
	`*** Update File: .env\n*** Move to: b.py\n@@\n-x\n+print(2)\n*** End Patch"}}`

func TestConditionsHoldForOneFileOfAPatch(t *testing.T) {
	for conditions, want := range map[string]string{
		`only_if: [tool: Write, file_path: "*.md"]`:                "fired",
		`only_if: [tool: Edit, file_path: "*.py", content: print]`: "fired",
		`only_if: [file_path: "*.py", content: eval]`:              "only_if",
		`only_if: [content: exit]`:                                 "only_if",
		`only_if: [content: old]`:                                  "only_if",
		`only_if: [pattern: "exit($A)"]`:                           "only_if",
		`only_if: [pattern: "print(2)"]`:                           "fired",
		`only_if: [file_path: .env]`:                               "fired",
		`only_if: [tool_input: {command: Move to}]`:                "fired",
		`skip_if: [file_path: "*.md"]`:                             "fired",
		`only_if: [content: eval], skip_if: [file_path: "*.md"]`:   "skip_if",
	} {
		eng := engine.New(hooks(t, "{kind: hook, events: [PreToolUse], message: m, "+conditions+"}"), engine.Options{})
		if got := short(eng.Replay(event(t, patchPayload, sessions.Inputs{})).Decisions[0]); got != want {
			t.Errorf("%s: got %s, want %s", conditions, got, want)
		}
	}
}

func TestBlocksNameTheFilesOfAPatch(t *testing.T) {
	const gate = `{kind: llm_gate, events: [PreToolUse], prompt: p, message: m, only_if: [file_path: "*.py"],
      contexts: [introduced: {pattern: "print($A)"}]}`
	d := engine.New(hooks(t, gate), engine.Options{}).Replay(event(t, patchPayload, sessions.Inputs{})).Decisions[0]
	for _, want := range []string{
		"<introduced>\nFile: a.py\nprint(1)\n\nFile: b.py\nprint(2)\n</introduced>",
		"<before_edit>\nFile: a.py\nexit(1)\nold()\n\nFile: b.py\nx\n</before_edit>",
	} {
		if !strings.Contains(d.Prompt, want) || strings.Contains(d.Prompt, "notes.md") {
			t.Errorf("want %s\nin %s", want, d.Prompt)
		}
	}
	equal(t, d.Constructs[1].File, "/r/b.py")
}
