package expr

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/lib/json"
	"go.starlark.net/starlark"

	"github.com/hooktui/hooktui/internal/pyjson"
	"github.com/hooktui/hooktui/internal/rawjson"
)

// partNames are the objects that an expression can read both by name and through self, as in event and self.event.
func partNames() []string { return []string{"event", "session", "gate", "focus"} }

// fixedFields returns the fields of an object that always has the same ones.
func fixedFields(owner string) []string {
	switch owner {
	case "session":
		return []string{"id", "cwd", "root", "bytes", "tokens", "prompts", "touched_files"}
	case "gate":
		return []string{"name", "kind", "events", "conditions", "fires", "model", "verdict"}
	case "focus":
		return []string{"class", "base", "level", "practical"}
	case "json":
		return json.Module.Members.Keys()
	}
	return nil
}

// An evaluation is what one run of a program works with. It is used again for the next, to make less garbage.
type evaluation struct {
	*meter
	program *Program
	env     Env
	self    record
	parts   [4]record // as in partNames
	// readParts means that one of those was read, so that the value depends on the event.
	readParts bool
}

// begin readies the evaluation for an event, and returns self.
func (e *evaluation) begin(p *Program, env Env) *record {
	e.program, e.env, e.readParts = p, env, false
	e.self.reset(e, "self")
	for i, name := range partNames() {
		e.parts[i].reset(e, name)
	}
	return &e.self
}

func (e *evaluation) end() { e.program.spare.Put(e) }

// A record is a frozen object read by attribute. It fetches its JSON when first
// read, and decodes only the fields that are.
type record struct {
	name  string
	of    *evaluation
	names []string
	raw   map[string][]byte // nil until fetched
	// The values read so far. Most expressions read only a few, which are not worth a map.
	first []readField
	later map[string]starlark.Value
}

const fewFields = 4

type readField struct {
	name  string
	value starlark.Value
}

func (r *record) reset(e *evaluation, name string) {
	*r = record{name: name, of: e, first: r.first[:0]}
}

func (r *record) fetch() []byte {
	if r.name == "self" {
		return r.of.env.Vars
	}
	r.of.readParts = true
	parts := []func() []byte{r.of.env.Event, r.of.env.Session, r.of.env.Gate, r.of.env.Focus}
	if fetch := parts[slices.Index(partNames(), r.name)]; fetch != nil {
		return fetch()
	}
	return nil
}

func (r *record) load() {
	if r.raw != nil {
		return
	}
	r.raw = map[string][]byte{}
	add := func(name string, raw []byte) {
		if _, ok := r.raw[name]; !ok {
			r.names = append(r.names, name)
		}
		r.raw[name] = raw
	}
	always := fixedFields(r.name)
	if r.name == "self" {
		always = partNames()
	}
	for _, name := range always {
		add(name, []byte("null"))
	}
	for _, field := range pyjson.Fields(r.fetch()) {
		add(field.Key, field.Value)
	}
	if r.name == "event" && !bytes.HasPrefix(r.raw["tool_input"], []byte("{")) {
		add("tool_input", []byte("{}"))
	}
}

// field returns the value of a field, or nil if there is no such field.
func (r *record) field(name string) starlark.Value {
	if i := slices.IndexFunc(r.first, func(f readField) bool { return f.name == name }); i >= 0 {
		return r.first[i].value
	}
	if v := r.later[name]; v != nil {
		return v
	}
	var v starlark.Value
	if part := slices.Index(partNames(), name); r.name == "self" && part >= 0 {
		v = &r.of.parts[part]
	} else if raw := r.source(name); raw != nil {
		v = r.of.program.decodeShared(raw)
	}
	switch {
	case len(r.first) < fewFields:
		r.first = append(r.first, readField{name, v})
	case r.later == nil:
		r.later = map[string]starlark.Value{name: v}
	default:
		r.later[name] = v
	}
	return v
}

func (r *record) source(name string) []byte {
	var raw []byte
	switch {
	case r.raw != nil || len(r.first) == fewFields:
	case r.name == "self":
		raw = rawjson.Value(r.of.env.Vars).Get(name)
	case r.of.env.Field != nil:
		raw, r.of.readParts = r.of.env.Field(r.name, name), true
	}
	if raw != nil {
		return raw
	}
	r.load()
	return r.raw[name]
}

// entries returns the fields in their order, as a dict's Items does.
func (r *record) entries() []starlark.Tuple {
	var entries []starlark.Tuple
	for _, name := range r.AttrNames() {
		entries = append(entries, starlark.Tuple{starlark.String(name), r.field(name)})
	}
	return entries
}

func (r *record) Attr(name string) (starlark.Value, error) {
	v := r.field(name)
	if v == nil && r.name == "event" {
		return starlark.None, nil
	}
	return v, nil
}

func (r *record) AttrNames() []string {
	r.load()
	return slices.Clone(r.names) // callers sort it
}

func (r *record) String() string {
	var fields []string
	for _, name := range r.AttrNames() {
		fields = append(fields, name+" = "+r.field(name).String())
	}
	return r.name + "(" + strings.Join(fields, ", ") + ")"
}

func (r *record) Type() string          { return r.name }
func (r *record) Freeze()               {}
func (r *record) Truth() starlark.Bool  { return true }
func (r *record) Hash() (uint32, error) { return 0, fmt.Errorf("unhashable type: %s", r.name) }
