package playback

import (
	"maps"

	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/contexts/focus"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
)

// Size is how large the session was at one prompt, and what a focus hook made of that.
type Size struct {
	Event              int // its position
	ID                 sessions.EventID
	Bytes, Tokens      int64
	Class, Base, Level string
	Crossed            bool
}

// Growth is what a focus hook saw at each prompt so far.
type Growth struct {
	Hook       *replay.Hook
	Rules      string
	Thresholds focus.Thresholds
	Sizes      []Size
}

// A tally is what is counted over the whole session.
type tally struct {
	prefixes map[*replay.Hook]blocks.Stability
	growth   map[*replay.Hook]Growth
}

// fork returns a tally that can be added to while this one is read.
func (t tally) fork() tally {
	next := tally{map[*replay.Hook]blocks.Stability{}, map[*replay.Hook]Growth{}}
	for hook, s := range t.prefixes {
		s.Changes = maps.Clone(s.Changes)
		next.prefixes[hook] = s
	}
	maps.Copy(next.growth, t.growth) // sizes are only appended, past what the reader has
	return next
}

func (t tally) add(ev *sessions.Event, d *replay.Decision) {
	if d.Asked() {
		s := t.prefixes[d.Hook]
		s.Add(d.Layered)
		t.prefixes[d.Hook] = s
	}
	if f := d.Focus; f != nil {
		size := Size{ev.Position, ev.ID(), f.Bytes, f.Tokens, f.Class, f.Base, f.Level, f.Crossed}
		t.growth[d.Hook] = Growth{d.Hook, f.Rules, f.Thresholds, append(t.growth[d.Hook].Sizes, size)}
	}
}

// Stability says how steady a hook's prefix has been in the events replayed so far.
func (r *Run) Stability(hook *replay.Hook) blocks.Stability { return r.tally.prefixes[hook] }

// Growth returns what the hook saw, if it is a focus hook, and otherwise what the first focus hook saw. The result is
// empty until a focus hook has seen a prompt. The receiver may be nil.
func (r *Run) Growth(hook *replay.Hook) Growth {
	if r == nil {
		return Growth{}
	}
	for _, h := range append([]*replay.Hook{hook}, r.Engine.Hooks()...) {
		if g, ok := r.tally.growth[h]; ok {
			return g
		}
	}
	return Growth{}
}
