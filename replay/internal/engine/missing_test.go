package engine_test

import (
	"slices"
	"testing"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// agentWithoutFile is a session shared without its subagents folder.
func agentWithoutFile(t *testing.T) *sessions.Session {
	return session(t, fixture.User("go"), fixture.Call("a", "Agent", object{"prompt": "edit a.py", "subagent_type": "coder"}), fixture.Result("a", false))
}

func TestWhatReadsAMissingSubagentFileIsUnknown(t *testing.T) {
	for declared, want := range map[string]string{
		`kind: hook, only_if: [touched_file: "*.py"]`: "missing_input",
		`kind: hook, skip_if: [ran_command: pytest]`:  "missing_input",
		`kind: hook, only_if: [not: {user_said: x}]`:  "missing_input",
		`kind: gate`:                       "missing_input",
		`kind: nudge, signals: [probably]`: "missing_input",
		`kind: llm_nudge, prompt: p, contexts: [user_messages]`:     "missing_input",
		`kind: hook, only_if: [edited_source, {agent: reviewer}]`:   "only_if",
		`kind: hook, only_if: [or: [edited_source, from_subagent]]`: "fired",
	} {
		t.Run(declared, func(t *testing.T) {
			s := agentWithoutFile(t)
			equal(t, outcomes(s, engine.New(hooks(t, "{name: h, events: [SubagentStop], message: m, "+declared+"}"), engine.Options{})), "h:"+want)
		})
	}
}

func TestAPromptOnAMissingSubagentFileIsPartial(t *testing.T) {
	events := agentWithoutFile(t).Events()
	ev := events[slices.IndexFunc(events, func(e *sessions.Event) bool { return e.Name == sessions.SubagentStop })]
	d := engine.New(hooks(t, "{kind: llm_nudge, events: [SubagentStop], prompt: p, message: m}"), engine.Options{}).Replay(ev).Decisions[0]
	equal(t, d.Partial, true)
	for i, tag := range []string{"transcript", "context"} {
		equal(t, d.Blocks[i].Tag+" "+d.Blocks[i].Status, tag+" "+contexts.BlockUnknown)
	}
}
