package codex

import (
	"cmp"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// An event is a hook event that was derived from records. It is the [core.Source] of the Event that it embeds, so it
// must define each method of that interface itself.
type event struct {
	core.Event
	thread *thread
	turn   *turn
	env    *env
	call   *call // on a tool event
	cut    int   // how many records the hook's transcript had

	label    string
	text     int     // the record with the prompt or the last message
	blocked  int     // the record that shows that a hook blocked this prompt or stop
	contexts []int   // the records with what hooks added
	active   bool    // stop_hook_active
	typed    *string // a blocked prompt, which only the client's history has
}

func (e *event) Client() string             { return core.Codex }
func (e *event) Root() string               { return e.thread.session.main.root }
func (e *event) Summary() *toolcall.Summary { return &e.call.Summary }
func (e *event) Call() *core.Call {
	return core.DecodeCall(e.Summary(), e.thread.input(e.call, e.Name))
}
func (e *event) Before() core.Input            { return core.NotKnown("the call names no file") }
func (e *event) Script() core.Input            { return core.NotKnown("the call has no script") }
func (e *event) Transcript() core.Transcript   { return core.Cut(e.thread, e.cut, e.Number) }
func (e *event) Waiting() (bool, string)       { return core.WaitingFor("") }
func (e *event) Verdict(string) map[string]any { return nil }
func (e *event) Payload() []byte               { return e.AppendPayload(nil) }
func (e *event) Field(key string) string       { return rawjson.Value(e.Member(key)).Str() }

// KeepsRuns is false, since the client records only some effects of hooks, and no run.
func (e *event) KeepsRuns() bool { return false }

func (e *event) Label() string {
	if e.Name == core.PreCompact || e.Name == core.PostCompact {
		return e.Field("trigger")
	}
	return cmp.Or(e.label, e.Field("reason"))
}

func (e *event) Key() any {
	type key struct {
		name, turn string
		time       int64
	}
	if e.turn.id == "" || e.call != nil {
		return nil
	}
	return key{e.Name, e.turn.id, e.Time.UnixMilli()}
}

// MainTranscript is the file that transcript_path names. That is a subagent's own, except at its stop.
func (e *event) MainTranscript() core.Transcript {
	if e.Name != core.SubagentStop {
		return e.Transcript()
	}
	if parent := e.thread.parent; parent != nil {
		return core.Cut(parent, parent.linesBy(e.Time), e.Number)
	}
	return core.Transcript{}
}

// input is the tool_input of a call at an event. For a patch that a script computed, it is rebuilt from the changes.
func (t *thread) input(c *call, event string) rawjson.Value {
	if c.rewritten && event != core.PreToolUse {
		return itemRequest(t.record(c.item)).input
	}
	if c.short != nil && event != core.PermissionRequest {
		return c.short
	}
	q := t.request(c)
	if q.input == nil && c.item != none {
		return rebuiltPatch(t.record(c.item).changes)
	}
	if event == core.PermissionRequest && q.justification != "" && q.input != nil {
		return append(rawjson.AppendQuote(append(q.input[:len(q.input)-1], `,"description":`...), q.justification), '}')
	}
	return q.input
}

// lacksInput reports whether no record holds the tool_input that hooks got.
func (c *call) lacksInput() bool { return !c.known && (c.item == none || c.Name == applyPatch) }

func (e *event) Doubts() map[string]string {
	doubts := map[string]string{}
	note := func(holds bool, key, why string) {
		if holds {
			doubts[key] = why
		}
	}
	note(e.Name == core.UserPromptSubmit && e.text == none && e.typed == nil, "prompt",
		"a blocked prompt is kept only in history.jsonl, which does not have this one")
	if c := e.call; c != nil {
		note(c.lacksInput(), "tool_input", "the script computes it, and no record holds it")
		note(c.ID == "" && e.Name != core.PermissionRequest, "tool_use_id", "no record holds the id of this call")
		post, inScript := e.Name == core.PostToolUse, c.run != nil
		note(post && inScript && c.item == none, "tool_response", "the call left no record of its own")
		note(post && inScript && c.polled, "tool_response", "hooks got only what the last poll printed")
	}
	return doubts
}
