package core

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Session is an opened transcript. It is safe for concurrent use. The slices that it returns are shared: do not
// change them.
type Session struct {
	invocations func() []invocation
	contents    Contents
	// alias is the number that the only event had in the session that it was taken from.
	alias int
}

// NewSession is the session that a reader found, with the captures that o has for it.
func NewSession(contents Contents, o Options) *Session {
	s := &Session{contents: contents}
	s.invocations = sync.OnceValue(s.findInvocations)
	for _, e := range contents.Events {
		e.session = s
	}
	if o.Captures != nil {
		s.attach(o.Captures(contents.ID))
	}
	return s
}

// Only is a session of one event, which [NewEvent] made with the number 1. Find also takes the number that the event
// had where it came from.
func Only(e *Event, number int, title, version string, notices ...Notice) *Session {
	return &Session{alias: number, contents: Contents{
		Client: e.Client(), ID: e.Field("session_id"), Title: title, Root: e.Root(), Version: version,
		Events: []*Event{e}, Turns: []Turn{{Title: title, First: 1}}, Notices: notices,
	}}
}

// A Turn is the events from one prompt up to the next.
type Turn struct {
	Title    string // the start of the prompt
	First    int    // the number of its first event
	Rewound  bool   // it was abandoned later
	Injected bool   // a notification or another agent opened it
}

// An Unhooked is a tool call that fired no hook.
type Unhooked struct {
	After                    int // the number of the event before it
	Tool, ToolUseID, AgentID string
	Target                   string // like Event.Label
	Why                      string
	Line                     int
}

// A Notice is something wrong with the input that did not stop it from being read.
type Notice struct {
	File string // "" for stdin
	Line int    // 0 if it is about the whole file
	Text string
	// Unfinished says that the notice is only about what the client has yet to write, such as half a last line.
	Unfinished bool
}

func (n Notice) String() string {
	place := n.File
	if place == "" {
		place = "stdin"
	}
	if n.Line > 0 {
		place += ":" + strconv.Itoa(n.Line)
	}
	return place + ": " + n.Text
}

// Close closes the session's files. After that its events' inputs are unknown or empty.
func (s *Session) Close() error {
	var errs []error
	for _, c := range s.contents.Closers {
		errs = append(errs, c.Close())
	}
	return errors.Join(errs...)
}

// Client names the coding agent that wrote the transcript, such as "claude".
func (s *Session) Client() string { return s.contents.Client }

// Path is the absolute path of the transcript, or "" if it was read from a stream.
func (s *Session) Path() string { return s.contents.Path }

// ID is the session's id.
func (s *Session) ID() string { return s.contents.ID }

// Title is the name that the person or the client gave the session, or else the start of its first prompt.
func (s *Session) Title() string { return s.contents.Title }

// Root is the project root: the working directory of the first record.
func (s *Session) Root() string { return s.contents.Root }

// Version is that of the client that wrote the last record.
func (s *Session) Version() string { return s.contents.Version }

// Size is how many bytes the transcript had when it was opened, without its subagents' files.
func (s *Session) Size() int64 { return s.contents.Size }

// Events is every event, in file order with subagents' merged in by time. Events()[i].Number is i+1.
func (s *Session) Events() []*Event { return slices.Clip(s.contents.Events) }

// Turns is the session's turns. The events before the first prompt make one of their own.
func (s *Session) Turns() []Turn { return slices.Clip(s.contents.Turns) }

// Notices is what was wrong with the input.
func (s *Session) Notices() []Notice { return slices.Clip(s.contents.Notices) }

// Unhooked is the calls that fired no hook, in order.
func (s *Session) Unhooked() []Unhooked { return slices.Clip(s.contents.Unhooked) }

// Find is the event that ref names: a number, a tool_use_id (its PreToolUse), or NAME:N for the Nth event of that
// name, as in Stop:2 and Stop:last.
func (s *Session) Find(ref string) (*Event, error) {
	ref = strings.TrimSpace(ref)
	if s.alias > 0 && ref != "" && (ref == strconv.Itoa(s.alias) || ref == s.contents.Events[0].ToolUseID) {
		return s.contents.Events[0], nil
	}
	if _, err := strconv.Atoi(ref); err == nil || errors.Is(err, strconv.ErrRange) || strings.EqualFold(ref, "last") {
		return nth(s.contents.Events, ref, "event")
	}
	for _, e := range s.contents.Events {
		if ref != "" && e.Name == PreToolUse && e.ToolUseID == ref {
			return e, nil
		}
	}
	for _, c := range s.contents.Unhooked {
		if ref != "" && c.ToolUseID == ref {
			return nil, fmt.Errorf("the %s call %s fired no hook: %s", c.Tool, ref, c.Why)
		}
	}
	name, which, counted := strings.Cut(ref, ":")
	known := slices.IndexFunc(EventNames(), func(n string) bool { return strings.EqualFold(n, name) })
	switch {
	case known < 0 && counted:
		return nil, fmt.Errorf("no event is called %q: the names are %s", name, strings.Join(EventNames(), ", "))
	case known < 0:
		return nil, fmt.Errorf("no event or tool_use_id %q in this session: "+
			"give a number from 1 to %d, a tool_use_id, or NAME:N as in Stop:2 or Stop:last", ref,
			len(s.contents.Events))
	}
	name = EventNames()[known]
	if !counted {
		return nil, fmt.Errorf("say which %s: %[1]s:1 is the first and %[1]s:last the last", name)
	}
	named := slices.DeleteFunc(slices.Clone(s.contents.Events), func(e *Event) bool { return e.Name != name })
	return nth(named, which, name+" event")
}

func nth(events []*Event, which, what string) (*Event, error) {
	n, _ := strconv.Atoi(which)
	switch {
	case len(events) == 0:
		return nil, fmt.Errorf("this session has no %s", what)
	case strings.EqualFold(which, "last"):
		return events[len(events)-1], nil
	case n < 1 || n > len(events):
		return nil, fmt.Errorf("there is no %s %q: give a number from 1 to %d, or last", what, which, len(events))
	}
	return events[n-1], nil
}
