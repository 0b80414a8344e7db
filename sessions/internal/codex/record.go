package codex

import (
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/rawjson"
)

// A role is what a record means for the events. Most things are recorded twice, and only one of the two has a role.
type role uint8

const (
	other role = iota
	sessionMeta
	turnContext
	settings
	turnStarted
	turnComplete
	turnAborted
	turnFailed
	userMessage // what the model got with the user's role, which need not be a prompt
	prompt
	agentTask // a message from another agent
	reply
	reasoning
	hookContext
	hookPrompt // the reason of a blocked stop
	toolCall
	toolOutput
	commandItem
	patchItem
	mcpItem
	spawned
	compacted
	compactionItem
	usage      // the tokens of one response
	tokenCount // the same, as the screen showed it
)

// roles go by the type of a record's item, or else of its payload, or else of the record.
var roles = map[string]role{
	"session_meta": sessionMeta, "turn_context": turnContext, "thread_settings_applied": settings,
	"task_started": turnStarted, "task_complete": turnComplete, "turn_aborted": turnAborted, "error": turnFailed,
	"UserMessage": prompt, "user_message": prompt, "inter_agent_communication_metadata": agentTask,
	"reasoning": reasoning, "function_call": toolCall, "custom_tool_call": toolCall,
	"function_call_output": toolOutput, "custom_tool_call_output": toolOutput,
	"CommandExecution": commandItem, "exec_command_end": commandItem,
	"FileChange": patchItem, "patch_apply_end": patchItem, "McpToolCall": mcpItem,
	"SubAgentActivity": spawned, "collab_agent_spawn_end": spawned,
	"compacted": compacted, "ContextCompaction": compactionItem, "context_compacted": compactionItem,
	"token_usage_record": usage, "token_count": tokenCount,
}

// A record is one line, with the members of its payload and of its item side by side. They point into the line.
type record struct {
	role                     role
	timestamp, ordinal, kind rawjson.Value
	payload                  rawjson.Value

	turn, id, callID, name, namespace, speaker, meta rawjson.Value
	content, input, output                           rawjson.Value
	command, cwd, source, status, exitCode, success  rawjson.Value
	changes, server, tool, agent, tokens             rawjson.Value
}

// parseRecord reads the object at the start of a line, and says where it ends.
func parseRecord(line []byte) (r record, end int, err error) {
	c := rawjson.At(line, 0)
	var outer rawjson.Value
	for it := c.Object(); it.Next(); {
		switch string(it.Key) {
		case "timestamp":
			r.timestamp = c.Value()
		case "ordinal":
			r.ordinal = c.Value()
		case "type":
			outer = c.Value()
		case "payload":
			c.Peek()
			start := c.Pos()
			r.readMembers(&c, false)
			r.payload = c.Since(start)
		}
	}
	if r.kind == nil {
		r.kind = outer
	}
	r.role = roles[string(r.kind.Bytes())]
	if is(r.kind, "message") {
		r.role = r.messageRole()
	}
	return r, c.Pos(), c.Err()
}

func (r *record) readMembers(c *rawjson.Cursor, inItem bool) {
	for it := c.Object(); it.Next(); {
		if string(it.Key) == "item" && !inItem {
			r.readMembers(c, true)
		} else if member := r.member(it.Key); member != nil && (inItem || *member == nil) {
			*member = c.Value()
		}
	}
}

func (r *record) member(key []byte) *rawjson.Value {
	switch string(key) {
	case "type":
		return &r.kind
	case "turn_id":
		return &r.turn
	case "id":
		return &r.id
	case "call_id":
		return &r.callID
	case "name":
		return &r.name
	case "namespace":
		return &r.namespace
	case "role":
		return &r.speaker
	case "internal_chat_message_metadata_passthrough":
		return &r.meta
	case "content", "message", "last_agent_message":
		return &r.content
	case "input", "arguments":
		return &r.input
	case "output", "aggregated_output", "result":
		return &r.output
	case "command":
		return &r.command
	case "cwd":
		return &r.cwd
	case "source":
		return &r.source
	case "status":
		return &r.status
	case "exit_code":
		return &r.exitCode
	case "success":
		return &r.success
	case "changes":
		return &r.changes
	case "server":
		return &r.server
	case "tool":
		return &r.tool
	case "agent_thread_id", "new_thread_id":
		return &r.agent
	case "usage", "info":
		return &r.tokens
	}
	return nil
}

func (r *record) messageRole() role {
	switch string(r.speaker.Bytes()) {
	case "assistant":
		return reply
	case "user":
		for block := range r.content.Elements() {
			if strings.HasPrefix(block.Get("text").Head(32), "<hook_prompt ") && !r.hasKind("user.text") {
				return hookPrompt
			}
		}
		return userMessage
	}
	if r.hasKind("hooks.additional_context") {
		return hookContext
	}
	return other
}

func (r *record) hasKind(wanted string) bool {
	for kind := range r.meta.Get("content_item_kinds").Elements() {
		if is(kind, wanted) {
			return true
		}
	}
	return false
}

func (r *record) millis() int64 {
	t, err := time.Parse(time.RFC3339Nano, string(r.timestamp.Bytes()))
	if err != nil {
		return 0
	}
	return t.UnixMilli()
}

func is(v rawjson.Value, text string) bool { return string(v.Bytes()) == text }

func integer(v rawjson.Value) int64 {
	n, _ := v.Number()
	return int64(n)
}

// texts lists a string, or the texts of a list of blocks.
func texts(v rawjson.Value) (all []string) {
	if v.IsString() {
		return []string{v.Str()}
	}
	for block := range v.Elements() {
		if text := block.Get("text"); text.IsString() {
			all = append(all, text.Str())
		}
	}
	return all
}

func joined(v rawjson.Value) string { return strings.Join(texts(v), "") }

func quote(text string) rawjson.Value { return rawjson.AppendQuote(nil, text) }
