package claude

import (
	"iter"
	"slices"

	"github.com/hooktui/hooktui/internal/ahead"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
	"github.com/hooktui/hooktui/sessions/internal/worktree/effects"
)

// withShellRuns yields each event with the shell line that it ends, or nil. The lines are read and parsed on another
// core, since that is half the work of following a session's files.
func withShellRuns(events []*event) iter.Seq2[*event, *effects.Run] {
	const batchSize = 256
	readBatch := func(batch []*event) []*effects.Run {
		runs := make([]*effects.Run, len(batch))
		for i, e := range batch {
			if e.endsCall() && e.call.Kind == toolcall.Bash && !e.call.rewrittenUnseen() {
				runs[i] = e.call.shellRun()
			}
		}
		return runs
	}
	return func(yield func(*event, *effects.Run) bool) {
		done := 0
		for runs := range ahead.Map(slices.Chunk(events, batchSize), readBatch) {
			for _, run := range runs {
				if !yield(events[done], run) {
					return
				}
				done++
			}
		}
	}
}

// endsCall reports whether the event is the last of a call that was started.
func (e *event) endsCall() bool {
	if e.Name == core.PreToolUse {
		return e.call.outcome == record.Interrupted || e.call.outcome == record.Unanswered
	}
	return e.Name == core.PostToolUse || e.Name == core.PostToolUseFailure
}

func (c *toolCall) shellRun() *effects.Run {
	run := &effects.Run{
		Command: c.input().Get("command").Str(), Dir: c.dir(), Output: c.shellOutput, Altered: c.resultReplaced(),
	}
	if c.outcome == record.Failed {
		run.Outcome = effects.Failed
	} else if c.outcome == record.Succeeded && !c.Detached {
		run.Outcome = effects.Succeeded
	}
	run.Parse()
	return run
}

// shellOutput is what a Bash call printed, or else what the client said of it.
func (c *toolCall) shellOutput() string {
	if result := c.toolUseResult(); result.Get("stdout").IsString() && !result.Get("backgroundTaskId").Truthy() {
		return result.Get("stdout").Str() + "\n" + result.Get("stderr").Str()
	}
	return c.resultText()
}
