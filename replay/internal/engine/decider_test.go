package engine_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// elsewhere stands in for another process: it keeps state, and asks for a verdict.
type elsewhere struct {
	engine *engine.Engine
	seen   []string
	closed bool
}

func (x *elsewhere) Open(engine.Options) (engine.DeciderSession, error) { return x, nil }

func (x *elsewhere) Close() error {
	x.closed = true
	return nil
}

func (x *elsewhere) Decide(
	ev *sessions.Event, hooks []*engine.Hook, verdict func(*engine.Hook, string) (*engine.Verdict, error),
) ([]engine.Decision, error) {
	x.engine.Fires() // this would hang under the engine's lock
	x.seen = append(x.seen, ev.ToolUseID)
	if ev.ToolUseID == "c" {
		return nil, errors.New("it crashed")
	}
	d := engine.Decision{Outcome: engine.Passed, Trace: []engine.Step{{Step: "theirs"}}}
	d.Prompt = "Is " + ev.ToolUseID + " safe?"
	v, err := verdict(hooks[0], d.Prompt)
	if err == nil && v.Fires {
		d.Outcome, d.Action, d.Message = engine.Fired, engine.Block, "No."
	}
	return []engine.Decision{d}, err
}

func TestADeciderIsAskedOnceAnEventAndItsDecisionsAreKept(t *testing.T) {
	s := session(t, slices.Concat([]object{fixture.User("go")}, ran("a", "ls"), ran("b", "ls"), ran("c", "ls"))...)
	second, _ := s.Find("b")
	x := &elsewhere{}
	all := append([]*engine.Hook{{Name: "x", Events: []string{"PreToolUse"}, Decider: x}},
		hooks(t, "{name: n, kind: nudge, message: m, max_fires: null}")...)
	chosen := map[engine.Choice]bool{{Hook: "x", Event: second.Number}: true}
	x.engine = engine.New(all, engine.Options{Verdicts: engine.Verdicts{Chosen: chosen}})

	equal(t, outcomes(s, x.engine), "x:passed n:fired x:fired n:fired x:exception n:fired")
	again := x.engine.Explain(second)
	equal(t, again.Decisions[0].Prompt+again.Decisions[0].Trace[0].Step, "Is b safe?theirs")
	equal(t, again.Stdout,
		`{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "No."}}`)
	x.engine.Close()
	equal(t, len(x.seen) == 3 && x.closed, true)
}
