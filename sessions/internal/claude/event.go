package claude

import (
	"cmp"

	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

// An event is a hook event that was derived from a record. It is the [core.Source] of the Event that it embeds, so
// it must define each method of that interface itself: a promoted one would call itself for ever.
type event struct {
	core.Event

	cut    int32 // how many lines the hook's transcript had
	thread *agentThread
	env    *record.Env
	call   *toolCall // on a tool event
	detail *detail   // on any other
}

// detail is what an event has when it is not about a recorded call.
type detail struct {
	label  string
	word   string        // the source, trigger or reason
	text   func() string // the prompt, last message or custom instructions; may be nil
	active bool          // stop_hook_active
	uuid   record.Key    // of its record
	extra  *extra        // on an extra event
}

func (e *event) Client() string               { return core.Claude }
func (e *event) Root() string                 { return e.thread.session.root }
func (e *event) Label() string                { return cmp.Or(e.detail.label, e.detail.word) }
func (e *event) Call() *core.Call             { return core.DecodeCall(e.Summary(), e.appendInput(nil)) }
func (e *event) Before() core.Input           { return e.thread.session.before(e) }
func (e *event) Diff(source string) core.Diff { return e.CutDiff(source, worktree.Whole) }
func (e *event) Transcript() core.Transcript {
	return e.thread.seenAt(e.Name).cut(int(e.cut), e.Number)
}
func (e *event) MainTranscript() core.Transcript { return e.thread.session.mainAt(e) }
func (e *event) Verdict(string) map[string]any   { return nil }

func (e *event) Key() any {
	type key struct {
		name, label string
		record      record.Key
		time        int64
	}
	if e.detail == nil || e.detail.uuid == 0 {
		return nil
	}
	return key{e.Name, e.Label(), e.detail.uuid, e.Time.UnixMilli()}
}

func (e *event) Script() core.Input {
	if script := e.call.runScript(); script.IsString() {
		return core.Input{Text: script.Str(), Origin: core.Recorded, Note: "the script kept with the workflow's run"}
	}
	const why = "the call gives only a scriptPath, and the session's folder has no record of the run"
	return core.NotKnown(why)
}

func (e *event) Waiting() (bool, string) {
	why := e.thread.seenAt(e.Name).waitAt(int(e.cut)).why
	if why == "" && core.IsStop(e.Name) {
		why = e.thread.session.main.ix.waitAt(e.MainTranscript().Len()).task
	}
	return core.WaitingFor(why)
}
