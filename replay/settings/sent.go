package settings

import (
	"bytes"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// Sent is what a bundle has of a command from its sender's machine. It is shown, and never run.
type Sent struct {
	Scripts []ScriptText
	// Run is nil if the sender did not run the command. Reply is what the client would make of that run, unless
	// Unknown says why that is not known.
	Run     *replay.Run
	Reply   sessions.HookRun
	Unknown string
}

// ScriptText is a file that a command runs. Its text is "" if it may not be shared.
type ScriptText struct{ Name, Text string }

// sent is a [Sent] with the one payload for which its run holds.
type sent struct {
	Sent
	payload []byte
}

// Receive gives a bundle's hook what was sent with it. The run is then the hook's reply at an event with that payload.
func Receive(hook *replay.Hook, s Sent, payload []byte) {
	if h := handlerOf(hook); h != nil && h.inert {
		h.sent, hook.RanElsewhere = &sent{s, payload}, s.Run != nil
	}
}

// Received is what [Receive] gave a hook.
func Received(hook *replay.Hook) Sent {
	if h := handlerOf(hook); h != nil && h.sent != nil {
		return h.sent.Sent
	}
	return Sent{}
}

// Send has the run that an engine shows for a hook at an event, if there is one, and no scripts.
func Send(e *replay.Engine, hook *replay.Hook, ev *sessions.Event) Sent {
	r, _ := e.Options().Machine.Commands.(*Runner)
	t := r.kept(hook, ev)
	if h := handlerOf(hook); t == nil && h != nil {
		t = h.sent.trial(hook, ev)
	}
	if t == nil || t.Run == nil {
		return Sent{}
	}
	s := Sent{Run: t.Run, Reply: t.Reply()}
	if unknown, ok := t.Err.(*contexts.UnknownError); ok {
		s.Unknown = unknown.Why
	}
	return s
}

// trial is the sender's run, or nil at any other event, such as another spelling of the command. s may be nil.
func (s *sent) trial(hook *replay.Hook, ev *sessions.Event) *Trial {
	if s == nil || s.Run == nil || !bytes.Equal(ev.Payload(), s.payload) {
		return nil
	}
	t := &Trial{Hook: hook, Event: ev, Run: s.Run, effect: protocol.Effect{HookRun: s.Reply, Words: s.Run.Effect}}
	if s.Unknown != "" {
		t.Err = &contexts.UnknownError{Reason: contexts.SideEffect, Why: s.Unknown}
	}
	return t
}
