package playback

import (
	"cmp"
	"slices"
	"time"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/sessions"
)

// Change says how a hook's decision at an event differs from that of the replay before.
// An event has one, for its first hook that differs.
type Change struct {
	Event int
	Hook  *replay.Hook // of the earlier replay if it was removed
	// What is "outcome", "prompt", "reply", "added" or "removed".
	What     string
	Was, Now outcome.Kind
}

// Comparison finds where a run differs from the one that it replaced. It has both engines explain an event again and
// keeps only the verdict, so no prompt stays in memory. Only the runs' owner may use it.
type Comparison struct {
	before, after *Run
	pairs         map[*replay.Hook]*replay.Hook
	done          int
}

// Compared carries the changes among the next few events.
type Compared struct {
	of      *Comparison
	done    int
	changes []Change
}

// Compare prepares to compare two runs over the same events. The earlier need not have finished, and must stay open.
func Compare(before, after *Run) *Comparison {
	return &Comparison{before: before, after: after, pairs: replay.Pair(before.Engine.Hooks(), after.Engine.Hooks())}
}

// Next returns the work of comparing the next batch, as [Run.Next] does. The later run must have finished.
func (c *Comparison) Next() func() Compared {
	batch := Compared{of: c, done: c.done}
	// Marks are revised on the owner's goroutine, so the batch gets what it needs of them now.
	events := c.after.events[c.done:min(c.done+4096, len(c.after.events))]
	idle := make([]bool, len(events))
	for i, ev := range events {
		idle[i] = c.before.idle(ev) && c.after.idle(ev)
	}
	return func() Compared {
		start := time.Now()
		for i, ev := range events {
			if !idle[i] {
				before, after := c.before.explain(ev), c.after.explain(ev)
				if before == nil || after == nil {
					return Compared{}
				}
				if change := c.differ(before, after); change.What != "" {
					batch.changes = append(batch.changes, change)
				}
			}
			batch.done++
			if time.Since(start) > batchTime {
				break
			}
		}
		return batch
	}
}

// Accept gives a batch's changes to the later run, unless it belongs to another comparison. The receiver may be nil.
func (c *Comparison) Accept(batch Compared) bool {
	if c == nil || batch.of != c {
		return false
	}
	c.done, c.after.changes = batch.done, append(c.after.changes, batch.changes...)
	return true
}

// Finished reports whether every event has been compared.
func (c *Comparison) Finished() bool { return c.done == len(c.after.events) }

func (c *Comparison) differ(before, after *replay.Result) Change {
	for _, p := range outcome.Pairs(c.pairs, before, after) {
		ways := p.Differences()
		was, now := p.Sides()
		if len(ways) == 0 || onlyOneRan(was, now) {
			continue
		}
		change := Change{after.Event.Position, now.Hook, ways[0], outcome.Of(was), outcome.Of(now)}
		if p.Was == nil {
			change.What = "added"
		} else if p.Now == nil {
			change.What = "removed"
		}
		return change
	}
	return Change{}
}

// onlyOneRan reports whether a command was run on one side and not on the other, which shows no change in the hook.
func onlyOneRan(a, b *replay.Decision) bool {
	return a.Run != nil && b.Reason == replay.ReasonNotRun || b.Run != nil && a.Reason == replay.ReasonNotRun
}

// idle reports whether the event is known to have had every hook skipped.
func (r *Run) idle(ev *sessions.Event) bool {
	acted := func(m Mark) bool { return m.Kind != outcome.Skipped && !m.Guest }
	return ev.Position <= r.Done() && !slices.ContainsFunc(r.Marks(ev), acted)
}

// explain decides an event in full. A run that has not come that far first passes over the events up to and including
// it, since a hook's own code runs only in an event's first pass. The result is nil once the run is closed.
func (r *Run) explain(ev *sessions.Event) *replay.Result {
	r.engaged.Lock()
	defer r.engaged.Unlock()
	for ; r.advanced < ev.Position && !r.closed.Load(); r.advanced++ {
		engine.PassOver(r.Engine, r.events[r.advanced], new(engine.Room))
	}
	if r.closed.Load() {
		return nil
	}
	return r.Engine.Explain(ev)
}

// Changes lists the differences from the replay before that have been found so far, in the order of their events.
func (r *Run) Changes() []Change { return r.changes }

// Inherit takes over the changes of a run that replayed the same session when it was shorter. The function maps an
// event's earlier number to its new one, or to 0 if the event is gone.
func (r *Run) Inherit(earlier *Run, number func(int) int) {
	for _, c := range earlier.changes {
		c.Event = number(c.Event)
		if c.Event > 0 {
			r.changes = append(r.changes, c)
		}
	}
	slices.SortStableFunc(r.changes, func(a, b Change) int { return cmp.Compare(a.Event, b.Event) })
}

// Changed reports whether the event has a [Change].
func (r *Run) Changed(ev *sessions.Event) bool {
	_, found := r.searchChanges(ev.Position)
	return found
}

// NextChange is the nearest change after the event of that number, or before it if step is -1.
func (r *Run) NextChange(from, step int) (Change, bool) {
	i, found := r.searchChanges(from)
	if found || step < 0 {
		i += step
	}
	if i < 0 || i >= len(r.changes) {
		return Change{}, false
	}
	return r.changes[i], true
}

func (r *Run) searchChanges(event int) (int, bool) {
	return slices.BinarySearchFunc(r.changes, event, func(c Change, n int) int { return cmp.Compare(c.Event, n) })
}
