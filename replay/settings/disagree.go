package settings

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/internal/hookreply"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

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
		return run.Outcome == sessions.RunSuccess && run.ExitCode == nil && run.Duration > 0
	}
	if h.Event != sessions.Stop || h.Async || s.Uncertain() ||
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
		unclaimed := run.Command == "" && !slices.Contains(d.Recorded, run)
		if unclaimed && e.Message != "" && sameText(run.Message, e.Message) {
			d.Recorded = append(d.Recorded, run)
		}
	}
	if d.Disagreement != "" || h.Async || e.Async || len(s.Event.Doubts()) > 0 {
		return
	}
	then := sessions.HookRun{Outcome: sessions.RunSuccess}
	for _, run := range d.Recorded {
		quiet := run.Async || run.Outcome == sessions.RunSuccess || run.Outcome == sessions.RunChanged
		if !quiet && (run.Outcome != sessions.RunStarted || then.Outcome == sessions.RunSuccess) {
			then = run
		}
	}
	when := "now"
	if d.Hook.RanElsewhere {
		when = "in the sender's run"
	}
	switch now := e.HookRun; {
	case len(d.Recorded) == 0 && !s.Event.KeepsRuns():
	case !then.Blocks() && now.Outcome != sessions.RunSuccess && slices.ContainsFunc(all, sessions.HookRun.Blocks) &&
		(now.Blocks() || len(d.Recorded) == 0):
		// A transcript keeps one denial, however many hooks denied, and drops the other replies to a denied call.
	case then.Outcome == sessions.RunStarted && !now.Blocks():
	case now.UpdatedOutput != "" && then.Stdout == d.Run.Stdout: // only the client knows which shapes it refuses
	case now.TimedOut && len(d.Recorded) == 0 && slices.ContainsFunc(all, unnamedFailure):
	case now.Outcome == sessions.RunError && len(d.Recorded) == 0 && h.Event == sessions.PermissionRequest:
	case len(d.Recorded) == 0 && now.Outcome != sessions.RunSuccess:
		d.Disagreement = fmt.Sprintf("%s it %s, but the transcript shows nothing of that", when, pastTense(now))
	default:
		d.Disagreement = difference(then, now, when)
	}
}

// difference says how two runs of one hook differ, or is "". when names the later one, as "now" does.
func difference(then, now sessions.HookRun, when string) string {
	switch {
	case now.Outcome != then.Outcome && !(now.Blocks() && then.Blocks()):
		return fmt.Sprintf("%s it %s, but in the transcript it %s", when, pastTense(now), pastTense(then))
	case now.Outcome == sessions.RunError || now.Outcome == sessions.RunSuccess || then.Message+then.Stdout == "":
		return ""
	case !strings.Contains(Steady(then.Message), Steady(now.Message)) && !failedClosed(then):
		return fmt.Sprintf("it %s in the transcript too, but with another message", pastTense(now))
	case !sameText(then.UpdatedInput, now.UpdatedInput) || !sameText(then.UpdatedOutput, now.UpdatedOutput):
		return fmt.Sprintf("it %s in the transcript too, but with another rewrite", pastTense(now))
	}
	return ""
}

// unnamedFailure reports whether a run failed and names no hook, as one that timed out after a call does.
func unnamedFailure(run sessions.HookRun) bool {
	return run.Command == "" && run.Outcome == sessions.RunError
}

// failedClosed reports whether a block is the client's own, for a hook that failed.
func failedClosed(run sessions.HookRun) bool {
	return strings.Contains(run.Message, `onFailure is "block"`)
}

func pastTense(run sessions.HookRun) string {
	if run.Outcome == sessions.RunSuccess || run.Outcome == sessions.RunStarted {
		return "let the event through"
	}
	return run.Words()
}

// unsteady matches what differs between two runs of one hook on one input: absolute paths, dates, times and durations.
var unsteady = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`(?:\B~?/|\b[A-Za-z]:\\)[^\s"':,;)]+`,
		`\d{4}-\d\d-\d\dT?`,
		`\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?(?:Z|[+-]\d\d:?\d\d| [A-Z]{3,4}\b)?(?: \d{4})?`,
		`\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) [A-Z][a-z]{2} +\d+`,
		`\b\d+(?:\.\d+)? ?(?:ms|s|secs?|seconds?)\b`,
	}, "|"))
})

// programPath matches how a program names itself in a message, as in "/usr/bin/python3: can't open file".
var programPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^/[^\s:]*/([^\s:/]+: )`) })

// Steady is a hook's text without those parts.
func Steady(text string) string {
	text = programPath().ReplaceAllString(text, "$1")
	text = strings.TrimSpace(unsteady().ReplaceAllString(hookreply.Kept(text), "…"))
	return strings.TrimSuffix(text, ".") // a record may lack the full stop
}

func sameText(a, b string) bool { return Steady(a) == Steady(b) }
