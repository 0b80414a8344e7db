package settings

import (
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
)

// BuiltIn is the command by which a transcript names a hook that is part of the client.
const BuiltIn = "callback"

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

// Coverage has an entry for each command or prompt that the session names, in order of first appearance, and says
// which of those are among hooks. A hook that printed nothing mostly leaves no record, so the list may be short.
func Coverage(s *sessions.Session, hooks []*replay.Hook) []Recorded {
	var all []Recorded
	var runs []sessions.HookRun
	index := map[string]int{}
	for _, ev := range s.Events() {
		runs = ev.AppendRecorded(runs[:0])
		for _, run := range runs {
			if run.Command == "" || run.Command == BuiltIn {
				continue
			}
			if _, seen := index[run.Command]; !seen {
				index[run.Command] = len(all)
				h := recordedCommand(run.Command)
				_, dispatches := h.dispatcher(replay.Source{})
				all = append(all, Recorded{Command: run.Command, Dispatcher: dispatches && !run.Prompt})
			}
			r := &all[index[run.Command]]
			r.Runs++
			if !slices.Contains(r.Events, ev.Name) {
				r.Events = append(r.Events, ev.Name)
				r.findHook(hooks, ev.Name)
			}
		}
	}
	return all
}

func (r *Recorded) findHook(hooks []*replay.Hook, event string) {
	for _, hook := range hooks {
		if h := handlerOf(hook); h != nil && r.Hook == nil && h.Event == event && h.goesBy(r.Command) {
			r.Hook = hook
		}
	}
}
