package testcase

import (
	"path"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/pyjson"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
)

// An object is a JSON object that keeps its order.
type object []pyjson.Field

func (o object) get(key string) []byte {
	if i := slices.IndexFunc(o, func(f pyjson.Field) bool { return f.Key == key }); i >= 0 {
		return o[i].Value
	}
	return nil
}

// with adds a member, unless the value is nil.
func (o object) with(key string, value []byte) object {
	if value == nil {
		return o
	}
	return append(slices.Clip(o), pyjson.Field{Key: key, Value: value})
}

func (o object) without(keys ...string) object {
	return slices.DeleteFunc(slices.Clone(o), func(f pyjson.Field) bool { return slices.Contains(keys, f.Key) })
}

func (o object) only(keys ...string) object {
	return slices.DeleteFunc(slices.Clone(o), func(f pyjson.Field) bool { return !slices.Contains(keys, f.Key) })
}

func (o object) json() []byte {
	members := make([]string, len(o))
	for i, f := range o {
		members[i] = pyjson.Quote(f.Key) + ":" + string(f.Value)
	}
	return []byte("{" + strings.Join(members, ",") + "}")
}

func text(s string) []byte { return []byte(pyjson.Quote(s)) }

// optional are the keys that a test keeps only if the decision needs them.
var optional = []string{"cwd", "permission_mode", "agent_id", "agent_type", "background_tasks", "output", "session_id"}

// longestDiff is the size in bytes above which a diff gives way to the placeholder that tests have by default.
const longestDiff = 16 << 10

// forms are the ways to write the event as an input without history, the easiest to read first.
func (c *Case) forms() (forms []object) {
	ev, d := c.event, c.original
	payload := object(pyjson.Fields(ev.Payload()))
	var head object
	if c.Apart || !c.python && ev.Name != d.Hook.Events[0] {
		head = head.with("event", text(ev.Name))
	}
	tail := payload.only(append([]string{"prompt", "source", "reason", "error"}, optional...)...).
		with("output", payload.get("tool_response"))
	if waiting, _ := ev.Waiting(); waiting && tail.get("background_tasks") == nil {
		tail = tail.with("background_tasks", []byte(`[{"id":"task","type":"shell","status":"running"}]`))
	}
	if d.Diff != nil && d.Diff.Known() && len(d.Diff.Text) <= longestDiff {
		tail = tail.with("commands", object{}.with("git diff", text(d.Diff.Text)).json())
	}
	if v := d.Verdict; v != nil && !v.Fires && !c.assumed() {
		field := "block"
		if _, nudges := v.Fields["fire"]; nudges {
			field = "fire"
		}
		tail = tail.with("llm", object{}.with(field, []byte("false")).json())
	}
	call := ev.Call()
	if call == nil {
		return []object{slices.Concat(head, tail)}
	}
	head = head.with("tool", text(ev.Tool))
	if short := shorthand(ev, call); short != nil {
		forms = append(forms, slices.Concat(head, short, tail))
	}
	head = head.with("tool_input", payload.get("tool_input"))
	forms = append(forms, slices.Concat(head, tail))
	if before := ev.Before(); before.Text != "" {
		name := call.Path
		if c.python {
			name = path.Base(name)
		}
		fixture := object{}.with("name", text(name)).with("content", text(before.Text))
		forms = append(forms, slices.Concat(head.with("file", fixture.json()), tail))
	}
	return forms
}

// withRelativeFile names an input's file from the session's root, if it lies there.
func (c *Case) withRelativeFile(input object) object {
	input = slices.Clone(input)
	name, inside := nameIn(c.event, c.event.Path())
	for i, f := range input {
		if inside && f.Key == "file" && f.Value[0] == '"' {
			input[i].Value = text(name)
		}
	}
	return input
}

// shorthand is the call in the keys that people write, or nil.
func shorthand(ev *sessions.Event, call *sessions.Call) object {
	file := object{}.with("file", text(call.Path))
	switch script := ev.Script(); {
	case ev.Tool == "Edit" && len(call.Edits) == 1 && !call.Edits[0].All:
		return file.with("old", text(call.Edits[0].Old)).with("content", text(call.Edits[0].New))
	case ev.Tool == "Write" && call.Kind == sessions.KindWrite:
		return file.with("content", text(call.Content))
	case call.Kind == sessions.KindBash:
		return object{}.with("command", text(call.Command))
	case call.Kind == sessions.KindWorkflow && script.Known():
		return object{}.with("script", text(script.Text))
	}
	return nil
}

// search finds the first form for which some history gives a wanted decision, and drops all that this can do without.
func (c *Case) search(forms []object, wanted func(*replay.Decision) bool) (object, bool) {
	holds := func(input object, history [][]byte) bool {
		got, err := c.run(input.json(), history)
		return err == nil && wanted(got)
	}
	for _, input := range forms {
		if bare := input.without(optional...); holds(bare, nil) {
			return bare, true
		}
		history, ok := c.leastHistory(func(lines [][]byte) bool { return holds(input, lines) })
		if !ok {
			continue
		}
		if bare := input.without(optional...); holds(bare, history) {
			input = bare
		}
		for _, key := range optional {
			if input.get(key) != nil && holds(input.without(key), history) {
				input = input.without(key)
			}
		}
		if len(history) > 0 {
			input = input.with("transcript", list(history))
		}
		return input, true
	}
	return nil, false
}
