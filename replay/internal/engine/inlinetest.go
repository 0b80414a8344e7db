package engine

import (
	"github.com/hooktui/hooktui/sessions"
)

// Test is an inline test: one event for its hook alone, and the reply expected.
type Test struct {
	// Input is the input as it was written, for the test's id.
	Input  string
	Source Source
	Event  func() (*sessions.Event, error)
	// Verdict overrides fields of the stubbed verdict.
	Verdict map[string]any
	Host    Host
	// Expect is block, warn, allow or ask. Pattern is a regex to find in the message.
	Expect, Pattern string
	// Explicit makes allow demand an allow reply, where no reply would do.
	Explicit bool
	// Skip says why the test cannot be run, or is "".
	Skip string
}

// Decide runs a hook alone at the test's event, on the test's host and with a model that fires.
func (t Test) Decide(h *Hook, ev *sessions.Event, upstream string) Decision {
	e := New([]*Hook{h}, Options{
		Verdicts: Verdicts{Default: VerdictsFire, Stub: t.Verdict},
		Machine:  Machine{Host: &t.Host},
		Upstream: upstream,
	})
	defer e.Close()
	return e.Replay(ev).Decisions[0]
}
