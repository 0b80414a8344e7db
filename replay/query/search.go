package query

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
)

const (
	batchTime   = 30 * time.Millisecond // how long it goes on before the screen hears of it
	batchEvents = 8192
)

// Match is the first place at one event where the text occurs.
type Match struct {
	Event      int
	Hook       *replay.Hook // the first hook whose decision has the text, or nil
	InPayload  bool         // the place is in the payload, though a hook may have the text too
	Place      string       // a key of the payload, or a part of the decision
	Excerpt    string
	Start, End int // of the text within Excerpt

	weak bool // only the reason for a skip has the text, as when it quotes a pattern
}

// Search is a search in progress. It goes from a first event to the end, and then from the start, so that the nearest
// match comes soon. Only one goroutine may use it.
type Search struct {
	// Hook, if it is set before the search begins, is the only one whose decisions are searched.
	Hook *replay.Hook

	text      string
	run       *playback.Run
	wanted    func(*sessions.Event) bool
	first     int // an index into the events
	done      int // how many events have been searched
	matches   []Match
	weak      []Match // these count only if the search ends with no other
	busy      bool
	cancelled atomic.Bool
}

// Batch carries the matches among the next few events.
type Batch struct {
	search  *Search
	done    int
	matches []Match
}

// NewSearch prepares to search the wanted events of a replay, from event number first. Nothing runs until
// [Search.Next].
func NewSearch(text string, run *playback.Run, first int, wanted func(*sessions.Event) bool) *Search {
	return &Search{text: text, run: run, wanted: wanted, first: max(min(first, len(run.Events()))-1, 0)}
}

// Next returns the work of searching the next batch, which any goroutine may do. Next returns nil at the end, while a
// batch is in flight, and while the replay has yet to come to the next event.
func (s *Search) Next() func() Batch {
	if s.busy {
		return nil
	}
	var events []*sessions.Event // nil for one that is not wanted
	for all, n := s.run.Events(), s.done; n < len(all) && len(events) < batchEvents; n++ {
		ev := all[(s.first+n)%len(all)]
		if ev.Position > s.run.Done() {
			break
		} else if !s.wanted(ev) {
			ev = nil
		}
		events = append(events, ev)
	}
	s.busy = len(events) > 0
	if !s.busy {
		return nil
	}
	l, batch := &looker{needle: newNeedle(s.text), run: s.run, hook: s.Hook}, Batch{search: s, done: s.done}
	return func() Batch {
		start := time.Now()
		for _, ev := range events {
			if s.cancelled.Load() {
				return Batch{}
			}
			batch.done++
			if ev == nil {
				continue
			}
			if match, ok := l.look(ev); ok {
				batch.matches = append(batch.matches, match)
			}
			if time.Since(start) > batchTime {
				break
			}
		}
		return batch
	}
}

// Accept takes in a batch, unless it belongs to another search. The receiver may be nil.
func (s *Search) Accept(batch Batch) {
	if s == nil || batch.search != s {
		return
	}
	s.busy, s.done = false, batch.done
	for _, m := range batch.matches {
		if m.weak {
			s.weak = append(s.weak, m)
		} else {
			s.matches = append(s.matches, m)
		}
	}
	if s.Finished() && len(s.matches) == 0 {
		s.matches, s.weak = s.weak, nil
	}
}

// Cancel ends the batch in flight. The receiver may be nil.
func (s *Search) Cancel() {
	if s != nil {
		s.cancelled.Store(true)
	}
}

// Text is the text that the search looks for.
func (s *Search) Text() string { return s.text }

// Count is how many events match so far.
func (s *Search) Count() int { return len(s.matches) }

// Finished reports whether every event has been searched.
func (s *Search) Finished() bool { return s.done == len(s.run.Events()) }

// Percent is the share of the events that have been searched.
func (s *Search) Percent() int { return 100 * s.done / max(len(s.run.Events()), 1) }

// turn is how many events are searched before the one of that number. The matches are sorted by it.
func (s *Search) turn(number int) int {
	n := max(len(s.run.Events()), 1)
	return (number - 1 - s.first + n) % n
}

func (s *Search) locate(number int) (int, bool) {
	return slices.BinarySearchFunc(s.matches, s.turn(number), func(m Match, turn int) int {
		return s.turn(m.Event) - turn
	})
}

// At is the match at an event, and its rank from 1 among those found, in the session's order. The rank is 0 if there is
// none. The receiver may be nil.
func (s *Search) At(number int) (m Match, rank int) {
	if s == nil {
		return Match{}, 0
	}
	i, ok := s.locate(number)
	if !ok || s.matches[i].Event != number {
		return Match{}, 0
	}
	earliest, _ := s.locate(1)
	return s.matches[i], (i-earliest+len(s.matches))%len(s.matches) + 1
}

// Any reports whether an event from number first to last matches. The receiver may be nil.
func (s *Search) Any(first, last int) bool {
	if s == nil || len(s.matches) == 0 {
		return false
	}
	i, _ := s.locate(first)
	number := s.matches[i%len(s.matches)].Event
	return first <= number && number <= last
}

// Step is the nearest match after an event, before it if step is -1, or from it on if step is 0, going round the ends.
// It is false if there is none, and while a nearer one may yet be found.
func (s *Search) Step(number, step int) (Match, bool) {
	i, here := s.locate(number)
	if step < 0 || here {
		i += step
	}
	n := len(s.matches)
	if n == 0 || !s.Finished() && (i < 0 || i >= n || s.turn(number) >= s.done) {
		return Match{}, false
	}
	return s.matches[(i+n)%n], true
}
