package settings

import (
	"cmp"
	"slices"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// activity tests whether the client has a hook of front matter registered at the event. Any other hook has no such
// check.
func (h *handler) activity(ev *sessions.Event) []check {
	switch {
	case h.kept != nil:
		return []check{h.kept.check()}
	case h.Owner.Kind == "":
		return nil
	case h.Owner.Kind == protocol.OwnerAgent:
		return []check{h.agentActivity(ev)}
	}
	return []check{h.skillActivity(ev)}
}

func active(holds bool, detail lazy.Text, cause sessions.EventID) check {
	return check{step: replay.ReasonActivation, finding: engine.Finding{Holds: holds, Detail: detail, Cause: cause}}
}

func perhapsActive(why string) check {
	unknown := &contexts.UnknownError{Reason: contexts.MissingInput, Why: why}
	return check{step: replay.ReasonActivation, unknown: unknown}
}

func (h *handler) agentActivity(ev *sessions.Event) check {
	agent := ev.Field("agent_type")
	if agent == "" && ev.AgentID != "" {
		return perhapsActive("it belongs to " + h.Owner.String() + ", and the transcript lacks this agent's type")
	}
	if !slices.Contains(h.Owner.Names, agent) {
		return active(false, lazy.Sprintf("it is active only inside %s, and this event is of %s",
			h.Owner, cmp.Or(agent, "the main thread")), sessions.EventID{})
	}
	return active(true, lazy.Sprintf("this event is of %s", h.Owner), sessions.EventID{})
}

func (h *handler) skillActivity(ev *sessions.Event) check {
	since, known := ev.Since(h.Owner.Names)
	switch {
	case !known:
		return perhapsActive("an event alone does not show whether " + h.Owner.String() + " has been invoked")
	case len(since) == 0:
		return active(false, lazy.Sprintf(
			"it is not active yet: %s has not been invoked since the session started or was resumed", h.Owner),
			sessions.EventID{})
	}
	start := since[0]
	if spent := h.spentAt(since); spent != nil {
		return active(false, lazy.Sprintf("it has `once`, and had its run at event %s", spent.ID()), spent.ID())
	}
	if ev.AgentID != start.AgentID && ev.ReadsAgentTranscript() || start.AgentID != "" && ev.AgentID == "" {
		return perhapsActive("another agent invoked " + h.Owner.String() + ", and its hooks may not reach this one")
	}
	return active(true, lazy.Sprintf("%s was invoked at event %s", h.Owner, start.ID()), start.ID())
}

// spentAt is the event at which a handler with `once` was removed, or nil. since runs from the invocation to the
// present event. A run that blocks or fails does not remove the handler.
func (h *handler) spentAt(since []*sessions.Event) *sessions.Event {
	if !h.Once || slices.ContainsFunc(h.filters(since[len(since)-1]), check.misses) {
		return nil
	}
	unsuccessful := func(run sessions.HookRun) bool {
		return h.goesBy(run.Command) && (run.Outcome == sessions.RunBlocked || run.Outcome == sessions.RunError)
	}
	for _, ev := range since[:len(since)-1] {
		if ev.Name == h.Event && !slices.ContainsFunc(h.filters(ev), check.misses) &&
			!slices.ContainsFunc(ev.Recorded(), unsuccessful) {
			return ev
		}
	}
	return nil
}

// keptActivity is the answer of [handler.activity] as a bundle stores it, since a bundle lacks the earlier events.
type keptActivity struct {
	Active  bool   `json:"active"`
	Unknown bool   `json:"unknown"`
	Detail  string `json:"detail"`
}

// keptKey is the key of a keptActivity in the text of [handler.Alone].
const keptKey = "hooktuiActivity"

func keep(c check) keptActivity {
	if unknown := contexts.AsUnknown(c.unknown); unknown != nil {
		return keptActivity{Unknown: true, Detail: unknown.Why}
	}
	return keptActivity{Active: c.finding.Holds, Detail: c.finding.Detail.String()}
}

func keptIn(root *jsontree.Node) *keptActivity {
	n := root.Get(keptKey)
	if n == nil {
		return nil
	}
	return &keptActivity{n.Get("active").True(), n.Get("unknown").True(), n.Get("detail").Str()}
}

func (k *keptActivity) check() check {
	if k.Unknown {
		return perhapsActive(k.Detail)
	}
	return active(k.Active, lazy.Plain(k.Detail), sessions.EventID{})
}
