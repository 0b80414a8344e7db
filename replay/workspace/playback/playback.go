// Package playback replays a session in the background, and keeps a few bytes of each decision.
//
// A [Run] is one replay with one engine. To replay with other hooks or verdicts, make another and close the old one:
// the new run ignores the old one's batch in flight, and no further batch starts.
package playback

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// batchTime is how long the replay goes on before the screen hears of it.
const batchTime = 40 * time.Millisecond

// Run is a replay in progress. Only one goroutine, its owner, may use it.
type Run struct {
	Engine *replay.Engine

	events    []*sessions.Event
	listeners map[string][]*replay.Hook
	marks     []Mark
	ends      []uint32 // of each replayed event's marks
	changes   []Change // against the replay before
	tally     tally
	guests    *guestBook
	closed    atomic.Bool
	scouting  bool // see [Run.Scout]

	engaged  sync.Mutex // held by a batch while it uses the engine; it guards advanced
	advanced int        // events that the engine has seen, which batches in flight put ahead of Done
}

// Batch carries the marks of the next few events.
type Batch struct {
	of    *Run
	marks []Mark
	ends  []uint32
	tally tally
}

// New prepares to replay events on a fresh engine. Nothing runs until [Run.Next].
func New(engine *replay.Engine, events []*sessions.Event) *Run {
	r := &Run{Engine: engine, events: events, listeners: map[string][]*replay.Hook{}}
	r.guests = newGuestBook(len(events))
	for _, hook := range engine.Hooks() {
		for _, name := range hook.Events {
			r.listeners[name] = append(r.listeners[name], hook)
		}
	}
	return r
}

// Next returns the work of replaying the next batch, or nil at the end. Any goroutine may do the work, but only one
// batch may be in flight at a time.
func (r *Run) Next() func() Batch {
	events, batch, kept := r.events[r.Done():], Batch{of: r, tally: r.tally.fork()}, len(r.marks)
	if len(events) == 0 {
		return nil
	}
	return func() Batch {
		start, room := time.Now(), new(engine.Room)
		for _, ev := range events {
			result := r.advance(ev, room)
			if result == nil {
				return Batch{}
			}
			r.guests.sign(result)
			decisions := result.Decisions
			for i := range decisions {
				batch.marks = append(batch.marks, MarkOf(&decisions[i]))
				batch.tally.add(ev, &decisions[i])
			}
			batch.ends = append(batch.ends, uint32(kept+len(batch.marks)))
			if time.Since(start) > batchTime {
				break
			}
		}
		return batch
	}
}

// advance replays the next event. The result is nil when the run is closed, or a comparison has taken it further.
func (r *Run) advance(ev *sessions.Event, room *engine.Room) *replay.Result {
	r.engaged.Lock()
	defer r.engaged.Unlock()
	if r.closed.Load() || r.advanced != ev.Position-1 {
		return nil
	}
	r.advanced++
	return engine.Skim(r.Engine, ev, room)
}

// Close ends the batch in flight, and then the engine. Any goroutine may call it, also on nil.
func (r *Run) Close() {
	if r != nil {
		r.closed.Store(true)
		r.Engine.Interrupt()
		r.engaged.Lock()
		defer r.engaged.Unlock()
		r.Engine.Close()
	}
}

// Accept takes in a batch, unless it belongs to another run.
func (r *Run) Accept(batch Batch) bool {
	if batch.of != r {
		return false
	}
	r.marks, r.ends = append(r.marks, batch.marks...), append(r.ends, batch.ends...)
	r.tally = batch.tally
	return true
}

// Foresee decides a replayed event under the flips and toggles of a later run, without waiting for that run to reach
// the event. Earlier events count as r decided them. Any goroutine may call it; the result is nil once r is closed.
func (r *Run) Foresee(ev *sessions.Event, later *Run) *replay.Result {
	return r.guests.seat(engine.Suppose(r.Engine, ev, later.Engine.Options()))
}

// Explain decides a replayed event in full, with one decision for each of its listeners. Any goroutine may call it.
func (r *Run) Explain(ev *sessions.Event) *replay.Result { return r.guests.seat(r.Engine.Explain(ev)) }

// Revise replaces the marks of a replayed event that has been decided again.
func (r *Run) Revise(result *replay.Result) {
	marks := r.Marks(result.Event)
	for i := range marks {
		marks[i] = MarkOf(&result.Decisions[i])
	}
}

// Events returns the events that the run replays.
func (r *Run) Events() []*sessions.Event { return r.events }

// Done is how many events have been replayed.
func (r *Run) Done() int { return len(r.ends) }

// Finished reports whether every event has been replayed.
func (r *Run) Finished() bool { return r.Done() == len(r.events) && !r.scouting }

// Listeners are the loaded hooks that listen to an event and then its guests, in the order of its marks and decisions.
func (r *Run) Listeners(ev *sessions.Event) []*replay.Hook {
	return append(slices.Clip(r.listeners[ev.Name]), r.guests.of(ev)...)
}

// Marks has one mark for each listener, or none if the replay has not come to the event.
func (r *Run) Marks(ev *sessions.Event) []Mark { return r.marksAt(ev.Position - 1) }

func (r *Run) marksAt(i int) []Mark {
	switch {
	case i >= r.Done():
		return nil
	case i == 0:
		return r.marks[:r.ends[0]]
	default:
		return r.marks[r.ends[i-1]:r.ends[i]]
	}
}

// Find returns the nearest replayed event after number from, or before it if step is -1, where a hook's mark is wanted.
func (r *Run) Find(from, step int, wanted func(*replay.Hook, Mark) bool) (*sessions.Event, *replay.Hook) {
	for i := min(from-1+step, r.Done()+min(step, 0)); 0 <= i && i < r.Done(); i += step {
		marks := r.marksAt(i)
		if len(marks) == 0 {
			continue
		}
		hooks := r.Listeners(r.events[i])
		for j, mark := range marks {
			if wanted(hooks[j], mark) {
				return r.events[i], hooks[j]
			}
		}
	}
	return nil, nil
}
