package core

import (
	"cmp"
	"slices"
	"time"

	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// An Event is one moment at which the client runs hooks: a payload, and the inputs that a hook could read.
// It is immutable and safe for concurrent use. Its methods decode on demand and keep nothing.
type Event struct {
	// Number counts from 1, over the session and its subagents. An extra event has the Number of the event before it,
	// and a Sub that counts from 1. Show people the two together, as [Event.ID].
	Number, Sub int
	// Position is the event's place in Session.Events, from 1. Index, order and key by it, but never show or store it:
	// it depends on which extra events the session was opened with.
	Position int

	Name string
	File string // with Line, the record that it was derived from
	Line int
	Time time.Time

	Tool, ToolUseID string
	AgentID         string // "" on the main thread

	Turn     int  // an index into Session.Turns
	Rewound  bool // it fired, and its turn was abandoned later
	Injected bool // a UserPromptSubmit that the person did not type
	Inferred bool // the transcript only suggests that it fired

	source  Source   // nil in the zero Event
	session *Session // nil for an event that stands alone
}

// A Source answers for one event. There are three: a client's record of the event, a payload that was given to
// [NewEvent], and a live hook's capture laid over a record. A method that has no comment here is explained at the
// method of [Event] with the same name.
type Source interface {
	Client() string
	Root() string
	Key() any
	Label() string

	Payload() []byte
	AppendPayload(dst []byte) []byte
	Field(key string) string
	// Member is empty where the payload lacks the key.
	Member(key string) []byte

	// Summary and Call are asked only at tool events, Before only at the PreToolUse of an edit, and Script only
	// for a Workflow call that names its script by path.
	Summary() *toolcall.Summary
	Call() *Call
	Before() Input
	Script() Input

	Transcript() Transcript
	// MainTranscript is the main thread's transcript at the event. It is the zero Transcript if that is not known.
	MainTranscript() Transcript
	Diff(source string) Diff
	Waiting() (bool, string)

	AppendRecorded(dst []HookRun) []HookRun
	Delivered() []Delivery
	KeepsRuns() bool
	Doubts() map[string]string
	// MayHaveMessages is false where the source can tell, without reading, that no recorded run has a message.
	MayHaveMessages() bool
	Verdict(hook string) map[string]any
}

// Bind makes source answer for e. A reader calls it once for each event that it derives.
func Bind(e *Event, source Source) { e.source = source }

// ID is what people call the event, such as 12 or 12.1.
func (e *Event) ID() EventID { return EventID{e.Number, e.Sub} }

func (e *Event) from() Source {
	if e.source == nil {
		return &given{payload: []byte("{}")}
	}
	return e.source
}

// Client names the coding agent that the event is from, such as "claude".
func (e *Event) Client() string { return e.from().Client() }

// Root is the project root as recorded, or "".
func (e *Event) Root() string { return e.from().Root() }

// Key is comparable, and the same for an event and for its copy in another transcript, such as a resumed session's.
// It is nil where the transcript gives no id to go by.
func (e *Event) Key() any {
	type callKey struct{ event, call string }
	if e.ToolUseID != "" {
		return callKey{e.Name, e.ToolUseID}
	}
	return e.from().Key()
}

// Label is a few words for a list row: a path relative to the root, the start of a command, prompt or reply, a source
// or a trigger. It comes from the transcript, so it may hold control characters.
func (e *Event) Label() string {
	if IsToolEvent(e.Name) {
		return e.from().Summary().Label(e.Root())
	}
	return e.from().Label()
}

// Payload is the hook's stdin: compact JSON in the client's key order. The payload of a recorded event leaves out
// what the transcript does not hold.
func (e *Event) Payload() []byte { return e.from().Payload() }

// AppendPayload appends Payload to dst.
func (e *Event) AppendPayload(dst []byte) []byte { return e.from().AppendPayload(dst) }

// Field is a top-level string of the payload, such as "cwd", or "".
func (e *Event) Field(key string) string { return e.from().Field(key) }

// Member is the JSON of a top-level member of the payload, or null where the payload has none.
func (e *Event) Member(key string) []byte {
	if value := e.from().Member(key); len(value) > 0 {
		return value
	}
	return []byte("null")
}

// Call decodes the tool call. It is nil on events that have none.
func (e *Event) Call() *Call {
	if !IsToolEvent(e.Name) {
		return nil
	}
	return e.from().Call()
}

// summary sums up the tool call. It is zero on events that have none.
func (e *Event) summary() *toolcall.Summary {
	if !IsToolEvent(e.Name) {
		return &noCall
	}
	return e.from().Summary()
}

var noCall toolcall.Summary

// Kind is Call().Kind, without decoding.
func (e *Event) Kind() Kind { return Kind(e.summary().Kind.String()) }

// Path is Call().Path, without decoding. For a patch it is the first of [Event.Paths].
func (e *Event) Path() string {
	if files := e.summary().Files; len(files) > 0 {
		return toolcall.Resolve(e.Field("cwd"), files[0].Path)
	}
	return e.summary().Path()
}

// Paths lists every file that the call names. A call of Claude Code's names one at most; a patch can name several.
func (e *Event) Paths() (paths []string) {
	if path := e.summary().Path(); path != "" {
		return []string{path}
	}
	for _, f := range e.summary().Files {
		paths = append(paths, toolcall.Resolve(e.Field("cwd"), f.Path))
	}
	return paths
}

// ReadsAgentTranscript reports whether [Event.Transcript] is a subagent's own. That is so at a subagent's tool events
// and at its stop.
func (e *Event) ReadsAgentTranscript() bool { return e.AgentID != "" && ReadsAgentTranscript(e.Name) }

// Transcript is the transcript that a hook would read at this event: a subagent's own where
// [Event.ReadsAgentTranscript] says so, and otherwise the session's.
func (e *Event) Transcript() Transcript { return e.from().Transcript() }

// SessionTranscript is the file that the payload's transcript_path names: the main thread's, even where
// [Event.Transcript] is a subagent's. In that case it is empty for an event that NewEvent made.
func (e *Event) SessionTranscript() Transcript {
	if !e.ReadsAgentTranscript() {
		return e.Transcript()
	}
	main := e.from().MainTranscript()
	if main.file != nil && main.file == e.Transcript().file { // early clients wrote agents into the session's file
		return e.Transcript()
	}
	return main
}

// Submission is the prompt of a UserPromptSubmit, and at any other event the latest prompt, if there is one. A prompt
// that NewEvent made is taken to follow the whole of its transcript.
func (e *Event) Submission() (Submission, bool) {
	t := e.Transcript()
	if e.AgentID != "" {
		t = cmp.Or(e.from().MainTranscript(), t)
	}
	if t.file != nil {
		if s, ok := t.file.Submission(t.n, e); ok {
			return s, true
		}
	}
	return Submission{Prompt: e.Field("prompt"), Skills: -1}, e.Name == UserPromptSubmit
}

// Before is the whole file that an edit is about to change, "" if it is new. It is known only at PreToolUse.
// For a patch it is the first file: see [Event.PerFile].
func (e *Event) Before() Input {
	if e.Name == PreToolUse {
		e = e.firstFile()
	}
	if e.Name != PreToolUse || !e.summary().Kind.IsEdit() {
		return NotKnown(onlyBeforeEdits)
	}
	return e.from().Before()
}

// Diff is what git diff would have printed at this event. The source is "uncommitted", "staged" or a ref.
func (e *Event) Diff(source string) Diff { return e.from().Diff(source) }

// Script is the script of a Workflow call.
func (e *Event) Script() Input {
	if e.Kind() != KindWorkflow {
		return NotKnown("only a Workflow call has a script")
	}
	if script := e.Call().Script; script != nil {
		return Input{Text: *script, Origin: Recorded, Note: "the call's own script"}
	}
	return e.from().Script()
}

// Waiting reports whether the session is waiting for background work, as captain-hook's Waiting() does, and says why.
// A recorded payload lacks background_tasks, so what the transcript shows to be still running stands in for them.
func (e *Event) Waiting() (bool, string) { return e.from().Waiting() }

// WaitingFor is the answer of [Event.Waiting] for a reason to wait, which is "" if there is none.
func WaitingFor(why string) (bool, string) {
	return why != "", cmp.Or(why, "no background work is pending")
}

// Recorded is what the transcript says that hooks did at this event, each run once. A hook that printed nothing
// mostly leaves no record, so an empty list does not mean that none ran.
func (e *Event) Recorded() []HookRun { return e.AppendRecorded(nil) }

// AppendRecorded appends Recorded to dst.
func (e *Event) AppendRecorded(dst []HookRun) []HookRun { return e.from().AppendRecorded(dst) }

// Delivered is the hook-made text that the model got because of this event, by the record. A Stop hook's block by JSON
// is there twice, as the model gets it twice.
func (e *Event) Delivered() []Delivery { return e.from().Delivered() }

// KeepsRuns reports whether a hook that said anything here would have left a record. It is false for a bare payload,
// and for a call that the person rejected or interrupted.
func (e *Event) KeepsRuns() bool { return e.from().KeepsRuns() }

// Doubts says, by the key of the payload, why a member may not be what the hooks got. It is empty at most events.
func (e *Event) Doubts() map[string]string { return e.from().Doubts() }

// Messages is the runs of [Event.Recorded] that have a message. Most events have none, and then nothing is read.
func (e *Event) Messages() []HookRun {
	if !e.from().MayHaveMessages() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.Recorded()), func(run HookRun) bool { return run.Message == "" })
}

// Verdict is what the model answered that hook here, if a capture kept it. The map is shared: do not change it.
func (e *Event) Verdict(hook string) map[string]any { return e.from().Verdict(hook) }

// Session is the session that the event belongs to, or nil for one that stands alone.
func (e *Event) Session() *Session { return e.session }
