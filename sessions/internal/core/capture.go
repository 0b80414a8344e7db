package core

import (
	"fmt"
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
	// Files has a patch's other files as they were before it, by [Event.PathBefore].
	Files map[string]Input
	// Verdicts has the model's answer by the name of the hook that asked.
	Verdicts map[string]map[string]any
}

// captured is the [Source] of a recorded event that a live hook kept too. What was not kept comes from the record.
type captured struct {
	Source // the record
	event  *Event
	kept   Capture
	live   *given // the kept payload
}

// Captured reports whether a live hook kept this event's inputs.
func (e *Event) Captured() bool {
	_, ok := e.source.(*captured)
	return ok
}

// record is the source that the reader gave e, without any capture.
func (e *Event) record() Source {
	if c, ok := e.source.(*captured); ok {
		return c.Source
	}
	return e.source
}

func (c *captured) Payload() []byte                    { return c.live.Payload() }
func (c *captured) AppendPayload(dst []byte) []byte    { return c.live.AppendPayload(dst) }
func (c *captured) Field(key string) string            { return c.live.Field(key) }
func (c *captured) Member(key string) []byte           { return c.live.Member(key) }
func (c *captured) Waiting() (bool, string)            { return c.live.waitingIn(c) }
func (c *captured) Verdict(hook string) map[string]any { return c.kept.Verdicts[hook] }

func (c *captured) Call() *Call {
	if c.event.Name == PermissionRequest { // its payload lacks the call's id
		return c.Source.Call()
	}
	return c.live.Call()
}

func (c *captured) Before() Input {
	if c.kept.Before == nil {
		return c.Source.Before()
	}
	return *c.kept.Before
}

func (c *captured) Script() Input {
	if c.kept.Script == nil {
		return c.Source.Script()
	}
	return *c.kept.Script
}

func (c *captured) Transcript() Transcript {
	t := c.Source.Transcript()
	t.n, t.path = c.kept.Lines, livePath(t.Path(), c.Source.Field("transcript_path"), c.Field("transcript_path"))
	return t
}

// Diff is the kept diff of that source. Its files are the rebuilt ones, where those give the same text.
func (c *captured) Diff(source string) Diff {
	d, ok := c.kept.Diffs[source]
	if !ok {
		return c.Source.Diff(source)
	}
	if d.Text != "" {
		if rebuilt := c.Source.Diff(source); rebuilt.Text == d.Text {
			d.Files = rebuilt.Files
		}
	}
	return d
}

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
func (s *Session) attach(captures []Capture) {
	if len(captures) == 0 {
		return
	}
	alike := map[identity][]*Event{}
	for _, e := range s.contents.Events {
		id := identityOf(e)
		alike[id] = append(alike[id], e)
	}
	beyond := 0
	for _, c := range captures {
		live, err := NewEvent(c.Payload, Inputs{}, nil)
		if err != nil || c.Lines < 0 {
			continue
		}
		e := nearest(alike[identityOf(live)], live, c.Lines)
		if e == nil {
			continue
		}
		if file := e.record().Transcript().file; file == nil || c.Lines > file.Len() {
			beyond++
			continue
		}
		e.source = &captured{Source: e.record(), event: e, kept: c, live: live.source.(*given)}
	}
	if beyond > 0 {
		text := fmt.Sprintf("%d captured events saw a longer transcript than this, so their captures are not used",
			beyond)
		s.contents.Notices = append(s.contents.Notices, Notice{File: s.Path(), Text: text})
	}
}

func nearest(events []*Event, live *Event, lines int) *Event {
	drift := func(e *Event, lines int) int { return e.record().Transcript().n - lines }
	// A stop's reply settles it, where the transcript has the very same words.
	reply := live.Field("last_assistant_message")
	at, _ := slices.BinarySearchFunc(events, lines, drift)
	var best *Event
	bestScore := maxDrift + 1
	for _, e := range events[max(at-2, 0):min(at+2, len(events))] {
		score := max(drift(e, lines), -drift(e, lines))
		if e.ToolUseID != "" && e.Name != PermissionRequest ||
			reply != "" && e.Field("last_assistant_message") == reply {
			score -= 1 << 30
		}
		if score < bestScore && (!e.Captured() || e.ToolUseID != "") {
			best, bestScore = e, score
		}
	}
	return best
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
