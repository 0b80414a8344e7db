package claude

import (
	"slices"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// rewrittenInput is the input that a PreToolUse hook gave the call in place of the model's, or nil.
func (c *toolCall) rewrittenInput() rawjson.Value {
	if c.pre == nil || !c.pre.MayHaveMessages() {
		return nil
	}
	return core.RewrittenInput(c.pre.Recorded())
}

// resultReplaced reports whether a PostToolUse hook put its own result in place of the tool's. The record of a Read
// can then show a text that the file never had.
func (c *toolCall) resultReplaced() bool { return c.post != nil && c.post.outputReplaced() }

// rewrittenUnseen reports whether the call ran with an input that is nowhere in the transcript, as after a rewrite by a
// PermissionRequest hook. The result's record says only that the input was changed.
func (c *toolCall) rewrittenUnseen() bool {
	return c.rewrittenInput() == nil && c.resultRecord().Get("executedInput") != nil
}

// reformatted reports whether the client noted that a PostToolUse hook changed the file after the edit.
func (c *toolCall) reformatted() bool {
	return slices.ContainsFunc(c.post.Recorded(), func(r core.HookRun) bool { return r.Outcome == core.RunChanged })
}
