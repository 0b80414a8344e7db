package python

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// callback is a function in the child, by its number.
type callback struct {
	rt *Runtime
	id int
}

// session is one engine's use of a runtime. Callbacks may change state, so each runs once, in order, and an event that
// is explained again is answered from what was kept.
type session struct {
	rt    *Runtime
	child *child
	kept  map[callKey]*outcome
	// lost has the hooks that hung or crashed, which are not run again.
	lost map[*engine.Hook]error
	// built holds the conditions and contexts that Python asked about, which remember how far they have read.
	built map[string]any

	event     *sessions.Event
	testsOnly bool
	stateful  bool
	stateLost bool
	readDisk  bool // during the latest call
}

type callKey struct {
	Event, ID int
	Arg       string
}

// outcome is all that one run of a callback did.
type outcome struct {
	reply
	// Effects are its questions that change the decision, to be put again when the event is explained.
	Effects []effect

	hook *engine.Hook
}

type effect struct {
	Op   string          `json:"op"`
	Args json.RawMessage `json:"args"`
}

func (rt *Runtime) session(scope *engine.Scope) *session {
	ss := engine.Memo[session](scope, rt)
	if ss.rt == nil {
		*ss = session{
			rt: rt, kept: map[callKey]*outcome{}, lost: map[*engine.Hook]error{}, built: map[string]any{},
			testsOnly: true,
		}
	}
	return ss
}

// Close ends the child. One that has only run inline tests, which each start afresh, serves the next.
func (ss *session) Close() error {
	if c := ss.child; c != nil && ss.testsOnly && !c.dead {
		ss.rt.keep(c)
	} else if c != nil {
		c.kill()
	}
	return nil
}

// call runs the callback at the scope's event, or recalls that it did, and decodes its value into result.
func (cb callback) call(s *engine.Scope, arg, result any) error {
	if s == nil {
		return &contexts.UnknownError{Reason: contexts.NotRun, Why: "a Python callback runs only in an engine"}
	}
	ss := cb.rt.session(s)
	encoded, err := json.Marshal(arg)
	if err != nil {
		return err
	}
	key := callKey{s.Event.Position, cb.id, string(encoded)}
	o := ss.kept[key]
	if cb.rt.frozen != nil {
		o = cb.rt.frozen[callKey{ID: key.ID, Arg: key.Arg}]
		if o == nil {
			return &contexts.UnknownError{
				Reason: contexts.NotRun,
				Why:    "the bundle holds no result for this callback; name the file with --hooks to run it",
			}
		}
		s.Note("frozen", "Python's answer is the one kept in the bundle; no code ran")
	}
	if o != nil {
		for _, e := range o.Effects {
			_, _ = (&callContext{scope: s, session: ss}).answer(e.Op, e.Args) // Python has had the answer
		}
	} else {
		if o, err = ss.run(s, key); err != nil {
			return err
		}
		ss.kept[key] = o
	}
	ss.show(s, o)
	if err := ss.failure(s, o); err != nil {
		return err
	}
	return json.Unmarshal(o.Value, result)
}

type callRequest struct {
	Call int             `json:"call"`
	Arg  json.RawMessage `json:"arg"`
	// Event is left out while it is that of the call before.
	Event   map[string]any `json:"event,omitempty"`
	Seconds float64        `json:"seconds"`
	Dry     bool           `json:"dry"`
	// Doubtful means that the live hook may or may not have made this call, so what it stores is not known.
	Doubtful bool `json:"doubtful"`
}

func (ss *session) run(s *engine.Scope, key callKey) (*outcome, error) {
	if err := ss.lost[s.Hook()]; err != nil {
		return nil, err
	}
	if ss.child == nil || ss.child.dead {
		_, isTest := ss.rt.testOf(s.Event)
		c, err := ss.rt.acquire(isTest)
		if err != nil {
			return nil, &contexts.UnknownError{Reason: contexts.NotRun, Why: err.Error()}
		}
		ss.child, ss.event, ss.stateLost = c, nil, ss.stateful
	}
	limit := ss.rt.config.Timeout
	request := callRequest{
		Call: key.ID, Arg: json.RawMessage(key.Arg), Seconds: limit.Seconds(), Dry: !s.FirstPass() || s.Uncertain(),
		Doubtful: s.FirstPass() && s.Uncertain(),
	}
	if ss.event != s.Event {
		ss.event, request.Event = s.Event, ss.header(s)
	}
	c := &callContext{scope: s, session: ss}
	r := ss.child.request(request, limit, c.answer)
	ss.stateful = ss.stateful || r.Stateful
	o := &outcome{r, c.effects, s.Hook()}
	if f := r.Fault; f != nil && (f.Type == overdue || f.Type == crashed) {
		ss.lost[s.Hook()] = &contexts.UnknownError{
			Reason: contexts.NotRun, Why: fmt.Sprintf("not run again: at event %s %v", s.Event.ID(), ss.failure(s, o)),
		}
	}
	return o, nil
}

func (ss *session) header(s *engine.Scope) map[string]any {
	ev := s.Event
	header := map[string]any{
		"number": ev.Position, "name": ev.Name, "tool": ev.Tool, "agent": ev.AgentID, "file": s.File(),
		"root": ev.Root(), "project": "", "state_lost": ss.stateLost,
	}
	if project := s.Project(); project != nil {
		header["project"] = project.Dir()
	}
	if number, ok := ss.rt.testOf(ev); ok {
		header["test"], ss.child.tested = number, true
	} else {
		ss.testsOnly = false
	}
	return header
}

// show puts what the callback read and printed into the trace.
func (ss *session) show(s *engine.Scope, o *outcome) {
	notes := o.Notes
	if o.Printed != "" {
		notes = append(slices.Clip(notes), [2]string{"printed", display.Brief(o.Printed, 400)})
	}
	ss.readDisk = o.ReadDisk
	for _, note := range notes {
		s.Note(note[0], note[1])
	}
}

func (ss *session) failure(s *engine.Scope, o *outcome) error {
	f := o.Fault
	if o.Unknown != nil && (f == nil || f.Type != overdue) {
		if o.Refused {
			return &contexts.UnknownError{Reason: o.Unknown.Reason, Why: "refused: " + o.Unknown.Why}
		}
		return o.Unknown
	}
	if f == nil {
		return nil
	}
	place := s.Hook().Source
	if f.File != "" {
		place = engine.Source{File: ss.rt.show(f.File), Line: f.Line}
	}
	switch f.Type {
	case overdue:
		return &contexts.UnknownError{
			Reason: contexts.NotRun,
			Why:    fmt.Sprintf("it was still running after %v (%s)", ss.rt.config.Timeout, place),
		}
	case crashed:
		return &contexts.UnknownError{Reason: contexts.NotRun, Why: fmt.Sprintf("%s (%s)", f.Text, place)}
	}
	return errors.New(f.Type + ": " + f.Text + " (" + place.String() + ")")
}
