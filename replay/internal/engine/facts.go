package engine

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/hooktui/hooktui/contexts/blocks"
)

// env is what block expressions see at this event.
func (h *LLM) env(s *Scope) blocks.Env {
	return blocks.Env{
		Field:   func(object, name string) []byte { return h.field(s, object, name) },
		Vars:    h.Layers.Vars,
		Session: func() []byte { return s.fact("session", sessionFacts) },
		Focus:   func() []byte { return s.fact("focus", focusFacts) },
		Gate:    func() []byte { return marshal(h.gateFacts(s)) },
		Event: func() []byte {
			payload := s.Event.Payload()
			return slices.Concat(payload[:len(payload)-1],
				[]byte(`,"timestamp":`), s.fact("timestamp", timestamp), []byte("}"))
		},
	}
}

// field gives an expression one field, such as session.tokens, as JSON. Building the whole object would cost far more:
// a payload's response can be large, and some facts of the session take time. It is nil where the whole is needed.
func (h *LLM) field(s *Scope, object, name string) []byte {
	switch {
	case object == "event" && name != "timestamp":
		if value := s.Event.Member(name); name != "tool_input" || bytes.HasPrefix(value, []byte("{")) {
			return value
		}
	case object == "session" && s.engine.options.Prior.Facts[object] == nil:
		s.WhenExplained(func() { s.fact("session", sessionFacts) }) // a bundle keeps them all
		return sessionFact(s, name)
	case object == "gate":
		return h.gateFact(s, name)
	}
	return nil
}

// fact is something that an expression reads from the session as a whole. The decision keeps it, since a bundle holds
// too little of the session to work it out again.
func (s *Scope) fact(name string, find func(*Scope) any) []byte {
	d := s.decision
	if d.Facts == nil {
		d.Facts = map[string]json.RawMessage{}
	}
	if d.Facts[name] == nil {
		d.Facts[name] = s.engine.options.Prior.Facts[name]
	}
	if d.Facts[name] == nil {
		d.Facts[name] = marshal(find(s))
	}
	return d.Facts[name]
}

func timestamp(s *Scope) any {
	if s.Event.Time.IsZero() {
		return nil
	}
	return s.Event.Time.UTC().Format("2006-01-02T15:04:05.000Z")
}

func sessionFacts(s *Scope) any {
	return gather(s, sessionFact, "bytes", "cwd", "id", "prompts", "root", "tokens", "touched_files")
}

func gather(s *Scope, fact func(*Scope, string) json.RawMessage, names ...string) map[string]json.RawMessage {
	facts := map[string]json.RawMessage{}
	for _, name := range names {
		facts[name] = fact(s, name)
	}
	return facts
}

func sessionFact(s *Scope, name string) json.RawMessage {
	switch t := s.Event.Transcript(); name {
	case "bytes":
		return marshal(t.Offset())
	case "cwd":
		return marshal(s.Event.Field("cwd"))
	case "id":
		return marshal(s.Event.Field("session_id"))
	case "prompts":
		return marshal(len(t.Prompts()))
	case "root":
		return marshal(s.Event.Root())
	case "tokens":
		return marshal(t.ContextTokens())
	case "touched_files":
		type key struct{ transcript any }
		return Memo[edits](s, key{t.Key()}).touched(t)
	}
	return nil
}

func focusFacts(s *Scope) any {
	facts := map[string]any{"class": nil, "base": nil, "level": nil, "practical": nil}
	if r := s.focusUnder(s.engine.firstFocus()); r != nil {
		facts["class"], facts["base"], facts["level"], facts["practical"] = r.Class, r.Base, r.Level, r.Practical
	}
	return facts
}

func (h *LLM) gateFacts(s *Scope) any {
	return gather(s, h.gateFact, "name", "kind", "events", "conditions", "fires", "model", "verdict")
}

func (h *LLM) gateFact(s *Scope, name string) json.RawMessage {
	switch hook := s.Hook(); name {
	case "name":
		return marshal(hook.Name)
	case "kind":
		return marshal(hook.Kind)
	case "events":
		return marshal(hook.Events)
	case "conditions":
		conditions := []string{}
		for _, c := range hook.OnlyIf {
			conditions = append(conditions, c.String())
		}
		for _, c := range hook.SkipIf {
			conditions = append(conditions, "not "+c.String())
		}
		return marshal(conditions)
	case "fires":
		fires, _ := s.fireCount()
		return marshal(fires)
	case "model":
		return marshal(h.Model)
	case "verdict":
		return marshal(h.form().field)
	}
	return nil
}
