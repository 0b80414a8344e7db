package settings

import (
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
)

// Covered compares the hooks that a transcript recorded with those that are loaded. A hook that printed nothing mostly
// leaves no record, so the transcript's list may be short.
type Covered struct {
	// Recorded has an entry for each command or prompt that the transcript names, in order of first appearance.
	Recorded []Recorded
	// Unnamed counts the runs for which the client did not say which hook it was.
	Unnamed int
}

// Recorded is one hook that a transcript names.
type Recorded struct {
	// Command is its command or prompt: text from the transcript, never to be run.
	Command string
	Events  []string
	Runs    int
	// Hook is the loaded hook that goes by that command, or nil.
	Hook *replay.Hook
	// Dispatcher means that it is `capt-hook run` or `hooktui run`, for which gate files and Python hooks stand in.
	Dispatcher bool
}

// Coverage says which hooks the session recorded, and which of those are among hooks.
func Coverage(s *sessions.Session, hooks []*replay.Hook) Covered {
	var c Covered
	index := map[string]int{}
	for _, ev := range s.Events() {
		for _, run := range ev.Recorded() {
			if run.Command == "" {
				c.Unnamed++
				continue
			}
			if run.Command == "callback" { // the client's own
				continue
			}
			if _, seen := index[run.Command]; !seen {
				index[run.Command] = len(c.Recorded)
				_, dispatches := (&handler{place: &place{}, kind: kindCommand, text: run.Command}).dispatcher(replay.Source{})
				c.Recorded = append(c.Recorded, Recorded{Command: run.Command, Dispatcher: dispatches && !run.Prompt})
			}
			r := &c.Recorded[index[run.Command]]
			if r.Runs++; !slices.Contains(r.Events, ev.Name) {
				r.Events = append(r.Events, ev.Name)
				r.findHook(hooks, ev.Name)
			}
		}
	}
	return c
}

func (r *Recorded) findHook(hooks []*replay.Hook, event string) {
	for _, hook := range hooks {
		if h, ok := hook.Handler.(*handler); ok && r.Hook == nil && h.event == event && h.goesBy(r.Command) {
			r.Hook = hook
		}
	}
}
