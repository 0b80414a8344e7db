package engine

import (
	"slices"

	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/replay/internal/protocol/clients"
	"github.com/hooktui/hooktui/sessions"
)

// Effect is what the client makes of all the replies at one event.
type Effect string

// The effects. Each wins over those before it.
const (
	EffectNone    Effect = "none"
	EffectNotify  Effect = "notify"  // the person is shown a message
	EffectContext Effect = "context" // the model is given context
	EffectRewrite Effect = "rewrite" // the call's input or result is replaced
	EffectAllow   Effect = "allow"   // the call runs with no question
	EffectAsk     Effect = "ask"     // the person is asked
	EffectBlock   Effect = "block"   // a prompt is dropped, or the agent is sent back to work
	EffectStop    Effect = "stop"    // the turn ends
	EffectDeny    Effect = "deny"    // the call does not run
)

var effects = []Effect{
	EffectNone, EffectNotify, EffectContext, EffectRewrite, EffectAllow, EffectAsk, EffectBlock, EffectStop, EffectDeny,
}

func (e Effect) with(other Effect) Effect {
	return effects[max(0, slices.Index(effects, e), slices.Index(effects, other))]
}

// Effect is what all the replies come to. It is today's if the hooks were decided now. Otherwise it is what the
// transcript recorded, and past is true. It is "" where neither is known.
func (r *Result) Effect() (effect Effect, past bool) {
	effect = EffectNone
	var decided, open bool
	for i := range r.Decisions {
		switch d := &r.Decisions[i]; d.Outcome {
		case Unknown:
			open = true
		case Fired:
			decided, effect = true, effect.with(d.effect(r.Event))
		case Passed, Error:
			decided = true
		}
	}
	if decided && (!open || effect == EffectDeny || effect == EffectBlock) {
		return effect, false
	}
	effect = ""
	for _, run := range r.Event.Recorded() {
		if run.Outcome != sessions.RunStarted {
			effect = effect.with(ReplyOf(run).effect(r.Event.Name))
		}
	}
	return effect, effect != ""
}

func (d *Decision) effect(ev *sessions.Event) Effect {
	reply := &Reply{Action: d.Action, Extras: d.Extras}
	switch {
	case d.Hook.Standalone:
	case d.Hook.Async:
		return EffectNone
	case d.Action == Block && !clients.Of(ev).CanBlock(ev.Name), d.Action == Warn && !clients.Of(ev).CanWarn(ev.Name):
		return EffectNotify
	case d.Action == Allow && ev.Name == sessions.PreToolUse &&
		clients.Of(ev).Encode(ev.Name, protocol.Reply{Approves: true}) == "":
		return EffectNone
	}
	return reply.effect(ev.Name)
}

// effect is what the reply alone comes to at an event. The reply may be nil.
func (r *Reply) effect(event string) Effect {
	switch {
	case r == nil:
		return EffectNone
	case r.Late:
		return EffectContext
	case r.EndsTurn:
		return EffectStop
	case r.Action == Block && (event == sessions.PreToolUse || event == sessions.PermissionRequest):
		return EffectDeny
	case r.Action == Warn && sessions.IsStop(event): // context there keeps the agent going
		return EffectBlock
	case r.Action == Warn:
		return EffectContext
	}
	return Effect(r.Action) // the other actions and their effects have the same names
}

var runActions = map[string]string{
	sessions.RunBlocked: Block, sessions.RunStopped: Block, sessions.RunAsked: Ask, sessions.RunAllowed: Allow,
	sessions.RunRewrote: Rewrite, sessions.RunContext: Warn, sessions.RunNotice: Notify,
}

// ReplyOf is the reply that a run of a command comes to, or nil if the run failed or had nothing to say.
func ReplyOf(run sessions.HookRun) *Reply {
	action, replied := runActions[run.Outcome]
	if !replied {
		return nil
	}
	return &Reply{Action: action, Message: run.Message, Extras: ExtrasOf(run)}
}

// ExtrasOf is what a run carried beside its outcome and message.
func ExtrasOf(run sessions.HookRun) Extras {
	return Extras{
		UpdatedInput: run.UpdatedInput, UpdatedOutput: run.UpdatedOutput, Context: run.Context,
		ForPerson: run.ForPerson, EndsTurn: run.Outcome == sessions.RunStopped, Late: run.Async,
	}
}
