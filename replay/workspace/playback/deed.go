package playback

import (
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/sessions"
)

// A Deed is what a hook did to an event, in one byte. A greater one weighs more.
type Deed uint8

// The deeds.
const (
	NoDeed Deed = iota
	ChangedFile
	Notified
	AddedContext
	Allowed
	Rewrote
	Failed
	TimedOut
	AskedPerson
	Blocked
)

// String is the deed in a word or two, such as "blocked".
func (d Deed) String() string {
	return [...]string{
		"", "changed", "notice", "context", "allowed", "rewrote", "failed", "timed out", "ask", "blocked",
	}[d]
}

var actionDeeds = map[string]Deed{
	replay.Notify: Notified, replay.Warn: AddedContext, replay.Allow: Allowed, replay.Rewrite: Rewrote,
	replay.Ask: AskedPerson, replay.Block: Blocked,
}

func deedOf(d *replay.Decision, s outcome.Standing) Deed {
	changed := func(run sessions.HookRun) bool { return run.Outcome == sessions.RunChanged }
	switch {
	case s.Kind == outcome.Fired:
		return actionDeeds[s.Action]
	case s.TimedOut:
		return TimedOut
	case s.Kind == outcome.Failed:
		return Failed
	case s.Basis == outcome.Past && slices.ContainsFunc(d.Recorded, changed):
		return ChangedFile
	}
	return NoDeed
}
