package codex

import (
	"slices"

	"github.com/hooktui/hooktui/sessions/internal/core"
)

// emitCall adds the events of a call.
func (d *deriver) emitCall(c *call) {
	if shell := c.shell; shell != nil {
		if shell.pre == nil || shell.outcome == denied {
			return
		}
		c.after = shell.after
	} else if c.run != nil && c.item == none && !c.run.reached[c] && (c.inner == nil || c.inner.item == none) {
		return
	}
	emit := func(name string, cut, from int) *event {
		e := d.emit(name, cut)
		e.call, e.turn, e.env, e.Tool, e.ToolUseID = c, c.turn, c.env, c.Name, c.ID
		d.place(e, from)
		return e
	}
	from := max(c.asked, c.after)
	cut := from + 1
	for c.after == none && (d.roleAt(cut) == toolCall || d.roleAt(cut) == usage) ||
		c.after != none && d.roleAt(cut) == hookContext {
		cut++
	}
	c.pre = emit(core.PreToolUse, cut, from)
	asks := c.escalated && c.env.mode == asksMode || c.outcome == declined && c.item != none
	if asks && c.outcome != denied {
		emit(core.PermissionRequest, cut, from)
	}
	if c.end > 0 && c.outcome != declined && c.outcome != refused {
		from = c.end // the output
		if c.end == c.item+1 {
			from = c.item
		}
		emit(core.PostToolUse, max(c.end, cut), from).Inferred = c.run != nil && c.item == none
	}
}

// attachContexts gives each hook's context, which names no event, to the last one before it that takes context.
func (d *deriver) attachContexts() {
	takers := []string{core.SessionStart, core.UserPromptSubmit, core.PreToolUse, core.PostToolUse, core.SubagentStart}
	var last *event
	events := d.events
	for _, i := range d.contexts {
		for ; len(events) > 0 && events[0].cut <= i; events = events[1:] {
			if slices.Contains(takers, events[0].Name) {
				last = events[0]
			}
		}
		if last != nil {
			last.contexts = append(last.contexts, i)
		}
	}
}
