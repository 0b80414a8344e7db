package settings

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// recordedRuns decodes the event's runs once for all its handlers.
func recordedRuns(s *engine.Scope) []sessions.HookRun {
	type key struct{}
	kept := engine.Shared[struct {
		runs []sessions.HookRun
		read bool
	}](s, key{})
	if !kept.read {
		kept.runs, kept.read = s.Event.Recorded(), true
	}
	return kept.runs
}

// goesBy reports whether the client's records would name the handler by that text.
func (h *handler) goesBy(command string) bool {
	if command == "" {
		return false
	}
	if command == h.shown() || command == h.Status {
		return true
	}
	// Some records have the plugin's root filled in, and it changes with each version.
	before, after, ok := strings.Cut(h.shown(), pluginRootWord())
	rest, starts := strings.CutPrefix(command, before)
	root, ends := strings.CutSuffix(rest, after)
	return ok && starts && ends && strings.Contains(root+"/", "/"+h.Plugin.Name+"/")
}

func (h *handler) ownRuns(s *engine.Scope) (own []sessions.HookRun) {
	for _, run := range recordedRuns(s) {
		if h.goesBy(run.Command) {
			own = append(own, run)
		}
	}
	return own
}

// attribute gives a handler that matched its recorded runs, or notes that it left none.
func (h *handler) attribute(s *engine.Scope) {
	d := s.Decision()
	d.Recorded = h.ownRuns(s)
	d.Disagreement = h.compareStarted(s)
	contested := false
	for _, run := range recordedRuns(s) {
		if !h.mayHaveLeft(s, run) {
			continue
		}
		if h.client.Traits().NamesNoHook || h.hasRival(s, run) {
			contested = true
		} else {
			d.Recorded = append(d.Recorded, run)
		}
	}
	d.Silent = len(d.Recorded) == 0 && !contested && d.Disagreement == "" && !s.Uncertain() && s.Event.KeepsRuns()
}

// mayHaveLeft reports whether a run that names no command can be the handler's. It cannot if another record tells how
// the handler ended. A formatter's change is recorded apart from whatever it printed.
func (h *handler) mayHaveLeft(s *engine.Scope, run sessions.HookRun) bool {
	ended := func(own sessions.HookRun) bool { return own.Outcome != sessions.RunStarted }
	switch {
	case run.Command != "", h.Async && !run.Async:
		return false
	case run.Async && run.Blocks():
		return h.Rewakes
	case run.Async:
		return h.Async || !slices.ContainsFunc(h.rivals(s), func(other *handler) bool { return other.Async })
	}
	return run.Outcome == sessions.RunChanged || !slices.ContainsFunc(h.ownRuns(s), ended)
}

// rivals are the other handlers that the client may have started at this event.
func (h *handler) rivals(s *engine.Scope) (others []*handler) {
	for _, hook := range s.Listeners() {
		other := handlerOf(hook)
		if other != nil && !h.identical(other) && other.starts(s.Event) != replay.No {
			others = append(others, other)
		}
	}
	return others
}

// hasRival reports whether another loaded hook can have left the run.
func (h *handler) hasRival(s *engine.Scope, run sessions.HookRun) bool {
	return slices.ContainsFunc(s.Listeners(), func(hook *replay.Hook) bool { return handlerOf(hook) == nil }) ||
		slices.ContainsFunc(h.rivals(s), func(other *handler) bool { return other.mayHaveLeft(s, run) })
}

// Reproduces reports whether a hook was run again and replied as a recorded run did, which shows whose that run was.
func Reproduces(d *replay.Decision, run sessions.HookRun) bool {
	return d.Run != nil && d.Message != "" && run.Blocks() == (d.Action == replay.Block) &&
		sameText(run.Message, d.Message)
}
