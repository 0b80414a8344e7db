package claude

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

func (e *event) Payload() []byte {
	size := 512
	if e.call != nil {
		size += int(e.call.Input.Len)
		if e.Name == core.PostToolUse {
			size += int(e.call.response.Len)
		}
	}
	return e.AppendPayload(make([]byte, 0, size))
}

func (e *event) AppendPayload(dst []byte) []byte {
	start := len(dst)
	dst = append(dst, '{')
	for _, key := range commonKeys() {
		if key != "model" || e.Name != core.SessionStart { // there it comes last
			dst = e.appendMember(dst, key)
		}
	}
	for _, key := range ownKeys(e.Name) {
		dst = e.appendMember(dst, key)
	}
	if x := e.extra(); x != nil {
		dst = append(dst, x.members()...)
	}
	dst[len(dst)-1] = '}' // over the last comma
	if !utf8.Valid(dst[start:]) {
		dst = append(dst[:start], py.Decode(dst[start:])...)
	}
	return dst
}

func (e *event) Member(key string) []byte {
	if !slices.Contains(commonKeys(), key) && !slices.Contains(ownKeys(e.Name), key) {
		return []byte(py.Decode(e.extraMember(key)))
	}
	value := e.appendValue(nil, key)
	if !utf8.Valid(value) {
		return []byte(py.Decode(value))
	}
	return value
}

// extraMember is one of an extra event's own members, or nil.
func (e *event) extraMember(key string) rawjson.Value {
	if x := e.extra(); x != nil {
		return x.members().json().Get(key)
	}
	return nil
}

func commonKeys() []string {
	return []string{
		"session_id", "transcript_path", "cwd", "prompt_id", "permission_mode", "agent_id", "agent_type", "effort",
		"model", "hook_event_name",
	}
}

// ownKeys lists the members that follow hook_event_name.
func ownKeys(event string) []string {
	switch event {
	case core.PreToolUse:
		return []string{"tool_name", "tool_input", "tool_use_id"}
	case core.PostToolUse:
		return []string{"tool_name", "tool_input", "tool_response", "tool_use_id"}
	case core.PostToolUseFailure:
		return []string{"tool_name", "tool_input", "tool_use_id", "error", "is_interrupt"}
	case core.PermissionRequest:
		return []string{"tool_name", "tool_input"}
	case core.UserPromptSubmit:
		return []string{"prompt"}
	case core.Stop:
		return []string{"stop_hook_active", "last_assistant_message"}
	case core.SubagentStop:
		return []string{"stop_hook_active", "agent_transcript_path", "last_assistant_message"}
	case core.SessionStart:
		return []string{"source", "model"}
	case core.PreCompact:
		return []string{"trigger", "custom_instructions"}
	case core.PostCompact:
		return []string{"trigger"}
	case core.SessionEnd:
		return []string{"reason"}
	}
	return nil
}

// appendMember appends a member and a comma, unless its value is not known.
func (e *event) appendMember(dst []byte, key string) []byte {
	before := len(dst)
	dst = append(append(append(dst, '"'), key...), `":`...)
	bare := len(dst)
	dst = e.appendValue(dst, key)
	if len(dst) == bare {
		return dst[:before]
	}
	return append(dst, ',')
}

func (e *event) appendValue(dst []byte, key string) []byte {
	switch key {
	case "tool_input":
		dst = e.appendInput(dst)
	case "tool_response":
		dst = e.appendResponse(dst)
	case "stop_hook_active":
		dst = strconv.AppendBool(dst, e.detail.active)
	case "is_interrupt": // an interrupted call fires nothing
		dst = append(dst, "false"...)
	case "effort":
		if e.env.Effort != "" && e.inTurn() {
			dst = append(rawjson.AppendQuote(append(dst, `{"level":`...), e.env.Effort), '}')
		}
	default:
		prompted := key == "prompt" && e.detail.text != nil
		if value := e.Field(key); value != "" || prompted || key == "agent_type" && e.thread.summariser {
			dst = rawjson.AppendQuote(dst, value)
		} else if key == "custom_instructions" {
			dst = append(dst, "null"...)
		}
	}
	return dst
}

// inTurn reports whether the event comes while the model is at work. Only then is a hook told about the model.
// An extra event's env already lacks what its hooks are not told.
func (e *event) inTurn() bool {
	return e.call != nil || e.Name == core.Stop || e.Name == core.SubagentStop || e.extra() != nil
}

func (e *event) Field(key string) string {
	switch key {
	case "hook_event_name":
		return e.Name
	case "session_id":
		return e.env.Session
	case "transcript_path":
		return e.thread.session.path
	case "cwd":
		return e.env.Cwd
	case "prompt_id":
		return e.env.PromptID
	case "agent_id":
		return e.AgentID
	case "agent_type":
		return e.thread.agentType
	case "permission_mode":
		return stringIf(e.inTurn() || e.Name == core.UserPromptSubmit, e.env.Mode)
	case "model":
		starts := e.Name == core.SessionStart && e.detail.word != "clear" && e.detail.word != "resume"
		return stringIf(e.inTurn() || starts, e.env.Model)
	}
	if !slices.Contains(ownKeys(e.Name), key) {
		return e.extraMember(key).Str()
	}
	switch key {
	case "tool_name":
		return e.Tool
	case "tool_use_id":
		return e.ToolUseID
	case "error":
		return e.call.resultText()
	case "source", "trigger", "reason":
		return e.detail.word
	case "agent_transcript_path":
		return stringIf(e.thread.ownFile, e.thread.ix.path)
	case "prompt", "last_assistant_message", "custom_instructions":
		if e.detail.text != nil {
			return e.detail.text()
		}
	}
	return ""
}

func stringIf(sent bool, value string) string {
	if sent {
		return value
	}
	return ""
}

// appendSpan appends a part of a call's records, compact.
func appendSpan(dst []byte, span record.Span, c *toolCall) []byte {
	if c.spaced {
		return span.Read(c.thread.ix.file).AppendCompact(dst)
	}
	dst, _ = span.Append(dst, c.thread.ix.file)
	return dst
}

// appendResponse appends the call's result as its hooks got it, or nothing if one of them replaced it.
func (e *event) appendResponse(dst []byte) []byte {
	c, start := e.call, len(dst)
	if c.resultReplaced() {
		return dst
	}
	dst = appendSpan(dst, c.response, c)
	response := rawjson.Value(dst[start:])
	if !c.dropsOriginal(response) {
		return dst
	}
	original := c.original()
	if !original.Known() {
		return dst
	}
	whole := []byte{'{'}
	for key, v := range response.Members() {
		if string(key) == "originalFile" {
			v = rawjson.AppendQuote(nil, strings.ReplaceAll(original.Text, "\r\n", "\n"))
		}
		whole = appendPair(whole, string(key), v)
	}
	return append(dst[:start], closeObject(whole)...)
}

// dropsOriginal reports whether the transcript has null for a large file that the hooks got as originalFile.
func (c *toolCall) dropsOriginal(response rawjson.Value) bool {
	return (c.Kind == toolcall.Edit || c.Kind == toolcall.Write) && string(response.Get("originalFile")) == "null" &&
		response.Get("type").Str() != "create"
}

// original is the file before the call.
func (c *toolCall) original() core.Input {
	if c.changedInput || c.rewrite != nil {
		return core.NotKnown("a hook rewrote the call")
	}
	return c.pre.Before()
}

// appendInput appends the call's input as the client passes it to hooks, which is after validating it.
func (e *event) appendInput(dst []byte) []byte {
	c, start := e.call, len(dst)
	if e.seesRewrite() {
		dst = append(dst, c.rewrittenInput()...)
	} else {
		dst = appendSpan(dst, c.Input, c)
	}
	input := rawjson.Value(dst[start:])
	switch {
	case len(input) == 0:
		return append(dst, "{}"...)
	case c.Kind == toolcall.Edit:
		return reordered(dst, start, "file_path", "old_string", "new_string", "replace_all")
	case c.Kind == toolcall.Task && e.env.Model != "":
		return replaceTail(dst, start, appendObject(dst, input, func(key []byte, v rawjson.Value) bool {
			return string(key) != "run_in_background" || v.True()
		}))
	case c.Kind == toolcall.Workflow && e.Name == core.PostToolUse && input.IsObject() && input.Get("script").IsNull():
		if script := c.runScript(); script.IsString() {
			out := append(append(append(dst, `{"script":`...), script...), ',')
			return replaceTail(dst, start,
				closeObject(appendMembers(out, input, func(key []byte, _ rawjson.Value) bool {
					return string(key) != "script"
				})))
		}
	}
	return dst
}

// replaceTail replaces dst[start:] by what was appended to dst to make longer.
func replaceTail(dst []byte, start int, longer []byte) []byte {
	return append(longer[:start], longer[len(dst):]...)
}

// reordered puts the given keys first, in that order, in the object at dst[start:].
func reordered(dst []byte, start int, keys ...string) []byte {
	object := rawjson.Value(dst[start:])
	values, others, ordered, last := make([]rawjson.Value, len(keys)), false, true, -1
	for key, v := range object.Members() {
		if i := slices.Index(keys, string(key)); i >= 0 {
			values[i], ordered, last = v, ordered && !others && i > last, i
		} else {
			others = true
		}
	}
	if ordered {
		return dst
	}
	out := append(make([]byte, 0, len(object)), '{')
	for i, v := range values {
		if v != nil {
			out = appendPair(out, keys[i], v)
		}
	}
	if others {
		out = appendMembers(out, object, func(key []byte, _ rawjson.Value) bool {
			return !slices.Contains(keys, string(key))
		})
	}
	return append(dst[:start], closeObject(out)...)
}

func appendObject(dst []byte, object rawjson.Value, keep func([]byte, rawjson.Value) bool) []byte {
	return closeObject(appendMembers(append(dst, '{'), object, keep))
}

func appendMembers(dst []byte, object rawjson.Value, keep func([]byte, rawjson.Value) bool) []byte {
	for key, v := range object.Members() {
		if keep(key, v) {
			dst = appendPair(dst, string(key), v)
		}
	}
	return dst
}

func appendPair(dst []byte, key string, v rawjson.Value) []byte {
	return append(append(append(rawjson.AppendQuote(dst, key), ':'), v...), ',')
}

// closeObject ends an object that has at least one member, each followed by a comma.
func closeObject(dst []byte) []byte { return append(dst[:len(dst)-1], '}') }
