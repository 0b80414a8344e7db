package search

import (
	"strings"

	"github.com/valyala/fastjson"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/smartcase"
)

// How many bytes of the text around a match are kept, at most.
const (
	leadBytes = 20
	tailBytes = 60
)

// A looker searches one event after another, on one goroutine.
type looker struct {
	needle  smartcase.Needle
	engine  *replay.Engine
	parser  fastjson.Parser
	payload []byte
	match   Match
}

// look finds the first match at an event: in its payload, then in what its hooks did, then in what was recorded.
func (l *looker) look(ev *sessions.Event) (Match, bool) {
	l.match = Match{Event: ev.Number}
	found := l.inPayload(ev) || l.inDecisions(ev) || l.inRecord(ev)
	return l.match, found
}

func (l *looker) in(place, text string) bool {
	before, match, after, found := l.needle.Cut(text)
	if !found {
		return false
	}
	before = before[strings.LastIndexByte(before, '\n')+1:]
	if before = strings.TrimLeft(before, " \t"); len(before) > leadBytes {
		before = "…" + strings.ToValidUTF8(before[len(before)-leadBytes:], "")
	}
	if after, _, _ = strings.Cut(after, "\n"); len(after) > tailBytes {
		after = strings.ToValidUTF8(after[:tailBytes], "") + "…"
	}
	// The excerpt is copied, so that it does not keep a large text alive.
	l.match.Place, l.match.Excerpt = place, strings.Clone(before+match+after)
	l.match.Start, l.match.End = len(before), len(before)+len(match)
	return true
}

// inPayload searches the decoded values. It leaves out those that are the same at every event, and would match them all.
func (l *looker) inPayload(ev *sessions.Event) (found bool) {
	l.payload = ev.AppendPayload(l.payload[:0])
	payload, err := l.parser.ParseBytes(l.payload)
	if err != nil { // nested too deeply for the parser
		return l.in("payload", string(l.payload))
	}
	payload.GetObject().Visit(func(key []byte, v *fastjson.Value) {
		switch name := string(key); {
		case found, name == "session_id", name == "transcript_path", name == "cwd" && string(v.GetStringBytes()) == ev.Root():
		case l.inValue(v):
			found, l.match.Place = true, display.Brief(name, 40)
		}
	})
	return found
}

func (l *looker) inValue(v *fastjson.Value) (found bool) {
	switch v.Type() {
	case fastjson.TypeObject:
		v.GetObject().Visit(func(key []byte, member *fastjson.Value) {
			found = found || l.inValue(member) || l.in("", string(key))
		})
	case fastjson.TypeArray:
		for _, item := range v.GetArray() {
			found = found || l.inValue(item)
		}
	case fastjson.TypeString:
		found = l.in("", string(v.GetStringBytes()))
	case fastjson.TypeNumber:
		found = l.in("", v.String())
	}
	return found
}

func (l *looker) inDecisions(ev *sessions.Event) bool {
	for _, d := range l.engine.Explain(ev).Decisions {
		found := l.in("name", d.Hook.Name) || l.in("reason", string(d.Reason)) || l.in("reason", d.Detail) || l.in("message", d.Message) ||
			l.in("prompt", d.Prompt) || l.in("system prompt", d.System) || l.in("disagreement", d.Disagreement)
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

func (l *looker) inRecord(ev *sessions.Event) bool {
	for _, run := range ev.Recorded() {
		for _, text := range []string{run.Message, run.Command, run.Stdout, run.Stderr} {
			if l.in("recorded hook run", text) {
				return true
			}
		}
	}
	return false
}
