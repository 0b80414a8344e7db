package engine

import (
	"cmp"
	"slices"
	"sort"

	"github.com/hooktui/hooktui/sessions"
)

// Fire is what one run of a hook leaves behind for later events. Bundles and the live hook store it as this JSON.
type Fire struct {
	Event int    `json:"event"`
	Sub   int    `json:"sub,omitempty"`
	Hook  string `json:"hook"`
	Agent string `json:"agent,omitempty"`
	// Counts means that the fire counts towards the hook's MaxFires.
	Counts bool `json:"counts,omitempty"`
	// MarksTurn silences the hooks that fire once a turn. Lines is the length that the transcript had, for such a fire
	// and for a block at a stop.
	MarksTurn bool `json:"marks_turn,omitempty"`
	Lines     int  `json:"lines,omitempty"`
	// Consumed is the prose that its signals scored, and Echoes the sentences of its message that later signals ignore.
	Consumed []string `json:"consumed,omitempty"`
	Echoes   []string `json:"echoes,omitempty"`
}

// ID is that of the fire's event.
func (f Fire) ID() sessions.EventID { return sessions.EventID{Number: f.Event, Sub: f.Sub} }

// fire is a Fire with its place in this engine's order: its event's position, or 0 for one that the engine was given.
type fire struct {
	Fire
	at int
	by *Hook // nil for one that the engine was given
}

// reaches reports whether a hook would know of the fire.
func (f fire) reaches(h *Hook) bool { return f.by == nil || f.by.SharesProcess(h) }

// ledger holds every fire with its event's position and never forgets, so the state at any event can be looked up.
type ledger struct {
	all      []*fire
	counted  map[hookAgent][]*fire
	marks    []*fire
	echoes   []*fire
	consumed map[hookText]*fire // the first, since a hook that guards can score a text again
}

type hookAgent struct{ hook, agent string }

type hookText struct{ hook, text string }

func (l *ledger) add(fires ...*fire) {
	for _, f := range fires {
		if l.counted == nil {
			l.counted, l.consumed = map[hookAgent][]*fire{}, map[hookText]*fire{}
		}
		l.all = append(l.all, f)
		if key := (hookAgent{f.Hook, f.Agent}); f.Counts {
			l.counted[key] = append(l.counted[key], f)
		}
		for _, text := range f.Consumed {
			key := hookText{f.Hook, text}
			l.consumed[key] = cmp.Or(l.consumed[key], f)
		}
		if f.MarksTurn {
			l.marks = append(l.marks, f)
		}
		if len(f.Echoes) > 0 {
			l.echoes = append(l.echoes, f)
		}
	}
}

// before returns the fires that came before the event at that position.
func before(fires []*fire, event int) []*fire {
	return fires[:sort.Search(len(fires), func(i int) bool { return fires[i].at >= event })]
}

// fireCount is how often the running hook has fired for this agent, and its latest fire.
func (s *Scope) fireCount() (count int, last Fire) {
	fires := before(s.engine.ledger.counted[hookAgent{s.fire.Hook, s.fire.Agent}], s.fire.at)
	count = len(fires)
	if count > 0 {
		last = fires[count-1].Fire
	}
	for _, f := range s.fires {
		if f.Counts && f.Hook == s.fire.Hook {
			count, last = count+1, f.Fire
		}
	}
	return count, last
}

// spent reports whether a hook that has fired count times for one agent has reached its MaxFires.
func (h *Hook) spent(count int) bool { return h.MaxFires != nil && count >= *h.MaxFires }

// Unspent leaves out the hooks that have used up their fires for an agent. An engine would skip them too, but only
// after their conditions, which may read the whole transcript. A focus hook stays, since other hooks' blocks go by its
// settings.
func Unspent(hooks []*Hook, fires []Fire, agent string) []*Hook {
	var l ledger
	for _, f := range fires {
		l.add(&fire{Fire: f})
	}
	return slices.DeleteFunc(slices.Clone(hooks), func(h *Hook) bool {
		return h.spent(len(l.counted[hookAgent{h.Name, agent}])) && h.Focus == nil
	})
}

// lastPlacedFire is the running hook's latest fire for this agent whose place in the transcript is known, if any.
func (s *Scope) lastPlacedFire() Fire {
	own := s.engine.ledger.counted[hookAgent{s.fire.Hook, s.fire.Agent}]
	for _, f := range slices.Backward(before(own, s.fire.at)) {
		if f.Lines > 0 {
			return f.Fire
		}
	}
	return Fire{}
}

// firesLost says why the session's fires cannot be counted, or is nil.
func (s *Scope) firesLost() error {
	if host := s.Host(); host != nil {
		return host.FiresLost
	}
	return nil
}

// lastMark is the latest fire that marked a turn in the running hook's process.
func (s *Scope) lastMark() (*fire, bool) {
	for _, fires := range [][]*fire{{&s.fire}, s.fires, before(s.engine.ledger.marks, s.fire.at)} {
		for _, f := range slices.Backward(fires) {
			if f.MarksTurn && f.reaches(s.Hook()) {
				return f, true
			}
		}
	}
	return nil, false
}

// consumedAt is the event at which the running hook's signals used up text, if they did.
func (s *Scope) consumedAt(text string) (sessions.EventID, bool) {
	f := s.engine.ledger.consumed[hookText{s.fire.Hook, text}]
	if f == nil || s.guarding() {
		return sessions.EventID{}, false
	}
	return f.ID(), f.at < s.fire.at
}

const echoMemory = 40

// echoes are the latest sentences that signal-scored nudges have said, oldest first.
func (s *Scope) echoes() []string {
	var sentences []string
	for _, fires := range [][]*fire{s.fires, before(s.engine.ledger.echoes, s.fire.at)} {
		for i := len(fires) - 1; i >= 0 && len(sentences) < echoMemory; i-- {
			if fires[i].reaches(s.Hook()) {
				sentences = slices.Concat(fires[i].Echoes, sentences)
			}
		}
	}
	return sentences[max(0, len(sentences)-echoMemory):]
}
