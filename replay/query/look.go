package query

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
)

// How many bytes of the text around a match are kept, at most.
const (
	leadBytes = 20
	tailBytes = 60
)

// A looker searches one event after another, on one goroutine.
type looker struct {
	needle  needle
	run     *playback.Run
	hook    *replay.Hook // the only one to look at, or nil
	payload []byte
	match   Match
}

// look finds the first match at an event: in its payload, then in what its hooks did, then in what the model got,
// and last in why a hook was skipped.
func (l *looker) look(ev *sessions.Event) (Match, bool) {
	l.match = Match{Event: ev.Position}
	decisions := l.decisions(ev)
	if !l.inPayload(ev) {
		found := l.inDecisions(decisions) || l.inDelivered(ev) || l.inSkips(decisions)
		return l.match, found
	}
	first := l.match
	l.inDecisions(decisions)
	first.InPayload, first.Hook = true, l.match.Hook
	return first, true
}

func (l *looker) in(place, text string) bool {
	before, match, after, found := l.needle.Cut(text)
	if !found {
		return false
	}
	before = before[strings.LastIndexByte(before, '\n')+1:]
	before = strings.TrimLeft(before, " \t")
	if len(before) > leadBytes {
		before = "…" + strings.ToValidUTF8(before[len(before)-leadBytes:], "")
	}
	after, _, _ = strings.Cut(after, "\n")
	if len(after) > tailBytes {
		after = strings.ToValidUTF8(after[:tailBytes], "") + "…"
	}
	// The excerpt is copied, so that it does not keep a large text alive.
	l.match.Place, l.match.Excerpt = place, strings.Clone(before+match+after)
	l.match.Start, l.match.End = len(before), len(before)+len(match)
	return true
}

// inPayload searches the decoded values of an event's payload. It leaves out the values that every event has, such as
// session_id, since they would make all events match.
func (l *looker) inPayload(ev *sessions.Event) bool {
	l.payload = ev.AppendPayload(l.payload[:0])
	cursor := rawjson.At(l.payload, 0)
	for members := cursor.Object(); members.Next(); {
		name, found := string(members.Key), false
		switch name {
		case "session_id", "transcript_path":
		case "cwd":
			cwd := cursor.Value().Str()
			found = cwd != ev.Root() && l.in("", cwd)
		default:
			found = l.inValue(&cursor)
		}
		if found {
			l.match.Place = display.Brief(name, 40)
			return true
		}
	}
	return cursor.Err() != nil && l.in("payload", string(l.payload)) // nested too deeply to decode
}

// inValue searches the keys, strings and numbers of the value at the cursor.
func (l *looker) inValue(cursor *rawjson.Cursor) bool {
	switch cursor.Peek() {
	case '{':
		for members := cursor.Object(); members.Next(); {
			if l.inValue(cursor) || l.in("", string(members.Key)) {
				return true
			}
		}
	case '[':
		for items := cursor.Array(); items.Next(); {
			if l.inValue(cursor) {
				return true
			}
		}
	case '"':
		return l.in("", cursor.Value().Str())
	case 't', 'f', 'n':
		cursor.Value()
	default:
		return l.in("", string(cursor.Value()))
	}
	return false
}

func (l *looker) decisions(ev *sessions.Event) []replay.Decision {
	all := l.run.Explain(ev).Decisions
	if l.hook == nil {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(d replay.Decision) bool { return d.Hook != l.hook })
}

func (l *looker) inSkips(decisions []replay.Decision) bool {
	for _, d := range decisions {
		if d.Outcome == replay.Skipped && l.in("reason", d.Detail) {
			l.match.Hook, l.match.weak = d.Hook, true
			return true
		}
	}
	return false
}

// acted reports whether a hook did more than listen. Only then is its name searched: otherwise "push" would find
// nopush.sh at every call, and not the call that pushes.
func acted(s outcome.Standing) bool { return s.Kind >= outcome.Asked }

func (l *looker) inDecisions(decisions []replay.Decision) bool {
	for _, d := range decisions {
		found := acted(outcome.StandingOf(&d)) && l.in("name", d.Hook.Name) || l.in("reason", string(d.Reason)) ||
			d.Outcome != replay.Skipped && l.in("reason", d.Detail) ||
			l.in("message", d.Message) || l.in("prompt", d.Prompt) || l.in("system prompt", d.System) ||
			l.in("disagreement", d.Disagreement) || l.inRuns(d.Recorded)
		for _, prompt := range d.EarlierPrompts {
			found = found || l.in("earlier prompt", prompt)
		}
		if found {
			l.match.Hook = d.Hook
			return true
		}
	}
	return false
}

func (l *looker) inRuns(runs []sessions.HookRun) bool {
	for _, run := range runs {
		if acted(outcome.OfRuns(run)) && l.in("recorded run", run.Command) {
			return true
		}
		for _, text := range []string{run.Message, run.Stdout, run.Stderr, run.Words()} {
			if l.in("recorded run", text) {
				return true
			}
		}
	}
	return false
}

// inDelivered searches what the model got, and what the client cut from that.
func (l *looker) inDelivered(ev *sessions.Event) bool {
	return slices.ContainsFunc(ev.Delivered(), func(text sessions.Delivery) bool {
		return l.in("what the model got", text.Text) || l.in("cut from what it got", text.Whole)
	})
}
