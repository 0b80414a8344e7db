package engine_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

func decide(t *testing.T, declared string, ev *sessions.Event) engine.Decision {
	t.Helper()
	return engine.New(hooks(t, declared), engine.Options{Verdicts: engine.Verdicts{Default: engine.VerdictsFire}}).Replay(ev).Decisions[0]
}

func TestTheWholePromptOfAnEdit(t *testing.T) {
	d := decide(t, `{kind: llm_nudge, events: PreToolUse, prompt: "Is this print a leftover?", message: m, contexts: [introduced: {pattern: "print($$$)"}]}`,
		event(t, editOf("/r/cart.py", "    return t", "    print(t)\n    return t"), sessions.Inputs{}, fixture.User("fix the total"), fixture.Assistant("Adding a trace.")))
	equal(t, d.Prompt, `<transcript path="/p/s.jsonl">
user: fix the total
assistant: Adding a trace.
</transcript>

<task>
Is this print a leftover?

<introduced>
print(t)
</introduced>

<before_edit>
return t
</before_edit>

<after_edit>
print(t)
return t
</after_edit>
</task>`)
}

func TestWindow(t *testing.T) {
	lines := []object{
		fixture.User("cut off"), {"type": "mode"}, fixture.Assistant(" kept "), fixture.Assistant(" \n"),
		fixture.User(strings.Repeat("é", 701)),
		fixture.Call("1", "Bash", object{"command": "ls"}), fixture.Result("1", true),
		fixture.Call("2", "Edit", object{"file_path": "a", "old_string": "", "new_string": "x\r\n\ny\n"}),
		fixture.Call("3", "MultiEdit", object{"file_path": "a", "edits": []object{{"old_string": "p", "new_string": ""}}}),
		fixture.Call("4", "Write", object{"file_path": "a", "content": strings.Repeat("x", 1503)}),
		fixture.Call("5", "Grep", json.RawMessage(`{"pattern":"p","path":"src"}`)),
		fixture.Call("6", "TodoWrite", json.RawMessage(`{"todos":[{"z":"it's","a":null}],"b":1}`)),
		fixture.Call("7", "Edit", object{"file_path": "untyped"}), fixture.Call("8", "Ping", object{}),
	}
	d := decide(t, `{kind: llm_gate, prompt: p, message: m, transcript: 13, contexts: [after_edit]}`, event(t, stop, sessions.Inputs{}, lines...))
	equal(t, d.Blocks[0].Text, "assistant:  kept \n\nuser: "+strings.Repeat("é", 700)+"…(+1ch)\nls\nEdit a\n-\n+ x\n+ \n+ y\nMultiEdit a\nedit 1/1\n- p\n+\n"+
		"Write a\n"+strings.Repeat("x", 1500)+"…(+3ch)\nGrep(src)\nTodoWrite([{'z': \"it's\", 'a': None}])\nEdit(untyped)\nPing()")
	equal(t, d.Blocks[0].Detail, "10 of 13 lines render")
	equal(t, d.Clipped(), false)
}

func TestAnEmptyWindowLeavesAnEmptyLine(t *testing.T) {
	d := decide(t, `{kind: llm_gate, prompt: p, message: m}`, event(t, stop, sessions.Inputs{}))
	equal(t, d.Prompt, "<transcript path=\"/p/s.jsonl\">\n\n</transcript>\n\n<task>\np\n</task>")
}

func TestTheContextBlock(t *testing.T) {
	lines := []object{
		fixture.User("1"), fixture.Assistant("2"), fixture.User("<teammate-message>x"), fixture.User("3"),
		fixture.Call("a", "TodoWrite", object{"todos": []object{{"content": "4", "subject": "and"}, {"content": ""}}}),
		fixture.Call("b", "TaskCreate", object{"subject": "5"}), fixture.Call("c", "Bash", object{"command": "no prose"}), fixture.Assistant("6"),
	}
	const prose = "p\n\n<context>\n2\n3\n4 and\n5\n6\n</context>"
	for keys, want := range map[string]string{
		"":                       prose,
		"contexts: [after_edit]": "p",
		"contexts: [after_edit], when: {not: from_subagent}": prose,
		`signals: ['\d a', '[46]']`:                          "p\n\n<context>\n4 and\n4 and\n6\n</context>",
	} {
		d := decide(t, `{kind: llm_gate, prompt: p, message: m, transcript: false, `+keys+`}`, event(t, stop, sessions.Inputs{}, lines...))
		equal(t, d.Prompt, want)
	}
	d := decide(t, `{kind: llm_gate, events: UserPromptSubmit, prompt: p, message: m, transcript: 0}`,
		event(t, `{"hook_event_name":"UserPromptSubmit","prompt":"new"}`, sessions.Inputs{}, lines...))
	equal(t, d.Prompt, "p\n\n<context>\nnew\n2\n3\n4 and\n5\n6\n</context>")
}

func TestDiff(t *testing.T) {
	with := func(diff sessions.Diff) engine.Decision {
		return decide(t, `{kind: llm_gate, prompt: p, message: m, transcript: false, diff: true, max_context: 5}`,
			event(t, stop, sessions.Inputs{Diff: func(string) sessions.Diff { return diff }}))
	}
	rebuilt := func(text string) sessions.Diff {
		return sessions.Diff{Input: sessions.Input{Text: text, Origin: sessions.Rebuilt}}
	}
	equal(t, with(rebuilt("@@ -1 +1 @@\n \n+</diff>\n")).Prompt, "p\n\n<diff>\n@@ -1 +1 @@\n\n+&lt;/diff&gt;\n</diff>")
	head := strings.Repeat("é", 15998)
	equal(t, with(rebuilt(head+"ab")).Prompt, "p\n\n<diff>\n"+head+"ab\n</diff>")
	equal(t, with(rebuilt(head+"\n c")).Prompt, "p\n\n<diff>\n"+head+"\n... [diff truncated to ~4000 tokens] ...\n</diff>")

	clean := rebuilt("")
	clean.Clean = true
	equal(t, short(with(clean)), "empty_diff")
	equal(t, with(rebuilt("")).Outcome, engine.Unknown)
	equal(t, with(rebuilt("")).Prompt, "")
	equal(t, short(with(sessions.Diff{Input: sessions.Input{Origin: sessions.Unknown}})), "missing_input")
}

func TestAnUnknownOptionalBlockMakesThePromptPartial(t *testing.T) {
	d := decide(t, `{kind: llm_gate, events: PreToolUse, prompt: p, message: m}`,
		event(t, fixture.Payload("PreToolUse", "Write", object{"file_path": "a", "content": "x"}), sessions.Inputs{}))
	equal(t, d.Outcome, engine.Fired)
	equal(t, d.Partial, true)
}

func TestRelease1252(t *testing.T) {
	queued := func(origin, text string) object {
		return object{"type": "attachment", "attachment": object{
			"type": "queued_command", "prompt": text, "commandMode": "prompt", "origin": object{"kind": origin},
		}}
	}
	ev := event(t, stop, sessions.Inputs{}, fixture.User("old"), fixture.User("go"), queued("peer", "psst"),
		queued("human", "also this"), object{"type": "mode"}, object{"type": "mode"}, fixture.Assistant("ok"), object{"type": "mode"})
	for upstream, want := range map[string][2]string{
		"12.51": {"assistant: ok", "g:fired g:fired_this_turn g:fired"},
		"12.52": {"user: go\nuser: also this\nassistant: ok", "g:fired g:fired g:fired"},
	} {
		options := engine.Options{Verdicts: engine.Verdicts{Default: engine.VerdictsFire}, Upstream: upstream}
		equal(t, engine.New(hooks(t, `{kind: llm_gate, prompt: p, message: m, transcript: 4}`), options).Replay(ev).Decisions[0].Blocks[0].Text, want[0])
		equal(t, outcomes(twoTurns(t), engine.New(hooks(t, `{name: g, kind: llm_gate, events: PreToolUse, prompt: p, message: m}`), options)), want[1])
	}
	nudge := hooks(t, `{name: n, kind: llm_nudge, events: PreToolUse, prompt: p, message: m}`)
	equal(t, outcomes(twoTurns(t), engine.New(nudge, engine.Options{Verdicts: engine.Verdicts{Default: engine.VerdictsFire}, Upstream: "12.52"})), "n:fired n:fired_this_turn n:fired")
}

func TestACapturedVerdictCountsAsRecorded(t *testing.T) {
	all := hooks(t, `{name: g, kind: llm_gate, prompt: p, message: "No: {reasoning}"}`)
	for blocks, want := range map[bool]string{true: "recorded fired No: why", false: "recorded passed "} {
		ev := event(t, stop, sessions.Inputs{Verdicts: map[string]map[string]any{"g": {"block": blocks, "reasoning": "why"}}})
		d := engine.New(all, engine.Options{}).Replay(ev).Decisions[0]
		equal(t, d.Verdict.Origin+" "+string(d.Outcome)+" "+d.Message, want)
		equal(t, engine.New(all, engine.Options{Verdicts: engine.Verdicts{Default: engine.VerdictsPass}}).Replay(ev).Decisions[0].Verdict.Origin, "assumed")
	}
}
