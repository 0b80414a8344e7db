package core

import (
	"errors"
	"slices"
	"strconv"
	"sync"
)

// A Session is an opened transcript. It is safe for concurrent use. The slices that it returns are shared: do not
// change them.
type Session struct {
	invocations func() []invocation
	contents    Contents
	// alias is the id that the only event had in the session that it was taken from.
	alias EventID
	extra func(name string) bool // as in Options
}

// NewSession is the session that a reader found, with the captures that o has for it.
func NewSession(contents Contents, o Options) *Session {
	s := &Session{contents: contents, extra: o.Extra}
	if contents.Worktree != nil {
		contents.Worktree.session = s
	}
	s.invocations = sync.OnceValue(s.findInvocations)
	for i, e := range contents.Events {
		e.session, e.Position = s, i+1
	}
	if o.Captures != nil {
		s.attach(o.Captures(contents.ID))
	}
	return s
}

// Only is a session of one event, which [NewEvent] made with the number 1. Find also takes the id that the event
// had where it came from.
func Only(e *Event, id EventID, title, version string, notices ...Notice) *Session {
	return &Session{alias: id, contents: Contents{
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

// Events is every event, in file order with subagents' merged in by time. Events()[i].Position is i+1, and
// so is its Number in a session that was opened without [Options.Extra].
func (s *Session) Events() []*Event { return slices.Clip(s.contents.Events) }

// Turns is the session's turns. The events before the first prompt make one of their own.
func (s *Session) Turns() []Turn { return slices.Clip(s.contents.Turns) }

// Notices is what was wrong with the input.
func (s *Session) Notices() []Notice { return slices.Clip(s.contents.Notices) }

// Unhooked is the calls that fired no hook, in order.
func (s *Session) Unhooked() []Unhooked { return slices.Clip(s.contents.Unhooked) }
