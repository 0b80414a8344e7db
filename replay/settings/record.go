package settings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// Short names for the outcomes of a run.
const (
	started   = sessions.RunStarted
	succeeded = sessions.RunSuccess
	added     = sessions.RunContext
	blocked   = sessions.RunBlocked
	stopped   = sessions.RunStopped
	failed    = sessions.RunError
)

func blocks(run sessions.HookRun) bool { return run.Outcome == blocked || run.Outcome == stopped }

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
	if command == h.shown() || command == h.status {
		return true
	}
	// Some records have the plugin's root filled in, and it changes with each version.
	before, after, ok := strings.Cut(h.shown(), "${CLAUDE_PLUGIN_ROOT}")
	rest, starts := strings.CutPrefix(command, before)
	root, ends := strings.CutSuffix(rest, after)
	return ok && starts && ends && strings.Contains(root+"/", "/"+h.plugin.name+"/")
}

func (h *handler) ownRuns(s *engine.Scope) (own []sessions.HookRun) {
	for _, run := range recordedRuns(s) {
		if h.goesBy(run.Command) {
			own = append(own, run)
		}
	}
	return own
}

// compareSkipped notes a disagreement where the replay skips a handler that the transcript shows to have run. It notes
// none if another handler with the same command may have left that record.
func (h *handler) compareSkipped(s *engine.Scope, step replay.Reason) {
	own := h.ownRuns(s)
	if len(own) == 0 || slices.ContainsFunc(s.Listeners(), func(hook *replay.Hook) bool {
		other := handlerOf(hook)
		return other != nil && other.goesBy(own[0].Command) && other.starts(s.Event) != replay.No
	}) {
		return
	}
	d := s.Decision()
	d.Recorded, d.Disagreement = own, fmt.Sprintf("the replay skips it (%s), but the transcript shows that it ran",
		step)
}

// compareStarted returns the disagreement where a handler would run at a Stop whose record does not list it, or "".
// Only a Stop's record lists the hooks that printed nothing.
func (h *handler) compareStarted(s *engine.Scope) string {
	listed := func(run sessions.HookRun) bool {
		return run.Outcome == succeeded && run.ExitCode == nil && run.Duration > 0
	}
	if h.event != sessions.Stop || h.async || s.Uncertain() ||
		len(s.Decision().Recorded) > 0 || !slices.ContainsFunc(recordedRuns(s), listed) {
		return ""
	}
	return "it would run here, but is not among the hooks that the transcript lists for this Stop"
}

// compareRun compares what the command did just now with what the transcript recorded. A recorded run that names no
// command is taken to be this handler's if it has the same message.
func (h *handler) compareRun(s *engine.Scope, e protocol.Effect) {
	d, all := s.Decision(), recordedRuns(s)
	for _, run := range all {
		if run.Command == "" && e.Message != "" && !slices.Contains(d.Recorded, run) &&
			strings.TrimSpace(run.Message) == strings.TrimSpace(e.Message) {
			d.Recorded = append(d.Recorded, run)
		}
	}
	if d.Disagreement != "" || h.async {
		return
	}
	then := protocol.Effect{Outcome: succeeded}
	for _, run := range d.Recorded {
		if run.Outcome != succeeded && (run.Outcome != started || then.Outcome == succeeded) {
			then = protocol.Effect{Outcome: run.Outcome, Message: run.Message}
		}
	}
	now, was := coarseOutcome(e), coarseOutcome(then)
	switch {
	case now == blocked && was != blocked && slices.ContainsFunc(all, blocks):
		// A transcript keeps one denial, however many hooks denied.
	case was == started && now != blocked:
	case now != was && len(d.Recorded) == 0:
		d.Disagreement = fmt.Sprintf("now it %s, but the transcript shows nothing of that", pastTense(now))
	case now != was:
		d.Disagreement = fmt.Sprintf("now it %s, but in the transcript it %s", pastTense(now), pastTense(was))
	case (now == blocked || now == added) && !strings.Contains(then.Message, strings.TrimSpace(e.Message)):
		d.Disagreement = fmt.Sprintf("it %s in the transcript too, but with another message", pastTense(now))
	}
}

func pastTense(outcome string) string {
	switch outcome {
	case blocked:
		return "blocked"
	case added:
		return "added context"
	case failed:
		return "failed"
	}
	return "let the event through"
}

// coarseOutcome is an effect's outcome, with stopping the agent counted as a block.
func coarseOutcome(e protocol.Effect) string {
	if e.Outcome == stopped {
		return blocked
	}
	return e.Outcome
}
