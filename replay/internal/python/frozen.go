package python

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

// origin is a hook with the runtime and the declaration that it came from.
type origin struct {
	rt   *Runtime
	hook *engine.Hook
	declaration
}

// frozenHook is a hook and its callbacks' results at one event. Bundles store it, so its JSON must stay readable.
type frozenHook struct {
	declaration
	Calls []frozenCall `json:"calls"`
}

type frozenCall struct {
	ID      int             `json:"id"`
	Arg     json.RawMessage `json:"arg"`
	Value   json.RawMessage `json:"value,omitempty"`
	Fault   *fault          `json:"fault,omitempty"`
	Unknown []string        `json:"unknown,omitempty"` // the reason and the sentence
	Notes   [][2]string     `json:"notes,omitempty"`
	Printed string          `json:"printed,omitempty"`
	Effects []effect        `json:"effects,omitempty"`
}

// freeze is the hook's [engine.Freezer]. [Thaw] reads what it gives.
func (from origin) freeze(e *engine.Engine, ev *sessions.Event) json.RawMessage {
	h := from.hook
	f := frozenHook{declaration: from.declaration, Calls: []frozenCall{}}
	f.File = h.Source.File
	var declared map[string]json.RawMessage
	_ = json.Unmarshal(f.Hook, &declared) // it was built from this
	delete(declared, "tests")
	f.Hook, _ = json.Marshal(declared)
	engine.Inspect(e, from.rt, func(value any) {
		results := from.rt.frozen
		if ss, ok := value.(*session); ok && results == nil {
			results = ss.kept
		}
		for key, o := range results {
			if from.rt.frozen != nil || key.Event == ev.Position && o.hook == h {
				f.Calls = append(f.Calls, from.rt.freeze(key, o))
			}
		}
	})
	slices.SortFunc(f.Calls, func(a, b frozenCall) int { return cmp.Or(a.ID-b.ID, slices.Compare(a.Arg, b.Arg)) })
	data, _ := json.Marshal(f) // all of it came from JSON
	return data
}

func (rt *Runtime) freeze(key callKey, o *outcome) frozenCall {
	call := frozenCall{
		ID: key.ID, Arg: json.RawMessage(key.Arg), Value: o.Value, Notes: o.Notes, Printed: o.Printed,
		Effects: o.Effects,
	}
	if o.Fault != nil {
		call.Fault = new(*o.Fault)
		call.Fault.File = rt.show(o.Fault.File)
	}
	if o.Unknown != nil {
		call.Unknown = []string{o.Unknown.Reason, o.Unknown.Why}
	}
	return call
}

// Thaw makes the hook that [engine.Freeze] wrote. It starts no Python: a callback that has no kept result is unknown.
func Thaw(data json.RawMessage) (h *engine.Hook, err error) {
	var f frozenHook
	if err := json.Unmarshal(data, &f); err != nil {
		return nil, err
	}
	rt := &Runtime{config: Config{Timeout: DefaultTimeout}, frozen: map[callKey]*outcome{}}
	for _, call := range f.Calls {
		var arg any
		_ = json.Unmarshal(call.Arg, &arg) // absent, it is null
		key, _ := json.Marshal(arg)        // as a call spells it
		o := &outcome{
			reply:   reply{Value: call.Value, Fault: call.Fault, Notes: call.Notes, Printed: call.Printed},
			Effects: call.Effects,
		}
		if len(call.Unknown) == 2 {
			o.Unknown = &contexts.UnknownError{Reason: call.Unknown[0], Why: call.Unknown[1]}
		}
		rt.frozen[callKey{ID: call.ID, Arg: string(key)}] = o
	}
	if len(f.Hook) == 0 || !rt.toNode(f.Hook, &node.Document{}, 0).Is(node.Map) {
		return nil, errors.New("it declares no hook")
	}
	defer func() {
		// Python puts each callback in its proper place. A file that someone has edited may not.
		if fault := recover(); fault != nil {
			err = fmt.Errorf("its declaration is malformed: %v", fault)
		}
	}()
	return rt.build(f.declaration)
}
