package settings

import (
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/replay/internal/protocol/clients"
	"github.com/hooktui/hooktui/sessions"
)

// check is one of the tests that decide whether the client starts a handler.
type check struct {
	step    replay.Reason
	subject string
	finding engine.Finding
	unknown error
}

func (c check) misses() bool { return c.unknown == nil && !c.finding.Holds }

// checks are the tests of the event, up to the first that fails.
func (h *handler) checks(ev *sessions.Event) []check {
	if sender := clients.Of(ev); sender != h.client {
		return []check{active(false, lazy.Sprintf("it is a hook of %s, and this event is of %s",
			h.client.Traits().Title, sender.Traits().Title), sessions.EventID{})}
	}
	if h.Off != "" {
		return []check{{step: replay.ReasonDisabled, finding: engine.Finding{Detail: lazy.Plain(h.Off)}}}
	}
	activity := h.activity(ev)
	if activity == nil {
		return h.filters(ev)
	}
	if activity[0].misses() {
		return activity
	}
	return append(activity, h.filters(ev)...)
}

// filters tests the event against the matcher and then `if`.
func (h *handler) filters(ev *sessions.Event) []check {
	matcher := check{step: replay.ReasonMatcher, subject: h.Matcher.Pattern}
	matcher.finding, matcher.unknown = h.match(ev)
	if matcher.misses() || h.rule.Text == "" {
		return []check{matcher}
	}
	rule := check{step: replay.ReasonIf, subject: h.rule.Text}
	if !h.onTools() {
		rule.finding.Detail = lazy.Sprintf("`%s` needs a tool call, and a %s has none", h.rule.Text, ev.Name)
	} else if finding, err := h.rule.Check(ev); err != nil {
		rule.unknown = &contexts.UnknownError{Reason: contexts.Unsupported, Why: err.Error()}
	} else {
		rule.finding = finding
	}
	return []check{matcher, rule}
}

func (h *handler) match(ev *sessions.Event) (engine.Finding, error) {
	m := h.Matcher
	field, _ := h.client.MatchedField(ev.Name)
	subject := ev.Tool
	switch {
	case m.All():
		return engine.Finding{Holds: true, Detail: lazy.Plain("it matches every " + ev.Name)}, nil
	case field == "":
		return engine.Finding{Holds: true, Detail: lazy.Plain("the client ignores matchers on " + ev.Name)}, nil
	case field != protocol.ToolName:
		subject = ev.Field(field)
	}
	if subject == "" {
		why := fmt.Sprintf("the transcript does not hold the %s on which `%s` is tested", field, m.Pattern)
		return engine.Finding{}, &contexts.UnknownError{Reason: contexts.MissingInput, Why: why}
	}
	holds, err := m.Match(subject)
	verb := "` does not match "
	switch {
	case err != nil:
		why := fmt.Sprintf("`%s` on `%s`: %v", m.Pattern, subject, err)
		return engine.Finding{}, &contexts.UnknownError{Reason: contexts.Unsupported, Why: why}
	case holds:
		verb = "` matches "
	case m.Err != nil:
		verb = "` is not a valid regex, so it does not match "
	}
	return engine.Finding{Holds: holds, Detail: lazy.Plain("`" + m.Pattern + verb + field + " `" + subject + "`")}, nil
}

// starts reports whether the client would start the handler, if no identical one came before it.
func (h *handler) starts(ev *sessions.Event) replay.Truth {
	checks := h.checks(ev)
	switch {
	case slices.ContainsFunc(checks, check.misses):
		return replay.No
	case slices.ContainsFunc(checks, func(c check) bool { return c.unknown != nil }):
		return replay.Maybe
	}
	return replay.Yes
}

// twin is the earlier hook that the client runs in this one's place, since the two are identical, or nil.
func (h *handler) twin(hooks []*replay.Hook, ev *sessions.Event) *replay.Hook {
	if !h.client.Traits().RunsTwinsOnce {
		return nil
	}
	for _, hook := range hooks {
		other := handlerOf(hook)
		if other == h {
			break
		}
		if other != nil && h.identical(other) && other.starts(ev) == replay.Yes {
			return hook
		}
	}
	return nil
}

// identical reports whether the client takes two handlers for the same one. Their matchers may differ.
func (h *handler) identical(other *handler) bool {
	return other.Event == h.Event && other.Kind == h.Kind && other.Text == h.Text && slices.Equal(other.Args, h.Args) &&
		other.If == h.If && other.Shell == h.Shell && other.Plugin.Root == h.Plugin.Root
}
