package engine_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/internal/engine"
)

// elsewhere stands in for another process: it keeps state, and asks for a verdict.
type elsewhere struct {
	engine *engine.Engine
	seen   []string
	closed bool
}

func (x *elsewhere) Open(context.Context, engine.Options) engine.DeciderSession { return x }

func (x *elsewhere) Close() error {
	x.closed = true
	return nil
}

func (x *elsewhere) Decide(r *engine.Referral) ([]engine.Decision, string, error) {
	ev := r.Event
	x.engine.Fires() // this would hang under the engine's lock
	x.seen = append(x.seen, ev.ToolUseID)
	if ev.ToolUseID == "c" {
		return nil, "", errors.New("it crashed")
	}
	d := engine.Decision{Outcome: engine.Passed, Trace: []engine.Step{{Step: "theirs"}}}
	d.Requests = []engine.Request{{To: engine.ToModel, Prompt: "Is " + ev.ToolUseID + " safe?"}}
	v, _, err := r.Verdict(r.Hooks[0], engine.Query{Request: d.Requests[0]})
	if err == nil && v.Fires {
		d.Outcome, d.Action, d.Message = engine.Fired, engine.Block, "No."
	}
	return []engine.Decision{d}, "", err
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
