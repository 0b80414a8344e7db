package codex

import (
	"cmp"
	"slices"
	"strconv"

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

// The keys of each payload, in the client's order.
var (
	placeKeys = []string{"transcript_path", "cwd", "hook_event_name", "model"}
	turnKeys  = slices.Concat([]string{"session_id", "turn_id"}, placeKeys, []string{"permission_mode"})
	agentKeys = slices.Concat([]string{"session_id", "turn_id", "agent_id", "agent_type"}, placeKeys)
	toolKeys  = slices.Concat(agentKeys, []string{
		"permission_mode", "tool_name", "tool_input", "tool_response", "tool_use_id", "parent_tool_use_id",
		"workspace_cwd", "tool_target_is_remote",
	})
	payloadKeys = map[string][]string{
		core.SessionStart:      slices.Concat([]string{"session_id"}, placeKeys, []string{"permission_mode", "source"}),
		core.SessionEnd:        {"session_id", "transcript_path", "cwd", "hook_event_name", "reason"},
		core.UserPromptSubmit:  slices.Concat(turnKeys, []string{"prompt"}),
		core.Stop:              slices.Concat(turnKeys, []string{"stop_hook_active", "last_assistant_message"}),
		core.Interrupt:         turnKeys,
		core.PreCompact:        slices.Concat(agentKeys, []string{"trigger"}),
		core.PostCompact:       slices.Concat(agentKeys, []string{"trigger"}),
		core.SubagentStart:     slices.Concat(turnKeys, []string{"agent_id", "agent_type"}),
		core.PreToolUse:        toolKeys,
		core.PostToolUse:       toolKeys,
		core.PermissionRequest: slices.Concat(agentKeys, []string{"permission_mode", "tool_name", "tool_input"}),
		core.SubagentStop: {
			"session_id", "turn_id", "transcript_path", "agent_transcript_path", "cwd", "hook_event_name", "model",
			"permission_mode", "stop_hook_active", "agent_id", "agent_type", "last_assistant_message",
		},
	}
)

func (e *event) AppendPayload(dst []byte) []byte {
	separator := byte('{')
	for _, key := range payloadKeys[e.Name] {
		if value := e.value(key); len(value) > 0 {
			dst = append(append(rawjson.AppendQuote(append(dst, separator), key), ':'), value...)
			separator = ','
		}
	}
	return append(dst, '}')
}

func (e *event) Member(key string) []byte {
	if !slices.Contains(payloadKeys[e.Name], key) {
		return nil
	}
	return e.value(key)
}

// value is the JSON of a member of the payload, or nil if the event has none or no record holds it.
func (e *event) value(key string) rawjson.Value {
	switch c := e.call; {
	case key == "stop_hook_active":
		return strconv.AppendBool(nil, e.active)
	case key == "prompt" && e.typed != nil:
		return quote(*e.typed)
	case (key == "prompt" || key == "last_assistant_message") && e.text != none:
		return quote(joined(e.thread.record(e.text).content))
	case key == "tool_input" && !c.lacksInput():
		return e.thread.input(c, e.Name)
	case key == "tool_response" && e.Name == core.PostToolUse:
		return e.thread.response(c)
	case key == "tool_target_is_remote" && c.Name == applyPatch:
		return rawjson.Value("false")
	}
	if word := e.word(key); word != "" {
		return quote(word)
	}
	return nil
}

// word is a member that is a short string, or "".
func (e *event) word(key string) string {
	t, c := e.thread, e.call
	switch {
	case key == "session_id":
		return t.session.main.sessionID
	case key == "turn_id":
		return e.turn.id
	case key == "transcript_path":
		return e.MainTranscript().Path()
	case key == "agent_transcript_path":
		return t.path
	case key == "cwd" && c != nil:
		return c.dir
	case key == "cwd":
		return e.env.cwd
	case key == "hook_event_name":
		return e.Name
	case key == "model":
		return e.env.model
	case key == "permission_mode":
		return e.env.mode
	case key == "agent_id":
		return e.AgentID
	case key == "agent_type" && t.isAgent:
		return t.agentType
	case key == "source":
		return e.label
	case key == "reason":
		return "other"
	case key == "trigger" && (e.turn.byUser || e.turn.prompted || e.turn.worked):
		return "auto"
	case key == "trigger":
		return "manual"
	case key == "tool_name":
		return e.Tool
	case key == "tool_use_id":
		return e.ToolUseID
	case key == "parent_tool_use_id" && c.shell != nil:
		return c.shell.ID
	case key == "workspace_cwd" && c.shell != nil:
		return e.env.cwd
	}
	return ""
}
