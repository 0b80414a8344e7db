// Package prose extracts what the user and the assistant said, as signals and the <context> block read it.
package prose

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions"
)

// Turn as a window is all of the current turn.
const Turn = -1

// Query says which entries are wanted.
type Query struct {
	// Window is how many of the latest entries, or Turn.
	Window int
	// AnyOrigin includes the user's prose.
	AnyOrigin bool
}

// Reader answers one query on one transcript. It remembers its last answer, so that a replay in order decodes each
// line once however far back the window reaches.
type Reader struct {
	cut     int
	entries []entry
}

type entry struct {
	line int
	text string
}

// Entries returns the entries in the window at the event, oldest first.
func (r *Reader) Entries(ev *sessions.Event, q Query) []string {
	t := ev.Transcript()
	if t.Len() < r.cut {
		*r = Reader{}
	}
	first := 0
	if q.Window == Turn {
		first = t.TurnStart()
	}
	var fresh []entry // newest first
	for i := t.Len() - 1; i >= max(first, r.cut) && (q.Window == Turn || len(fresh) < q.Window); i-- {
		if kind := t.Type(i); (kind == "assistant" || kind == "user" && q.AnyOrigin) && mayHoldProse(t, i) {
			for _, text := range slices.Backward(ofLine(t.Line(i))) {
				fresh = append(fresh, entry{i, text})
			}
		}
	}
	slices.Reverse(fresh)
	r.cut, r.entries = t.Len(), append(r.entries, fresh...)
	for len(r.entries) > 0 && (r.entries[0].line < first || q.Window != Turn && len(r.entries) > q.Window) {
		r.entries = r.entries[1:]
	}

	var texts []string
	if ev.Name == sessions.UserPromptSubmit && q.AnyOrigin {
		if prompt := ev.Field("prompt"); prompt != "" {
			texts = append(texts, prompt)
		}
	}
	for _, e := range r.entries {
		texts = append(texts, e.text)
	}
	return texts
}

// Any reports whether [Reader.Entries] has any, for a window that is not Turn. Once there is one, it reads no more.
func (r *Reader) Any(ev *sessions.Event, q Query) bool {
	return len(r.entries) > 0 && r.cut <= ev.Transcript().Len() || len(r.Entries(ev, q)) > 0
}

// mayHoldProse reports whether a line is worth decoding. Most lines are only tool calls and results, with no prose.
func mayHoldProse(t sessions.Transcript, line int) bool {
	if !t.ToolsOnly(line) {
		return true
	}
	for _, u := range t.UsesOn(line) {
		isTask := u.Kind == sessions.KindTaskCreate || u.Kind == sessions.KindTaskUpdate
		if isTask || u.Name == todoWrite || u.Name == reportFindings {
			return true
		}
	}
	return false
}

// The untyped tools whose input is prose.
const (
	todoWrite      = "TodoWrite"
	reportFindings = "ReportFindings"
)

func ofLine(line sessions.Line) []string {
	if line.Meta || line.CompactSummary || line.Injected {
		return nil
	}
	texts := []string{line.Text}
	for _, block := range line.Blocks {
		switch {
		case block.Type == "thinking":
			texts = append(texts, block.Text)
		case block.Call != nil:
			texts = append(texts, ofCall(block.Call)...)
		}
	}
	return slices.DeleteFunc(texts, isEmpty)
}

func ofCall(call *sessions.Call) []string {
	switch {
	case call.Kind == sessions.KindTaskCreate || call.Kind == sessions.KindTaskUpdate:
		return []string{pair(call.Subject, call.Description)}
	case call.Name == todoWrite:
		return items(call, "todos", "content", "subject")
	case call.Name == reportFindings:
		return items(call, "findings", "summary", "failure_scenario")
	}
	return nil
}

// items gives an entry for each object in the input's list, from two of its fields.
func items(call *sessions.Call, list, first, second string) []string {
	var texts []string
	for item := range rawjson.Value(call.Input).Get(list).Elements() {
		texts = append(texts, pair(item.Get(first).Str(), item.Get(second).Str()))
	}
	return texts
}

func pair(a, b string) string {
	return strings.Join(slices.DeleteFunc([]string{a, b}, isEmpty), " ")
}

func isEmpty(s string) bool { return s == "" }
