package playback

import (
	"slices"
	"sync"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

const guestKind = "recorded"

// IsGuest reports whether a hook is known only from the transcript, as when someone else's session is opened without
// their settings. A guest has a name, a mark and its recorded runs. No engine has it, so it can never be run.
func IsGuest(h *replay.Hook) bool { return h != nil && h.Kind == guestKind }

// A guestBook has the guests of one replay and its scouts. Any goroutine may use it.
type guestBook struct {
	mu     sync.Mutex
	hooks  []*replay.Hook
	byName map[guestName]*replay.Hook
	// Most events have the same few parties of guests, so each party is kept once, and known by its place here.
	parties []party
	places  map[party]int32
	at      []int32 // for each event
}

// A party is some guests, in order: those of an earlier party, and one more. The first party has none.
type party struct {
	others int32
	last   *replay.Hook
}

func newGuestBook(events int) *guestBook {
	return &guestBook{
		byName: map[guestName]*replay.Hook{}, parties: []party{{}}, places: map[party]int32{}, at: make([]int32, events),
	}
}

// A guestName tells guests apart. The runs that name no command have one guest for each kind of event.
type guestName struct{ event, command string }

// sign notes the guests whose runs no loaded hook claims at an event, and adds their decisions to the result.
func (b *guestBook) sign(result *replay.Result) {
	runs := result.Unclaimed()
	b.mu.Lock()
	defer b.mu.Unlock()
	here, place := make([]*replay.Hook, 0, 8), int32(0)
	for _, run := range runs {
		if run.Command == settings.BuiltIn {
			continue
		}
		if guest := b.guest(result.Event.Name, run); !slices.Contains(here, guest) {
			here, place = append(here, guest), b.placeOf(party{place, guest})
		}
	}
	b.at[result.Event.Position-1] = place
	result.Decisions = appendGuests(result.Decisions, here, runs)
}

func (b *guestBook) placeOf(p party) int32 {
	if b.places[p] == 0 {
		b.places[p], b.parties = int32(len(b.parties)), append(b.parties, p)
	}
	return b.places[p]
}

func (b *guestBook) guest(event string, run sessions.HookRun) *replay.Hook {
	name := guestName{event, run.Command}
	if b.byName[name] == nil {
		b.byName[name] = &replay.Hook{
			Name: settings.TitleOf(run) + ":" + event + ":" + guestKind, Kind: guestKind, Summary: run.Command,
			Events: []string{event}, Standalone: true,
		}
		b.hooks = append(b.hooks, b.byName[name])
	}
	return b.byName[name]
}

func (b *guestBook) of(ev *sessions.Event) (guests []*replay.Hook) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for p := b.parties[b.at[ev.Position-1]]; p.last != nil; p = b.parties[p.others] {
		guests = append(guests, p.last)
	}
	slices.Reverse(guests)
	return guests
}

// seat is the result with a decision for each of the event's guests, after those of the loaded hooks. It may be nil.
func (b *guestBook) seat(result *replay.Result) *replay.Result {
	if result == nil || len(b.of(result.Event)) == 0 {
		return result
	}
	seated := *result
	seated.Decisions = appendGuests(slices.Clip(result.Decisions), b.of(result.Event), result.Unclaimed())
	return &seated
}

// appendGuests appends a decision for each guest, with those of the runs that are its own.
func appendGuests(decisions []replay.Decision, guests []*replay.Hook, runs []sessions.HookRun) []replay.Decision {
	for _, guest := range guests {
		d := replay.Decision{Hook: guest, Outcome: replay.Unknown}
		for _, run := range runs {
			if run.Command == guest.Summary {
				d.Recorded = append(d.Recorded, run)
			}
		}
		decisions = append(decisions, d)
	}
	return decisions
}

// Guests lists the hooks that the events replayed so far have records of, and that are not loaded. The receiver may be
// nil.
func (r *Run) Guests() []*replay.Hook {
	if r == nil {
		return nil
	}
	r.guests.mu.Lock()
	defer r.guests.mu.Unlock()
	return slices.Clone(r.guests.hooks)
}
