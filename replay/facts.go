package replay

import (
	"encoding/json"
	"slices"

	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/sessions"
)

// env is what block expressions see at this event.
func (h *LLM) env(s *Scope) blocks.Env {
	return blocks.Env{
		Vars:    h.Layers.Vars,
		Session: func() []byte { return s.fact("session", sessionFacts) },
		Focus:   func() []byte { return s.fact("focus", focusFacts) },
		Gate:    func() []byte { return marshal(h.gateFacts(s)) },
		Event: func() []byte {
			payload := s.Event.Payload()
			return slices.Concat(payload[:len(payload)-1], []byte(`,"timestamp":`), s.fact("timestamp", timestamp), []byte("}"))
		},
	}
}

// fact is something that an expression reads from the session as a whole. The decision keeps it, since a bundle holds
// too little of the session to work it out again.
func (s *Scope) fact(name string, find func(*Scope) any) []byte {
	d := s.decision
	if d.Facts == nil {
		d.Facts = map[string]json.RawMessage{}
	}
	if d.Facts[name] == nil {
		if d.Facts[name] = s.engine.options.Facts[name]; d.Facts[name] == nil {
			d.Facts[name] = marshal(find(s))
		}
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
	t := s.Event.Transcript()
	return struct {
		Bytes   int64    `json:"bytes"`
		Cwd     string   `json:"cwd"`
		ID      string   `json:"id"`
		Prompts int      `json:"prompts"`
		Root    string   `json:"root"`
		Tokens  int64    `json:"tokens"`
		Touched []string `json:"touched_files"`
	}{t.Offset(), s.Event.Field("cwd"), s.Event.Field("session_id"), len(t.Prompts()), s.Event.Root(), t.ContextTokens(), touchedFiles(s, t)}
}

// edits has each file's edits so far, in the order of their first.
type edits struct {
	read   int
	paths  []string
	places map[string]int // in paths
	uses   [][]int        // by place
}

func touchedFiles(s *Scope, t sessions.Transcript) []string {
	type key struct{ transcript any }
	e, uses := Memo[edits](s, key{t.Key()}), t.Uses()
	if e.places == nil {
		e.places = map[string]int{}
	}
	for ; e.read < len(uses); e.read++ {
		if u := uses[e.read]; u.Path != "" && u.Kind != sessions.KindRead {
			at, known := e.places[u.Path]
			if !known {
				at, e.places[u.Path] = len(e.paths), len(e.paths)
				e.paths, e.uses = append(e.paths, u.Path), append(e.uses, nil)
			}
			e.uses[at] = append(e.uses[at], e.read)
		}
	}
	touched := make([]string, 0, len(e.paths))
	for at, path := range e.paths {
		for _, use := range e.uses[at] {
			if use >= len(uses) {
				break
			}
			if _, errored := t.Result(use); !errored {
				touched = append(touched, path)
				break
			}
		}
	}
	return touched
}

func focusFacts(s *Scope) any {
	facts := map[string]any{"class": nil, "base": nil, "level": nil, "practical": nil}
	if r := s.Focus(); r != nil {
		facts["class"], facts["base"], facts["level"], facts["practical"] = r.Class, r.Base, r.Level, r.Practical
	}
	return facts
}

func (h *LLM) gateFacts(s *Scope) any {
	hook, conditions := s.Hook(), []string{}
	for _, c := range hook.OnlyIf {
		conditions = append(conditions, c.String())
	}
	for _, c := range hook.SkipIf {
		conditions = append(conditions, "not "+c.String())
	}
	fires, _ := s.fireCount()
	return map[string]any{
		"name": hook.Name, "kind": hook.Kind, "events": hook.Events, "conditions": conditions, "fires": fires,
		"model": h.Model, "verdict": h.form().field,
	}
}
