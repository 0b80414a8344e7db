// Package query finds events in a replayed session. A [Filter] keeps the events that meet a query such as
// `tool:Edit outcome:skipped !file:test`. A [Search] looks for a text in payloads, and in the names, reasons, messages
// and prompts of hooks.
package query

import (
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
)

// A subject holds the parts of an event that terms such as tool: and file: test. For a tool call that fired no hook,
// name is empty.
type subject struct {
	name, tool, label string
	files             []string
}

// Filter is a parsed query. Only one goroutine may use it.
type Filter struct {
	text      string
	labels    bool    // a term reads the subject's label
	among     []int32 // if not nil, the only events that it keeps
	label     string  // of those events
	events    []func(subject) bool
	decisions []func(*replay.Hook, playback.Mark) bool
}

// String is the query as it was typed.
func (f *Filter) String() string { return f.text }

// Among narrows the filter to the events with these numbers, which are in order. The query then no longer says
// what is kept, so the label does.
func (f *Filter) Among(events []int32, label string) { f.among, f.label = events, label }

// Label names the events that the filter was narrowed to, or is "".
func (f *Filter) Label() string { return f.label }

// Reparse parses the query again with other names, as after a reload. The new filter keeps the limit set by Among.
func (f *Filter) Reparse(names Names) (*Filter, error) {
	again, err := ParseFilter(f.text, names)
	if again != nil {
		again.Among(f.among, f.label)
	}
	return again, err
}

// NeedsReplay reports whether an event can be judged only once it has been replayed.
func (f *Filter) NeedsReplay() bool { return len(f.decisions) > 0 }

// Keeps reports whether every term holds for an event.
func (f *Filter) Keeps(ev *sessions.Event, run *playback.Run) bool {
	_, listed := slices.BinarySearch(f.among, int32(ev.Position))
	if f.among != nil && !listed {
		return false
	}
	if f.NeedsReplay() && f.Hook(ev, run) < 0 {
		return false
	}
	s := subject{name: ev.Name, tool: ev.Tool, files: ev.Paths()}
	if f.labels {
		s.label = ev.Label()
	}
	root := ev.Root()
	for i, file := range s.files {
		if root != "" && len(file) > len(root)+1 && file[:len(root)] == root && isSeparator(file[len(root)]) {
			s.files[i] = file[len(root)+1:]
		}
	}
	return f.holds(s)
}

func isSeparator(c byte) bool { return c == '/' || c == '\\' }

// KeepsCall is Keeps for a call that fired no hook, whose target stands for its file.
func (f *Filter) KeepsCall(call sessions.Unhooked) bool {
	return f.among == nil && !f.NeedsReplay() &&
		f.holds(subject{tool: call.Tool, files: []string{call.Target}, label: call.Target})
}

func (f *Filter) holds(s subject) bool {
	return !slices.ContainsFunc(f.events, func(term func(subject) bool) bool { return !term(s) })
}

// Admits reports whether a hook's mark meets all the terms about hooks, outcomes and reasons.
// A nil filter admits every mark.
func (f *Filter) Admits(hook *replay.Hook, mark playback.Mark) bool {
	if f != nil {
		for _, term := range f.decisions {
			if !term(hook, mark) {
				return false
			}
		}
	}
	return true
}

// Hook is the index of the first of an event's listeners that the filter admits. It is -1 if there is none,
// and if the filter is nil or says nothing of hooks.
func (f *Filter) Hook(ev *sessions.Event, run *playback.Run) int {
	if f == nil || run == nil || !f.NeedsReplay() {
		return -1
	}
	marks := run.Marks(ev)
	if len(marks) == 0 {
		return -1
	}
	for i, hook := range run.Listeners(ev) {
		if i < len(marks) && f.Admits(hook, marks[i]) {
			return i
		}
	}
	return -1
}
