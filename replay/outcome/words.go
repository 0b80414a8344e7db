package outcome

import (
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/contexts/focus"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
)

// Class is how near a session is to being too large.
type Class uint8

// The classes, smallest first.
const (
	OK Class = iota
	Warn
	Critical
)

// ClassOf is the class that a focus report names.
func ClassOf(name string) Class {
	switch name {
	case focus.Warn:
		return Warn
	case focus.Critical:
		return Critical
	}
	return OK
}

// Health is the word for what a problem makes of its hook.
func Health(p replay.Problem) string {
	if p.Dead {
		return "Dead"
	}
	return "Doubtful"
}

// Finding is a problem in plain sentences.
func Finding(p replay.Problem) string {
	return strings.TrimSpace(Health(p) + ": " + p.Cause + " " + p.Fix)
}

// Reason is the reason to show beside a decision's outcome, or "". A command that ran and failed raised no exception,
// though that is its reason in JSON and in filters.
func Reason(d *replay.Decision) string {
	if d.Run != nil && d.Reason == replay.ReasonException {
		return ""
	}
	return string(d.Reason)
}

// StandIn is the text that a decision's message has in place of the reasoning of a model that was not asked, or "".
func StandIn(d *replay.Decision) string {
	v := d.Verdict
	if v == nil || v.Origin != replay.OriginAssumed && v.Origin != replay.OriginChosen {
		return ""
	}
	if text, _ := v.Fields["reasoning"].(string); strings.Contains(d.Message, text) {
		return text
	}
	return ""
}

// Idle says that a verdict was set for a hook that stopped before the model, for that reason or for none.
func Idle(hook string, at sessions.EventID, fires bool, reason string) string {
	flag := "--pass"
	if fires {
		flag = "--fire"
	}
	text := fmt.Sprintf("%s %s@%s changes nothing, as no model is asked there", flag, hook, at)
	if reason != "" {
		text += " (" + reason + ")"
	}
	return text
}

// Sent is the title of a decision's text of that number, as for [replay.Decision.Classified]: usual, unless it went to
// a classifier. The title starts with a capital if usual does.
func Sent(d *replay.Decision, number int, usual string) string {
	switch {
	case !d.Classified(number):
		return usual
	case usual == strings.ToLower(usual):
		return "request to the classifier"
	}
	return "Request to the classifier"
}
