package workspace

import (
	"maps"
	"testing"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/workspace/follow"
)

func gate(t *testing.T, name string) []*replay.Hook {
	hooks, err := gatefile.Parse("gates.yaml",
		"{version: 1, hooks: [{name: "+name+", kind: llm_nudge, events: [Stop], prompt: p, message: m}]}")
	if err != nil {
		t.Fatal(err)
	}
	return hooks
}

func TestChoicesFollowTheirHookAndEvent(t *testing.T) {
	type flips = map[replay.Choice]bool
	c := choicesOf(replay.Options{
		Verdicts: replay.Verdicts{Chosen: flips{{Hook: "judge", Event: 2}: true, {Hook: "judge", Event: 3}: false}},
		Toggles:  map[replay.Toggle]bool{{Hook: "judge", Key: "role"}: false},
	})
	before := c.clone()
	c.renumber(follow.Numbers{1, 3, 0}) // event 2 takes the number of event 3, which is gone
	c.rename(gate(t, "judge"), gate(t, "umpire"))
	o := c.options()
	if !maps.Equal(o.Verdicts.Chosen, flips{{Hook: "umpire", Event: 3}: true}) {
		t.Errorf("the flips are %v", o.Verdicts.Chosen)
	}
	if !maps.Equal(o.Toggles, map[replay.Toggle]bool{{Hook: "umpire", Key: "role"}: false}) {
		t.Errorf("the toggles are %v", o.Toggles)
	}
	if got := before.options().Verdicts.Chosen; len(got) != 2 || !got[replay.Choice{Hook: "judge", Event: 2}] {
		t.Errorf("the clone's flips became %v", got)
	}

	c.rename(gate(t, "umpire"), nil)
	c.rename(nil, gate(t, "umpire"))
	if o := c.options(); len(o.Verdicts.Chosen)+len(o.Toggles) > 0 {
		t.Errorf("a new hook got the choices of a removed one: %v, %v", o.Verdicts.Chosen, o.Toggles)
	}
}
