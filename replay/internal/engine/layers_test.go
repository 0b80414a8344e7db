package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// layered decides an Edit with a gate file of one hook, given what stands at the file's top and in the hook.
func layered(t *testing.T, top, hook string, o engine.Options, lines ...object) engine.Decision {
	t.Helper()
	all, err := gatefile.Parse("g.yaml", fmt.Sprintf("version: 1\n%s\nhooks:\n- {name: g, kind: llm_gate, events: [PreToolUse, Stop], prompt: p, message: m, %s}", top, hook))
	if err != nil {
		t.Fatal(err)
	}
	return engine.New(all, o).Replay(event(t, editOf("a.py", "", ""), sessions.Inputs{}, lines...)).Decisions[0]
}

func TestTheDocumentsBlockExample(t *testing.T) {
	d := layered(t, `vars: {done: 3, total: 10, shell: bash}
blocks:
  role: You are a security expert
  shell: {expr: doc(self.shell), prefix: true}
  config: {value: stable config text, prefix: true}
  status: {expr: "f'{self.done}/{self.total}'"}
  self: null`, "", engine.Options{})
	if !strings.HasPrefix(d.System, "<shell>\n") || !strings.HasSuffix(d.System, "\n</shell>\n\n<config>\nstable config text\n</config>") || strings.Contains(d.System, "EvalError") {
		t.Errorf("system = %q", d.System)
	}
	_, tail, _ := strings.Cut(d.Prompt, "<task>")
	equal(t, tail, "\np\n</task>\n\n<context>\n<role>\nYou are a security expert\n</role>\n<status>\n3/10\n</status>\n</context>")
}

func TestTheSixLayers(t *testing.T) {
	d := layered(t, "blocks: {a: config, b: config, c: config, d: config, e: config, f: config}",
		"transcript: false, blocks: {b: gate, c: gate, d: gate, e: gate}, event_blocks: {Edit: {d: tool, e: tool}, PreToolUse: {c: event, d: event}, Stop: {a: no}, Write: {a: no}}",
		engine.Options{
			Blocks:  []blocks.Entry{blocks.ParseSwitch("e=flag=1"), {Key: "f", Value: blocks.Off()}},
			Toggles: map[engine.Toggle]bool{{Hook: "g", Key: "f"}: true, {Hook: "other", Key: "a"}: false},
		})
	var got []string
	for _, b := range d.Layered[:7] {
		got = append(got, fmt.Sprint(b.Text, "@", b.Layer))
	}
	equal(t, strings.Join(got, " "), "config@config gate@gate event@event tool@event flag=1@command line config@live @defaults")
}

func TestWellKnownBlocksAndWhatExpressionsSee(t *testing.T) {
	d := layered(t, `blocks: {system_prompt: true, strategy_prompt: true, execution_context: true, self: true, state: true,
  seen: {expr: '[event.tool_name, event.prompt, session.touched_files, gate.kind, focus.level]'}}`, "transcript: false, only_if: [tool: Edit]", engine.Options{},
		fixture.User("go"), fixture.Call("1", "Write", object{"file_path": "x", "content": ""}), fixture.Call("2", "Write", object{"file_path": "y", "content": ""}), fixture.Result("2", true))
	for _, want := range []string{
		"<system_prompt>", "object: block (true", "Project: /r\nModel: small", "Gate: g\nEvents: PreToolUse, Stop\nConditions: Tool(Edit); not Waiting()\n</self>|",
		"<state>\nFires so far: 0\nSession: 1 prompts", `["Edit",None,["x"],"llm_gate",None]`,
	} {
		got := d.System + "|" + d.Prompt
		if bare := strings.NewReplacer(" ", "", "'", `"`, "\n", ""); !strings.Contains(bare.Replace(got), bare.Replace(want)) {
			t.Errorf("lacks %q in\n%s", want, got)
		}
	}
}

func TestSuppressingPromptContexts(t *testing.T) {
	d := layered(t, "blocks: {transcript: null, diff: false, context: null}", "diff: true", engine.Options{}, fixture.User("go"))
	equal(t, d.Prompt, "p")
	equal(t, len(d.Layered), 5)
	d = layered(t, "", "contexts: [user_messages]", engine.Options{Blocks: []blocks.Entry{{Key: "user_messages"}}}, fixture.User("go"))
	equal(t, string(d.Reason)+": "+d.Detail, "required_context: the command line layer switches it off")
}

func TestARunawayExpressionCostsItsOwnBlock(t *testing.T) {
	d := layered(t, `blocks: {loops: {expr: "[0 for a in range(99999) for b in range(99999) if False]"}, huge: {expr: "'x' * 500000000"}, fine: ok}`,
		"transcript: false", engine.Options{})
	equal(t, d.Layered[0].Status+" "+d.Layered[1].Status+" "+d.Layered[2].Status+" "+string(d.Outcome), "error error rendered passed")
}

func TestAHooksBudgetWinsOverItsFiles(t *testing.T) {
	equal(t, layered(t, "max_context_tokens: 1\nblocks: {a: twelve chars}", "", engine.Options{}).Layered[0].Status, blocks.Evicted)
	equal(t, layered(t, "max_context_tokens: 1\nblocks: {a: twelve chars}", "max_context_tokens: 3", engine.Options{}).Layered[0].Status, blocks.Rendered)
}

func TestLegacySpellingsConvertWithOneWarning(t *testing.T) {
	for legacy, modern := range map[string]string{
		"k: {set_static: v}":            "k: {value: v, prefix: true}",
		"set_static: {k: {expr: '1'}}":  "k: {expr: '1', prefix: true}",
		"set_dynamic: {k: '1', j: '2'}": "k: {expr: '1'}, j: {expr: '2'}",
		"disable: [base]":               "base: null",
		"state: {enable: true}":         "state: true",
	} {
		old := layered(t, "blocks: {base: b}", "blocks: {"+legacy+"}", engine.Options{})
		want := layered(t, "blocks: {base: b}", "blocks: {"+modern+"}", engine.Options{})
		equal(t, old.System+old.Prompt, want.System+want.Prompt)
		equal(t, [2]int{len(old.Hook.Problems), len(want.Hook.Problems)}, [2]int{1, 0})
	}
}
