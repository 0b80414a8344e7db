package claude

import (
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// A queue follows the calls of one reply. The transcript may list them all before the first result, but the client
// starts a call only when the edits and commands before it have ended, so its PreToolUse finds what they did.
type queue struct {
	writer  map[*agentThread]*toolCall // the latest call that can change files
	waiting map[*toolCall][]int        // the numbers of the events that fired only after a call had ended
}

// enqueue notes the PreToolUse of a call.
func (q queue) enqueue(e *event) {
	c, before := e.call, q.writer[e.thread]
	if before != nil && before.post.Number > e.Number {
		q.waiting[before] = append(q.waiting[before], e.Number)
	}
	if c.post != nil && (c.Kind.IsEdit() || c.Kind == toolcall.Bash) {
		q.writer[e.thread] = c
	}
}
