package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/replay/internal/protocol/clients"
	"github.com/hooktui/hooktui/sessions"
)

// hookReply is the reply of one hook, with the rules that the hook followed.
type hookReply struct {
	hook  *Hook
	rules Rules
	*Reply
}

// blocks reports whether the reply counts as a block at that event. Under our rules, one that cannot be obeyed does
// not.
func (r hookReply) blocks(ev *sessions.Event) bool {
	return r.Action == Block && (r.rules.BlocksAsDenials || clients.Of(ev).CanBlock(ev.Name))
}

// approves reports whether the reply is a warning that also approves the call at that event.
func (r hookReply) approves(event string) bool {
	if event == sessions.PreToolUse {
		return r.hook.Approves || r.rules.WarningsApprove && !r.NoApproval
	}
	return event == sessions.PermissionRequest && r.hook.Approves
}

// answer adds the running hook's part to the event's reply: what it said if it fired, or that it could not decide.
func (s *Scope) answer(reply *Reply) {
	d := s.decision
	// What only a replay lacks, such as a file's earlier text, is no failure of the live hook.
	failed := d.Outcome == Error || d.Outcome == Unknown && (s.Host() != nil || d.Reason == ReasonUnsupported)
	switch {
	case d.Hook.Standalone:
	case failed && !s.rules.SilentFailures:
		s.failed = append(s.failed, d)
	case d.Outcome == Fired && !d.Hook.Async:
		s.replies = append(s.replies, hookReply{d.Hook, s.rules, reply})
	}
}

// stdout is the one reply that the client gets for all the hooks of the event.
func (s *Scope) stdout() string {
	if stdout, stands := s.delegatedStdout(); stands {
		return stdout
	}
	if len(s.replies) == 0 && len(s.failed) == 0 {
		return ""
	}
	ev := s.Event
	reply := combine(ev, s.replies)
	if len(s.failed) > 0 {
		reply.Approves = false // the hook that failed might have blocked
		reply.ForPerson = protocol.Paragraphs(reply.ForPerson, failureNote(s.failed))
	}
	ours := func(r hookReply) bool { return !r.rules.BlocksAsDenials && r.blocks(ev) == reply.Blocks }
	reply.AsCaptainHook = !slices.ContainsFunc(s.replies, ours)
	return clients.Of(ev).Encode(ev.Name, reply)
}

// failureNote has a line for each hook that could not decide. A cause may quote a model or a file, so it is kept short.
func failureNote(failed []*Decision) string {
	const maxCause = 400
	var lines []string
	for _, d := range failed {
		lines = append(lines, fmt.Sprintf("hooktui: %s (%s) could not decide, so this went unchecked: %s",
			d.Hook.Name, d.Hook.Source, display.Line(display.Brief(d.Detail, maxCause))))
	}
	return strings.Join(lines, "\n")
}

// combine folds the replies of one event into one. A block wins over an allow, and that over warnings.
func combine(ev *sessions.Event, replies []hookReply) protocol.Reply {
	var blocks, ignored, warnings, advisories []string
	var approves bool
	var allow *Reply
	for _, r := range replies {
		switch {
		case r.blocks(ev):
			blocks = append(blocks, r.Message)
		case r.Action == Block:
			ignored = append(ignored, r.Message)
		case r.Action == Warn && r.Message != "":
			approves = approves || r.approves(ev.Name)
			warnings = append(warnings, r.Message)
			if r.hook.AdvisoryOnDeny {
				advisories = append(advisories, r.Message)
			}
		case r.Action == Allow && allow == nil:
			allow = r.Reply
		}
	}
	reply := protocol.Reply{ForPerson: protocol.Paragraphs(ignored...)}
	switch {
	case len(blocks) > 0:
		if len(advisories) > 0 {
			blocks = slices.Concat(blocks, []string{"Additional advisories (not the reason for the deny):"}, advisories)
		}
		reply.Blocks, reply.Message = true, protocol.Paragraphs(blocks...)
	case allow != nil && len(warnings) == 0:
		reply.Approves, reply.Message = true, allow.Message
	case allow != nil:
		reply.Approves, reply.Message = true, protocol.Paragraphs(warnings...)
	case len(warnings) > 0:
		reply.Warns, reply.Approves, reply.Message = true, approves, protocol.Paragraphs(warnings...)
	}
	return reply
}
