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

// compareSkipped flags a recorded run of a handler that the replay skips, unless another may have made the record.
func (h *handler) compareSkipped(s *engine.Scope, step replay.Reason) {
	own := h.ownRuns(s)
	if len(own) == 0 || slices.ContainsFunc(s.Listeners(), func(hook *replay.Hook) bool {
		other, ok := hook.Handler.(*handler)
		return ok && other.goesBy(own[0].Command) && other.starts(s.Event) != replay.No
	}) {
		return
	}
	d := s.Decision()
	d.Recorded, d.Disagreement = own, fmt.Sprintf("the replay skips it (%s), but the transcript shows that it ran", step)
}

// compareStarted flags a handler that is missing at a Stop, the one event whose record lists even the silent ones.
func (h *handler) compareStarted(s *engine.Scope) string {
	listed := func(run sessions.HookRun) bool {
		return run.Outcome == succeeded && run.ExitCode == nil && run.Duration > 0
	}
	if h.event != sessions.Stop || h.async || s.Uncertain() || len(s.Decision().Recorded) > 0 || !slices.ContainsFunc(recordedRuns(s), listed) {
		return ""
	}
	return "it would run here, but is not among the hooks that the transcript lists for this Stop"
}

// compareRun holds what the command did against the record, and claims a run that names no hook but has its message.
func (h *handler) compareRun(s *engine.Scope, e protocol.Effect) {
	d, all := s.Decision(), recordedRuns(s)
	for _, run := range all {
		if run.Command == "" && e.Message != "" && !slices.Contains(d.Recorded, run) && strings.TrimSpace(run.Message) == strings.TrimSpace(e.Message) {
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
	now, was := class(e), class(then)
	switch {
	case now == blocked && was != blocked && slices.ContainsFunc(all, blocks):
		// A transcript keeps one denial, however many hooks denied.
	case was == started && now != blocked:
	case now != was && len(d.Recorded) == 0:
		d.Disagreement = fmt.Sprintf("now it %s, but the transcript shows nothing of that", past(now))
	case now != was:
		d.Disagreement = fmt.Sprintf("now it %s, but in the transcript it %s", past(now), past(was))
	case (now == blocked || now == added) && !strings.Contains(then.Message, strings.TrimSpace(e.Message)):
		d.Disagreement = fmt.Sprintf("it %s in the transcript too, but with another message", past(now))
	}
}

func past(outcome string) string {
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

// class is an effect's outcome, with the two that stop something as one.
func class(e protocol.Effect) string {
	if e.Outcome == stopped {
		return blocked
	}
	return e.Outcome
}
