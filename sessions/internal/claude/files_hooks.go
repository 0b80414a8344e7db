package claude

import (
	"slices"

	"github.com/hooktui/hooktui/sessions/internal/core"
)

// reformatted reports whether the client noted that a PostToolUse hook changed the file after the edit.
func (c *toolCall) reformatted() bool {
	return slices.ContainsFunc(c.post.Recorded(), func(r core.HookRun) bool { return r.Outcome == core.RunChanged })
}
