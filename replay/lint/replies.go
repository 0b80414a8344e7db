package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// eventsWhere names the hook's events that pass the test, as in "Stop or SubagentStop", and says whether that is all.
func (c *checker) eventsWhere(test func(event string) bool) (names string, all bool) {
	events := slices.DeleteFunc(slices.Clone(c.hook.Events), func(event string) bool { return !test(event) })
	return strings.Join(events, " or "), len(events) == len(c.hook.Events)
}

// events finds the events that another client has, and this one lacks.
func (c *checker) events() {
	lacks := func(event string) bool {
		return !slices.Contains(c.client.Events(), event) && slices.Contains(sessions.AllEventNames(), event)
	}
	if events, all := c.eventsWhere(lacks); events != "" && all && !c.hook.Standalone {
		c.report(true, fmt.Sprintf("%s has no %s event.", c.client.Traits().Title, events),
			"Listen to one of "+strings.Join(c.client.Events(), ", ")+".")
	}
}

// replies finds the replies that the client does not obey.
func (c *checker) replies() {
	h := c.hook
	if h.MaxFires != nil && *h.MaxFires == 0 {
		c.report(true, "max_fires is 0, so the hook is skipped before its first fire.",
			"For no limit, write null in a gate file or None in Python.")
	}
	switch h.Action() {
	case replay.Block:
		c.blocks()
	case replay.Warn:
		c.warnings()
	}
}

func (c *checker) blocks() {
	obeyed := c.client.CanBlock
	if c.rules.BlocksAsDenials {
		obeyed = protocol.CanDeny
	}
	_, dead := c.eventsWhere(func(event string) bool { return !obeyed(event) })
	if events, _ := c.eventsWhere(func(event string) bool { return !c.client.CanBlock(event) }); events != "" {
		c.report(dead, fmt.Sprintf("Nothing can be blocked at %s.", events),
			"Block at PreToolUse, UserPromptSubmit or Stop, or warn.")
	}
	ignored := func(event string) bool { return c.client.CanBlock(event) && !obeyed(event) }
	if events, _ := c.eventsWhere(ignored); events != "" {
		c.report(dead, fmt.Sprintf("captain-hook sends a block as a denial of permission, "+
			"which the client ignores at %s.", events),
			"Block at PreToolUse or Stop, or move the hook to a gate file, whose block is obeyed there.")
	}
}

func (c *checker) warnings() {
	h := c.hook
	if h.Listens(sessions.PermissionRequest) && !h.Approves {
		c.report(len(h.Events) == 1,
			"The reply to PermissionRequest is an allow or a deny, so a warning there reaches nobody.",
			"Warn at PreToolUse, or block.")
	}
	unheard := func(event string) bool {
		return !c.client.CanWarn(event) && event != sessions.PermissionRequest
	}
	if events, _ := c.eventsWhere(unheard); events != "" {
		c.report(false,
			fmt.Sprintf("The client takes no context at %s, so the agent is not given the warning.", events),
			"Warn at SessionStart, which follows a compaction too, or at UserPromptSubmit.")
	}
}
