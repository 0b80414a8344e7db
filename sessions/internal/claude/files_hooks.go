package claude

import (
	"bytes"

	"github.com/hooktui/hooktui/internal/rawjson"
)

// hookAttachments lists the attachments about the hooks of an event that hold the word. e may be nil.
func (e *event) hookAttachments(word string) (found []rawjson.Value) {
	if e == nil {
		return nil
	}
	for _, r := range e.hookRecords() {
		if r.started {
			continue
		}
		if line := r.span.Read(e.thread.ix.file); bytes.Contains(line, []byte(word)) {
			found = append(found, line.Get("attachment"))
		}
	}
	return found
}

// lastReply is a field of hookSpecificOutput, from the last hook of an event that gave it, or nil.
func (e *event) lastReply(field string) (value rawjson.Value) {
	for _, a := range e.hookAttachments(field) {
		reply, _ := rawjson.Parse([]byte(a.Get("stdout").Str()))
		if given := reply.Get("hookSpecificOutput", field); given.Truthy() && a.Get("type").Str() == "hook_success" {
			value = given
		}
	}
	return value
}

// rewrittenInput is the input that a PreToolUse hook gave the call in place of the model's, or nil.
func (c *toolCall) rewrittenInput() rawjson.Value { return c.pre.lastReply("updatedInput") }

// resultReplaced reports whether a PostToolUse hook put its own result in place of the tool's. The record of a Read
// can then show a text that the file never had.
func (c *toolCall) resultReplaced() bool { return c.post.lastReply("updatedToolOutput") != nil }

// allowedByHook reports whether a PermissionRequest hook let the call run. Such a hook can rewrite the call, and the
// new input is nowhere in the transcript.
func (c *toolCall) allowedByHook() bool {
	for _, a := range c.pre.hookAttachments("hook_permission_decision") {
		if a.Get("decision").Str() == "allow" {
			return true
		}
	}
	return false
}

// reformatted reports whether the client noted that a PostToolUse hook changed the file after the edit.
func (c *toolCall) reformatted() bool {
	for _, a := range c.post.hookAttachments("PostToolUse hook modified") {
		if a.Get("type").Str() == "hook_additional_context" && a.Get("isOwnText").True() {
			return true
		}
	}
	return false
}
