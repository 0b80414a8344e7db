package claude

import (
	"slices"

	"github.com/hooktui/hooktui/internal/hookreply"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// A rewrite is the input that a PreToolUse hook gave a call. The call's own record keeps the model's.
type rewrite struct {
	toolcall.Summary
	span record.Span // of the hook's record
}

// noteRewrite takes the input that a PreToolUse hook's record holds, if any. Of several, the last to end wins, and its
// record comes last.
func (c *toolCall) noteRewrite(r *record.Record) {
	if !r.Flags.Has(record.Rewrites) {
		return
	}
	if input := c.inputIn(r.Span); input != nil {
		c.rewrite = &rewrite{toolcall.Summarize(c.ID, c.Name, input), r.Span}
	}
}

func (c *toolCall) inputIn(span record.Span) rawjson.Value {
	a := span.Read(c.thread.ix.file).Get("attachment")
	reply, _ := hookreply.Parse(core.PreToolUse, a.Get("stdout").Str())
	if reply.UpdatedInput == "" || a.Get("type").Str() != "hook_success" {
		return nil
	}
	return rawjson.Value(reply.UpdatedInput)
}

// rewrittenInput is the input that a PreToolUse hook gave the call in place of the model's, or nil.
func (c *toolCall) rewrittenInput() rawjson.Value {
	if c.rewrite == nil {
		return nil
	}
	return c.inputIn(c.rewrite.span)
}

// resultReplaced reports whether a PostToolUse hook put its own result in place of the tool's. The record of a Read
// can then show a text that the file never had.
func (c *toolCall) resultReplaced() bool {
	return c.mayBeReplaced && c.post != nil && slices.ContainsFunc(c.post.AppendRecorded(nil), rewroteOutput)
}

// rewrittenUnseen reports whether the call ran with an input that is nowhere in the transcript, as after a rewrite by a
// PermissionRequest hook. The result's record says only that the input was changed.
func (c *toolCall) rewrittenUnseen() bool {
	return c.rewrite == nil && c.changedInput
}

// seesRewrite reports whether the event's hooks got a rewritten input. Those of PreToolUse all get the model's.
func (e *event) seesRewrite() bool { return e.call.rewrite != nil && e.Name != core.PreToolUse }

func (e *event) Summary() *toolcall.Summary {
	if e.seesRewrite() {
		return &e.call.rewrite.Summary
	}
	return &e.call.Summary
}

func (e *event) Doubts() map[string]string {
	if e.Name == core.UserPromptSubmit && e.detail.text == nil {
		return map[string]string{"prompt": "the log does not hold the prompt"}
	}
	c := e.call
	if c == nil || e != c.post {
		return nil
	}
	doubts := map[string]string{}
	if c.rewrittenUnseen() {
		doubts["tool_input"] = "a hook rewrote the call, and the transcript has only the input that the model wrote"
	}
	if c.resultReplaced() {
		doubts["tool_response"] = "a hook replaced the result, and the transcript lacks the one that the hooks got"
	} else if c.Kind.IsEdit() && c.dropsOriginal(c.toolUseResult()) && !c.original().Known() {
		doubts["tool_response"] = "the hooks got the file as originalFile, where the transcript has null"
	}
	return doubts
}
