package engine_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

func TestASurveySparesWorkAndChangesNothing(t *testing.T) {
	const common = "kind: llm_nudge, events: [PreToolUse, PostToolUse, PostToolUseFailure, Stop], prompt: p, message: m, max_fires: null"
	declared := hooks(t,
		"{name: kept, "+common+", contexts: [{introduced: {kind: comment_types, keep: '(?i)REMOVED|^nowhere$'}}]}",
		"{name: bare, "+common+", blocks: {context: null}}",
		"{name: fields, "+common+", blocks: {a: {expr: '[session.touched_files, session.tokens, session.bytes, session.prompts, session.id]'},"+
			" b: {expr: '[event.tool_input, event.error, event.timestamp, event.tool_response, gate.conditions, gate.fires]'}}}",
		"{name: whole, "+common+", blocks: {a: {expr: '[session.cwd, session, event.cwd, event, gate.name, gate]', prefix: true}}}",
	)
	asked := map[string]int{}
	for _, path := range []string{fixture.Shop, fixture.Guarded} {
		s, err := sessions.Open(path, sessions.Options{})
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		full := engine.New(declared, engine.Options{})
		for result := range engine.New(declared, engine.Options{}).Survey(s.Events()) {
			for i, want := range full.Replay(result.Event).Decisions {
				got := result.Decisions[i]
				if short(got) != short(want) || got.PromptLen() != utf8.RuneCountInString(want.System+want.Prompt) || strings.Contains(want.Prompt, "EvalError") {
					t.Errorf("%s at %d: %s with %d characters, want %s with\n%s", want.Hook.Name, result.Event.Number, short(got), got.PromptLen(), short(want), want.Prompt)
				}
				if want.Asked() {
					asked[want.Hook.Name]++
				}
			}
		}
	}
	if len(asked) != len(declared) {
		t.Errorf("not every hook built a prompt: %v", asked)
	}
}

func TestASourceOverTheLimitIsSkippedIfKeepMatchesNowhereInIt(t *testing.T) {
	eng := engine.New(hooks(t, "{kind: llm_nudge, events: [PreToolUse], prompt: p, message: m, contexts: [{introduced: {kind: comment, keep: removed}}]}"), engine.Options{})
	for word, want := range map[string]string{"added": "required_context", "removed": "unsupported"} {
		ev := event(t, editOf("a.py", "x", "# "+word+strings.Repeat("\nx = 1", 1<<19)), sessions.Inputs{})
		if brief, full := short(eng.Advance(ev).Decisions[0]), short(eng.Explain(ev).Decisions[0]); brief != want || full != want {
			t.Errorf("%s: %s and %s, want %s", word, brief, full, want)
		}
	}
}

func TestSkimmingGivesTheOutcomesAndThePrefixes(t *testing.T) {
	declared := hooks(t, `{kind: llm_gate, events: [PreToolUse, Stop], prompt: p, message: m, blocks: `+
		`{a: {expr: event.hook_event_name, prefix: true}, b: {expr: session.bytes}, system_prompt: true}}`)
	skimming, full := engine.New(declared, engine.Options{}), engine.New(declared, engine.Options{})
	var got engine.Result
	for _, ev := range open(t, fixture.Shop).Events() {
		engine.Skim(skimming, ev, &got)
		want := full.Replay(ev)
		equal(t, len(got.Decisions), len(want.Decisions))
		for i, d := range want.Decisions {
			equal(t, short(got.Decisions[i]), short(d))
			equal(t, blocks.System(got.Decisions[i].Layered), d.System)
		}
	}
}
