package replay

import (
	"slices"
	"sort"
)

// fire is what one run of a hook leaves behind for later events.
type fire struct {
	event       int
	hook, agent string
	counts      bool     // towards max_fires
	marksTurn   bool     // silences the hooks that fire once a turn
	lines       int      // the transcript's length then, if it marks the turn
	consumed    []string // the prose that its signals scored
	echoes      []string // sentences of its message that later signals ignore
}

// ledger holds every fire with its event's number and never forgets, so the state at any event can be looked up.
type ledger struct {
	counted  map[hookAgent][]int
	marks    []fire
	echoes   []fire
	consumed map[hookText]int
}

type hookAgent struct{ hook, agent string }

type hookText struct{ hook, text string }

func (l *ledger) add(fires ...fire) {
	for _, f := range fires {
		if l.counted == nil {
			l.counted, l.consumed = map[hookAgent][]int{}, map[hookText]int{}
		}
		if key := (hookAgent{f.hook, f.agent}); f.counts {
			l.counted[key] = append(l.counted[key], f.event)
		}
		for _, text := range f.consumed {
			l.consumed[hookText{f.hook, text}] = f.event
		}
		if f.marksTurn {
			l.marks = append(l.marks, f)
		}
		if len(f.echoes) > 0 {
			l.echoes = append(l.echoes, f)
		}
	}
}

// before is the part of fires from events before that one.
func before(fires []fire, event int) []fire {
	return fires[:sort.Search(len(fires), func(i int) bool { return fires[i].event >= event })]
}

// fireCount is how often the running hook has fired for this agent, and at which event last.
func (s *Scope) fireCount() (count, last int) {
	events := s.engine.ledger.counted[hookAgent{s.fire.hook, s.fire.agent}]
	if count = sort.SearchInts(events, s.Event.Number); count > 0 {
		last = events[count-1]
	}
	for _, f := range s.fires {
		if f.counts && f.hook == s.fire.hook {
			count, last = count+1, f.event
		}
	}
	return count, last
}

// lastMark is the latest fire that marked a turn.
func (s *Scope) lastMark() (fire, bool) {
	for _, fires := range [][]fire{{s.fire}, s.fires, before(s.engine.ledger.marks, s.Event.Number)} {
		for _, f := range slices.Backward(fires) {
			if f.marksTurn {
				return f, true
			}
		}
	}
	return fire{}, false
}

// MarkTurn silences the hooks that fire once a turn, until the next user prompt.
func (s *Scope) MarkTurn() {
	s.fire.marksTurn, s.fire.lines = true, s.Event.Transcript().Len()
}

// firedThisTurn skips the hook when any hook has marked the transcript's current turn.
func firedThisTurn(s *Scope) error {
	f := Finding{Holds: true, Detail: "no hook has fired in this turn"}
	if mark, ok := s.lastMark(); ok {
		if t := s.Event.Transcript(); t.Len() > 0 && mark.lines > t.TurnStart() {
			f = Finding{Cause: mark.event, Detail: s.Sayf("silenced: `%s` fired at event %d in this turn", mark.hook, mark.event)}
			if mark.agent != s.Event.AgentID {
				f.Detail = s.Sayf("silenced: `%s` fired at event %d, at line %d of another agent's transcript, and agents share one mark",
					mark.hook, mark.event, mark.lines)
			}
		}
	}
	return s.Require("fired_this_turn", "", f, nil)
}

// consumedAt is the event at which the running hook's signals used up text, or 0.
func (s *Scope) consumedAt(text string) int {
	if event, ok := s.engine.ledger.consumed[hookText{s.fire.hook, text}]; ok && event < s.Event.Number {
		return event
	}
	return 0
}

const echoMemory = 40

// echoes are the latest sentences that signal-scored nudges have said, oldest first.
func (s *Scope) echoes() []string {
	var sentences []string
	for _, fires := range [][]fire{s.fires, before(s.engine.ledger.echoes, s.Event.Number)} {
		for i := len(fires) - 1; i >= 0 && len(sentences) < echoMemory; i-- {
			sentences = slices.Concat(fires[i].echoes, sentences)
		}
	}
	return sentences[max(0, len(sentences)-echoMemory):]
}
