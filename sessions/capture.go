package sessions

import (
	"slices"
	"strings"
)

// A Capture is what a live hook kept of one event. It takes the place of what the transcript only suggests.
type Capture struct {
	Payload []byte
	// Lines is the length that the hook's transcript had.
	Lines int
	// Before and Script are nil, and Diffs lacks a source, where nothing was kept.
	Before, Script *Input
	Diffs          map[string]Diff
	// Verdicts has the model's answer by the name of the hook that asked.
	Verdicts map[string]map[string]any
}

// captured is a Capture with its payload read.
type captured struct {
	Capture
	live *Event
}

// Verdict is what the model answered that hook here, if a capture kept it. The map is shared: do not change it.
func (e *Event) Verdict(hook string) map[string]any {
	if g := e.given(); g != nil {
		return g.Verdicts[hook]
	}
	if e.capture == nil {
		return nil
	}
	return e.capture.Verdicts[hook]
}

// Captured reports whether a live hook kept this event's inputs.
func (e *Event) Captured() bool { return e.capture != nil }

// identity is what a capture and its event have in common.
type identity struct{ name, agent, call, words string }

func identityOf(e *Event) identity {
	id := identity{name: e.Name, agent: e.AgentID}
	switch e.Name {
	case PermissionRequest: // it has no id
		id.call = e.Tool
	case UserPromptSubmit:
		id.words = e.Field("prompt")
	case SessionStart:
		id.words = e.Field("source")
	default:
		id.call = e.ToolUseID
	}
	return id
}

// maxDrift is how many lines the client may have written late, or early, for an event that only its place identifies.
const maxDrift = 40

// attach gives each capture to the event of its identity whose cut is nearest to the length that the hook saw.
func (l *loader) attach(captures []Capture) {
	if len(captures) == 0 {
		return
	}
	alike := map[identity][]*Event{}
	for _, e := range l.events {
		id := identityOf(e)
		alike[id] = append(alike[id], e)
	}
	beyond := 0
	for _, c := range captures {
		live, err := NewEvent(c.Payload, Inputs{})
		if err != nil || c.Lines < 0 {
			continue
		}
		e := nearest(alike[identityOf(live)], live, c.Lines)
		if e == nil {
			continue
		}
		if ix := e.lane.seenAt(e.Name); ix == nil || c.Lines > len(ix.lines) {
			beyond++
			continue
		}
		e.capture = &captured{c, live}
	}
	if beyond > 0 {
		l.notice(l.path, 0, "%d captured events saw a longer transcript than this, so their captures are not used", beyond)
	}
}

func nearest(events []*Event, live *Event, lines int) *Event {
	distance := func(e *Event) int { return max(int(e.cut)-lines, lines-int(e.cut)) }
	// A stop's reply settles it, where the transcript has the very same words.
	reply := live.Field("last_assistant_message")
	at, _ := slices.BinarySearchFunc(events, lines, func(e *Event, lines int) int { return int(e.cut) - lines })
	var best *Event
	bestScore := maxDrift + 1
	for _, e := range events[max(at-2, 0):min(at+2, len(events))] {
		score := distance(e)
		if e.ToolUseID != "" && e.Name != PermissionRequest || reply != "" && e.Field("last_assistant_message") == reply {
			score -= 1 << 30
		}
		if score < bestScore && (e.capture == nil || e.ToolUseID != "") {
			best, bestScore = e, score
		}
	}
	return best
}

// diff is the captured diff of that source. Its files are the rebuilt ones, where those give the same text.
func (c *captured) diff(e *Event, source string) (Diff, bool) {
	d, ok := c.Diffs[source]
	if ok && d.Text != "" {
		if rebuilt := e.lane.session.diff(e, source); rebuilt.Text == d.Text {
			d.Files = rebuilt.Files
		}
	}
	return d, ok
}

// livePath is the path that a session's file had for the live hook, given its main file's path now and then.
func livePath(file, now, then string) string {
	rest, ok := strings.CutPrefix(file, strings.TrimSuffix(now, ".jsonl"))
	switch {
	case file == now:
		return then
	case ok && now != "" && then != "":
		return strings.TrimSuffix(then, ".jsonl") + rest
	}
	return ""
}
