package sessions

import (
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// The types are defined in a package of their own, which the reader of each client imports.
type (
	// Options adjust how a session is opened.
	Options = core.Options
	// A Memory makes it quicker to open a growing session again: see Options.Memory.
	Memory = core.Memory
	// A Session is an opened transcript. It is safe for concurrent use. The slices that it returns are shared: do not
	// change them.
	Session = core.Session
	// A Turn is the events from one prompt up to the next.
	Turn = core.Turn
	// An Unhooked is a tool call that fired no hook.
	Unhooked = core.Unhooked
	// A Notice is something wrong with the input that did not stop it from being read.
	Notice = core.Notice
	// An Event is one moment at which the client runs hooks: a payload, and the inputs that a hook could read.
	// It is immutable and safe for concurrent use. Its methods decode on demand and keep nothing.
	Event = core.Event
	// An EventID is what people call an event: 12, or 12.1 for the first extra event after event 12.
	EventID = core.EventID
	// Inputs are what an event built by NewEvent has besides its payload. A nil function means an unknown input,
	// or an empty transcript.
	Inputs = core.Inputs
	// An Input is a text that a hook would have read from outside its payload.
	Input = core.Input
	// Origin says where an input came from.
	Origin = core.Origin
	// A Diff is the output of plain git diff, whole.
	Diff = core.Diff
	// A FileDiff is one file of a Diff.
	FileDiff = core.FileDiff
	// A HookRun is what a transcript says that one hook did at an event.
	HookRun = core.HookRun
	// A Delivery is one hook-made text that the model got.
	Delivery = core.Delivery
	// A Capture is what a live hook kept of one event. It takes the place of what the transcript only suggests.
	Capture = core.Capture
	// A Call is a tool call. Only the fields of its Kind are set.
	Call = core.Call
	// Kind says which typed call a Call is. It is "" for an untyped one: an unknown tool, or input that lacks a
	// required string.
	Kind = core.Kind
	// A Replacement is one edit of an Edit or a MultiEdit.
	Replacement = core.Replacement
	// ToolNames is a set of tool names, widened by the names that other clients use for the same tools.
	ToolNames = core.ToolNames
	// A Transcript is a transcript file as a hook saw it: cut at an event, and read as captain-hook reads it, where
	// every line that is one JSON object counts and nothing is repaired. It is a small value that shares its file's
	// index, and is safe for concurrent use. The zero value is empty and has no path.
	Transcript = core.Transcript
	// A Line is one line of a Transcript.
	Line = core.Line
	// A Block is one part of a message.
	Block = core.Block
	// A Use sums up a tool call.
	Use = core.Use
	// An Answer sums up a tool result.
	Answer = core.Answer
	// Usage is what one line of a reply reports to have cost. A reply of several lines repeats it under one MessageID.
	Usage = core.Usage
	// A Submission is a prompt, with how far its session had grown. A /clear or another session id starts a new
	// session.
	Submission = core.Submission
	// Files is what a session shows of its project's files at one event; Session.FilesAt gives it.
	Files = core.Files
	// A File is one file of [Files], with its text and how sure that is.
	File = core.File
	// A Commit is a git commit that the session made or moved to.
	Commit = core.Commit
	// A Head is the commit of the project's repository that an event's files build on.
	Head = core.Head
)

// The clients that a session or an event may be from.
const (
	Claude = core.Claude
	Codex  = core.Codex
)

// The kinds of typed call.
const (
	KindBash         = core.KindBash
	KindEdit         = core.KindEdit
	KindMultiEdit    = core.KindMultiEdit
	KindPatch        = core.KindPatch
	KindWrite        = core.KindWrite
	KindNotebookEdit = core.KindNotebookEdit
	KindRead         = core.KindRead
	KindTask         = core.KindTask
	KindWorkflow     = core.KindWorkflow
	KindSkill        = core.KindSkill
	KindTaskCreate   = core.KindTaskCreate
	KindTaskUpdate   = core.KindTaskUpdate
)

// The origins.
const (
	Recorded = core.Recorded // the transcript or the file history holds it
	Rebuilt  = core.Rebuilt  // it was worked out from recorded edits
	Disk     = core.Disk     // it was read from today's disk
	Unknown  = core.Unknown  // there is no text
)

// The outcomes of a [HookRun].
const (
	RunStarted = core.RunStarted
	RunSuccess = core.RunSuccess
	RunContext = core.RunContext
	RunBlocked = core.RunBlocked
	RunStopped = core.RunStopped
	RunError   = core.RunError
	RunAsked   = core.RunAsked
	RunAllowed = core.RunAllowed
	RunRewrote = core.RunRewrote
	RunNotice  = core.RunNotice
	RunChanged = core.RunChanged
)

// The kinds of [Delivery].
const (
	DeliveredContext = core.DeliveredContext
	DeliveredReason  = core.DeliveredReason
	DeliveredOutput  = core.DeliveredOutput
	DeliveredNote    = core.DeliveredNote
)

// The names of the hook events.
const (
	PreToolUse         = core.PreToolUse
	PostToolUse        = core.PostToolUse
	PostToolUseFailure = core.PostToolUseFailure
	UserPromptSubmit   = core.UserPromptSubmit
	Stop               = core.Stop
	SubagentStop       = core.SubagentStop
	SubagentStart      = core.SubagentStart
	PreCompact         = core.PreCompact
	Notification       = core.Notification
	SessionStart       = core.SessionStart
	SessionEnd         = core.SessionEnd
	PermissionRequest  = core.PermissionRequest
	PostCompact        = core.PostCompact
)

// The names of the extra events, which a session has only on request: see Options.Extra.
const (
	PostToolBatch        = core.PostToolBatch
	MessageDisplay       = core.MessageDisplay
	UserPromptExpansion  = core.UserPromptExpansion
	PreSkillShellCommand = core.PreSkillShellCommand
	TaskCreated          = core.TaskCreated
	TaskCompleted        = core.TaskCompleted
	StopFailure          = core.StopFailure
	Interrupt            = core.Interrupt
	InstructionsLoaded   = core.InstructionsLoaded
	CwdChanged           = core.CwdChanged
	DirectoryAdded       = core.DirectoryAdded
	PreModelSwitch       = core.PreModelSwitch
	PostModelSwitch      = core.PostModelSwitch
)

// ExtraEventNames lists the kinds of extra event.
func ExtraEventNames() []string { return core.ExtraEventNames() }

// AllEventNames is [EventNames] and then [ExtraEventNames].
func AllEventNames() []string { return core.AllEventNames() }

// IsExtra reports whether events of that name are extra events.
func IsExtra(name string) bool { return core.IsExtra(name) }

// EventNames lists the events in the order in which captain-hook declares them, and then PostCompact.
func EventNames() []string { return core.EventNames() }

// IsToolEvent reports whether events of that name are about a tool call.
func IsToolEvent(name string) bool { return core.IsToolEvent(name) }

// IsStop reports whether events of that name ask whether an agent may stop.
func IsStop(name string) bool { return core.IsStop(name) }

// NewEvent makes an event from a hook's stdin.
func NewEvent(payload []byte, in Inputs) (*Event, error) { return core.NewEvent(payload, in, clientOf) }

// Only is a session of one event, which [NewEvent] made with the number 1. Find also takes the id that the event
// had where it came from.
func Only(e *Event, id EventID, title, version string, notices ...Notice) *Session {
	return core.Only(e, id, title, version, notices...)
}

// ParseCall reads a call to the named tool from its JSON input.
func ParseCall(name string, input []byte) *Call { return core.ParseCall(name, input) }

// NewToolNames makes the set. Each spec is a name, or several with | between them.
func NewToolNames(specs ...string) ToolNames { return core.NewToolNames(specs...) }
