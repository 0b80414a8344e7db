package python

import (
	"encoding/json"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/replay/internal/declare"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

// nativeKey marks an object that stands for something JSON cannot hold.
const nativeKey = "$hooktui"

type native struct {
	Kind   string `json:"$hooktui"`
	ID     int
	Label  string
	Weight int
	contexts.Slot
}

// toNode reads JSON that Python wrote, and so is valid. It puts a Go value in the place of each [native].
func (rt *Runtime) toNode(raw json.RawMessage, doc *node.Document, line int) *node.Node {
	root := node.FromJSON(raw, doc, line)
	for nodes := []*node.Node{root}; len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Items...) {
		if n := nodes[0]; n.Lookup(nativeKey) != nil {
			var v native
			_ = json.Unmarshal(n.JSON(), &v) // a field of another type stays unset
			*n = node.Node{Kind: node.Native, Value: rt.revive(v), Doc: doc, Line: line}
		}
	}
	return root
}

func (rt *Runtime) revive(v native) any {
	cb := callback{rt, v.ID}
	lacking := &contexts.UnknownError{Reason: contexts.Unsupported, Why: v.Label}
	switch v.Kind {
	case "condition":
		return predicate{cb, v.Label}
	case "context":
		return customContext{v.Slot, cb}
	case "text":
		return contexts.Fixed{Slot: v.Slot, Value: contexts.Content{Text: v.Label}}
	case "keep":
		return declare.Keep(func(subject *contexts.Subject, text string) (keep bool, err error) {
			err = cb.call(engine.ScopeOf(subject), text, &keep)
			return keep, err
		})
	case "message":
		return declare.Message(func(s *engine.Scope, verdict map[string]any) (message string, err error) {
			err = cb.call(s, verdict, &message)
			return message, err
		})
	case "signal":
		return engine.Signal{
			Name: "NlpSignal", Weight: v.Weight, Match: func(string) (bool, error) { return false, lacking },
		}
	case "handler":
		return handler{cb}
	}
	return unsupported{lacking}
}

type predicate struct {
	callback
	label string
}

func (p predicate) String() string { return p.label }

func (p predicate) Check(s *engine.Scope) (engine.Finding, error) {
	f := engine.Finding{Detail: lazy.Plain("Python answers False")}
	err := p.call(s, nil, &f.Holds)
	if f.Holds {
		f.Detail = lazy.Plain("Python answers True")
	}
	return f, err
}

type customContext struct {
	contexts.Slot
	callback
}

func (c customContext) Content(subject *contexts.Subject) (contexts.Content, error) {
	s := engine.ScopeOf(subject)
	content := contexts.Content{Origin: sessions.Recorded, Detail: "computed in Python"}
	err := c.call(s, nil, &content.Text)
	if content.Text == "" {
		content.Detail = "its content() gave nothing"
	}
	if err == nil && c.rt.session(s).readDisk {
		content.Origin = sessions.Disk
	}
	return content, err
}

// handler is a function under @on.
type handler struct{ callback }

// AsksModel is always true, since any Python handler may ask the model.
func (handler) AsksModel() bool { return true }

func (h handler) Handle(s *engine.Scope) (*engine.Reply, error) {
	if _, isTest := h.rt.testOf(s.Event); s.Hook().Async && !isTest {
		_ = h.call(s, "forgone", new(any)) // runs none of it, and puts the state that it may write in doubt
		return nil, s.Attempt("handler", "", &contexts.UnknownError{
			Reason: contexts.NotRun,
			Why:    "it runs in the background and its result is discarded, so a replay does not run it",
		})
	}
	var result *struct {
		Action, Message string
		Approve         bool
	}
	if err := h.call(s, nil, &result); err != nil {
		return nil, s.Attempt("handler", s.Hook().Name, err)
	}
	if result == nil {
		s.NoteOn("handler", s.Hook().Name, lazy.Plain("it returns None"))
		return nil, nil
	}
	s.NoteOn("handler", s.Hook().Name, lazy.Plain("it returns "+result.Action))
	return &engine.Reply{Action: result.Action, Message: result.Message, NoApproval: !result.Approve}, nil
}

// unsupported is the handler of a hook that needs something we lack.
type unsupported struct{ why *contexts.UnknownError }

func (u unsupported) Handle(s *engine.Scope) (*engine.Reply, error) {
	return nil, s.Attempt("handler", "", u.why)
}
