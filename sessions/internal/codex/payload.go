package codex

import (
	"slices"
	"strconv"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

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
