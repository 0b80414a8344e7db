package blocks

import (
	"cmp"
	"slices"
	"sync"
)

// Layer is where a key is mentioned. A higher layer wins.
type Layer int

// The layers, lowest first.
const (
	Defaults    Layer = iota // the well-known keys
	Config                   // a gate file's own blocks
	Gate                     // one hook's
	Event                    // one hook's, for an event or a tool
	CommandLine              // this run's
	Live                     // those switched on the screen
)

func (l Layer) String() string {
	return [...]string{"defaults", "config", "gate", "event", "command line", "live"}[l]
}

// wellKnown are the built-in blocks, such as system_prompt. Each is off until a layer switches it on.
var wellKnown = sync.OnceValue(func() []Entry {
	return []Entry{
		{"system_prompt", Literal("You review one step of a coding agent's work. Judge only by what you are shown.",
			true)},
		{"strategy_prompt", lazily(`f"Answer with one JSON object: {gate.verdict} (true or false) and reasoning `+
			`(one or two sentences)."`, true)},
		{"execution_context", lazily(`f"Project: {session.root}\nModel: {gate.model}"`, true)},
		{"self", lazily(`"Gate: %s\nEvents: %s\nConditions: %s" % `+
			`(gate.name, ", ".join(gate.events), "; ".join(gate.conditions) or "none")`, true)},
		{"state", lazily(`f"Fires so far: {gate.fires}\nSession: {session.prompts} prompts, {session.bytes:,} bytes"`,
			false)},
	}
})

// ProtectedKeys lists the keys that a bare string cannot replace.
func ProtectedKeys() []string { return []string{"system_prompt", "self", "state"} }

func protected(key string) bool { return slices.Contains(ProtectedKeys(), key) }

// Stack is an immutable set of layers. The zero value has only the defaults, and renders nothing.
type Stack struct {
	mentions []mention
	merged   func() []*resolved // once, since most events use the stack that their hook was loaded with
}

type mention struct {
	Entry
	layer Layer
}

// With returns a stack with the entries added to the end of a layer. They should have passed [Entry.Check].
func (s Stack) With(layer Layer, entries ...Entry) Stack {
	if len(entries) == 0 {
		return s
	}
	mentions := slices.Clone(s.mentions)
	for _, e := range entries {
		mentions = append(mentions, mention{e, layer})
	}
	slices.SortStableFunc(mentions, func(a, b mention) int { return cmp.Compare(a.layer, b.layer) })
	return Stack{mentions, sync.OnceValue(func() []*resolved { return merge(mentions) })}
}

// Empty reports whether no layer above the defaults mentions a key.
func (s Stack) Empty() bool { return len(s.mentions) == 0 }

// resolved is one key after merging.
type resolved struct {
	key        string
	definition Value // the nearest one, also while the key is off
	enabled    bool
	history    []mention // lowest first; the last won
	outlined   Block
}

// resolve merges the layers. A key stands where it is first mentioned, so that switching it off and on moves nothing.
func (s Stack) resolve() []*resolved {
	if s.merged != nil {
		return s.merged()
	}
	return merge(nil)
}

func merge(mentions []mention) []*resolved {
	var all []*resolved
	byKey := map[string]*resolved{}
	for _, e := range wellKnown() {
		byKey[e.Key] = &resolved{key: e.Key, definition: e.Value, history: []mention{{Entry{e.Key, Off()}, Defaults}}}
		all = append(all, byKey[e.Key])
	}
	for _, m := range mentions {
		r := byKey[m.Key]
		if r == nil {
			r = &resolved{key: m.Key}
			byKey[m.Key], all = r, append(all, r)
		}
		r.enabled = m.Value.kind != off
		r.history = append(r.history, m)
		if m.Value.defines() {
			r.definition = m.Value
		}
	}
	for _, r := range all {
		r.outlined = r.outline()
	}
	return all
}

// AllKeys lists the well-known keys and every key that a layer mentions, in order.
func (s Stack) AllKeys() []string { return s.keys(func(*resolved) bool { return true }) }

// Disabled lists the keys that are suppressed.
func (s Stack) Disabled() []string { return s.keys(func(r *resolved) bool { return !r.enabled }) }

// IsEnabled reports whether a key is not suppressed, and so is true for one that nothing mentions.
func (s Stack) IsEnabled(key string) bool { return !slices.Contains(s.Disabled(), key) }

func (s Stack) keys(wanted func(*resolved) bool) []string {
	var keys []string
	for _, r := range s.resolve() {
		if wanted(r) {
			keys = append(keys, r.key)
		}
	}
	return keys
}

// Mentions lists what the layers above the defaults say of a key, lowest first.
func (s Stack) Mentions(key string) []Mention {
	var all []Mention
	for _, m := range s.mentions {
		if m.Key == key {
			all = append(all, Mention{m.layer, m.Value.String()})
		}
	}
	return all
}

// Suppresses reports whether a layer switches off the prompt context with that tag, and which layer does.
func (s Stack) Suppresses(tag string) (Layer, bool) {
	for _, m := range slices.Backward(s.mentions) {
		if m.Key == tag {
			return m.layer, m.Value.kind == off
		}
	}
	return Defaults, false
}
