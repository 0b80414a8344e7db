package engine_test

import (
	"reflect"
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
	var room engine.Room
	for _, ev := range open(t, fixture.Shop).Events() {
		got := engine.Skim(skimming, ev, &room)
		want := full.Replay(ev)
		equal(t, len(got.Decisions), len(want.Decisions))
		for i, d := range want.Decisions {
			equal(t, short(got.Decisions[i]), short(d))
			equal(t, blocks.System(got.Decisions[i].Layered), d.System)
		}
	}
}

func TestPassingOverEventsLeavesTheFiresOfAFullReplay(t *testing.T) {
	const events = "events: [UserPromptSubmit, PreToolUse, PostToolUse, Stop]"
	declared := hooks(t,
		"{name: gate, kind: llm_gate, "+events+", prompt: p, message: '{reasoning}.', max_fires: 2}",
		"{name: nudge, kind: llm_nudge, "+events+", prompt: p, message: m, max_fires: null}",
		"{name: scored, kind: llm_nudge, "+events+", prompt: p, message: m, signals: {patterns: [{pattern: e}], threshold: 1}}",
		"{name: fixed, kind: hook, "+events+", only_if: [{tool: Edit}], message: m}",
	)
	for name, o := range map[string]engine.Options{
		"as recorded": {},
		"all fire":    {Verdicts: engine.Verdicts{Default: engine.VerdictsFire}},
		"a stub":      {Verdicts: engine.Verdicts{Stub: map[string]any{"fire": true}}},
		"one flip":    {Verdicts: engine.Verdicts{Chosen: map[engine.Choice]bool{{Hook: "nudge", Event: 13}: true}}},
		"an answer": {Verdicts: engine.Verdicts{Answers: map[engine.Choice][]engine.Answer{
			{Hook: "nudge", Event: 13}: {{Attempts: []engine.Attempt{{Reply: `{"fire": true, "reasoning": "r"}`}}}},
		}}},
		"a pass uses up signals": {Upstream: engine.Upstream1251},
	} {
		for _, path := range []string{fixture.Shop, fixture.Guarded} {
			passing, full, room := engine.New(declared, o), engine.New(declared, o), new(engine.Room)
			for _, ev := range open(t, path).Events() {
				engine.PassOver(passing, ev, room)
				full.Replay(ev)
			}
			if got, want := passing.Fires(), full.Fires(); len(want) == 0 || !reflect.DeepEqual(got, want) {
				t.Errorf("%s:\n%v, want\n%v", name, got, want)
			}
		}
	}
}
