package playback

import (
	"context"
	"slices"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

func eventsOf(t *testing.T, path string) []*sessions.Event {
	s, err := sessions.Open(path, sessions.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s.Events()
}

func finish(r *Run) *Run {
	for !r.Finished() {
		r.Accept(r.Next()())
	}
	return r
}

func TestAScoutHasTheHooksAndMarksOfItsRun(t *testing.T) {
	hooks, err := gatefile.Parse("g.yaml", `version: 1
hooks:
  - {name: a, kind: llm_gate, events: [PreToolUse, Stop], prompt: p, message: "{reasoning}."}
  - {name: b, kind: nudge, events: [PreToolUse], message: m, max_fires: 2}`)
	if err != nil {
		t.Fatal(err)
	}
	run := New(replay.New(hooks, replay.Options{}), eventsOf(t, fixture.Guarded))
	var scouts []*Run
	for _, ev := range run.Events() {
		scouts = append(scouts, run.Scout(ev)())
	}
	for i, ev := range finish(run).Events() {
		if got, want := scouts[i].Marks(ev), run.Marks(ev); !slices.Equal(got, want) {
			t.Errorf("event %d has the marks %+v, want %+v", ev.Number, got, want)
		}
		if !slices.Equal(scouts[i].Listeners(ev), run.Listeners(ev)) {
			t.Errorf("event %d has other listeners in the scout", ev.Number)
		}
	}
	if len(run.Guests()) == 0 {
		t.Error("the recording has no guest")
	}
}

// passing stands in for another process, in which one hook lets every event through.
type passing struct{}

func (p passing) Open(context.Context, engine.Options) engine.DeciderSession { return p }

func (passing) Close() error { return nil }

func (passing) Decide(*engine.Referral) ([]engine.Decision, string, error) {
	return []engine.Decision{{Outcome: engine.Passed}}, "", nil
}

func TestTheSameHooksShowNoChangeWhereTheEarlierRunHadNotCome(t *testing.T) {
	hooks := []*replay.Hook{{Name: "x", Events: []string{sessions.PreToolUse}, Decider: passing{}}}
	events := eventsOf(t, fixture.Shop)
	before, after := New(replay.New(hooks, replay.Options{}), events), New(replay.New(hooks, replay.Options{}), events)
	for c := Compare(before, finish(after)); !c.Finished(); {
		c.Accept(c.Next()())
	}
	if changes := after.Changes(); len(changes) > 0 {
		t.Errorf("%d changes, the first %+v", len(changes), changes[0])
	}
}
