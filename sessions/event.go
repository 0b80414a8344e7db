package sessions

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/record"
)

// The names of the hook events.
const (
	PreToolUse         = "PreToolUse"
	PostToolUse        = "PostToolUse"
	PostToolUseFailure = "PostToolUseFailure"
	UserPromptSubmit   = "UserPromptSubmit"
	Stop               = "Stop"
	SubagentStop       = "SubagentStop"
	SubagentStart      = "SubagentStart"
	PreCompact         = "PreCompact"
	Notification       = "Notification"
	SessionStart       = "SessionStart"
	SessionEnd         = "SessionEnd"
	PermissionRequest  = "PermissionRequest"
	PostCompact        = "PostCompact"
)

// EventNames lists the events in the order in which captain-hook declares them, and then PostCompact.
func EventNames() []string {
	return []string{
		PreToolUse, PostToolUse, PostToolUseFailure, UserPromptSubmit, Stop, SubagentStop, SubagentStart,
		PreCompact, Notification, SessionStart, SessionEnd, PermissionRequest, PostCompact,
	}
}

// IsToolEvent reports whether events of that name are about a tool call.
func IsToolEvent(name string) bool {
	return name == PreToolUse || name == PostToolUse || name == PostToolUseFailure || name == PermissionRequest
}

// IsStop reports whether events of that name ask whether an agent may stop.
func IsStop(name string) bool { return name == Stop || name == SubagentStop }

// An Event is one moment at which the client runs hooks: a payload, and the inputs that a hook could read.
// It is immutable and safe for concurrent use. Its methods decode on demand and keep nothing.
type Event struct {
	Number int // from 1, over the session and its subagents
	Name   string
	File   string // with Line, the record that it was derived from
	Line   int
	Time   time.Time

	Tool, ToolUseID string
	AgentID         string // "" on the main thread

	Turn     int  // an index into Session.Turns
	Rewound  bool // it fired, and its turn was abandoned later
	Injected bool // a UserPromptSubmit that the person did not type

	cut     int32 // how many lines the hook's transcript had
	lane    *lane // nil if it was made by NewEvent
	env     *record.Env
	call    *toolCall // on a recorded tool event
	detail  *detail   // on any other
	capture *captured // of a recorded event that a live hook kept too
}

// detail is what an event has when it is not about a recorded call.
type detail struct {
	label  string
	word   string        // the source, trigger or reason
	text   func() string // the prompt, last message or custom instructions; may be nil
	active bool          // stop_hook_active
	uuid   record.Key    // of its record
	given  *givenPayload
}

// givenPayload is what NewEvent was given.
type givenPayload struct {
	Inputs
	payload []byte
	members map[string]rawjson.Value
	use     *record.Use
}

func (e *Event) given() *givenPayload {
	if e.lane != nil {
		return nil
	}
	if e.detail == nil { // the zero Event
		return &givenPayload{payload: []byte("{}"), use: &record.Use{}}
	}
	return e.detail.given
}

// NewEvent makes an event from a hook's stdin.
func NewEvent(payload []byte, in Inputs) (*Event, error) {
	v, err := rawjson.Parse([]byte(strings.TrimPrefix(string(payload), "\uFEFF")))
	if err != nil {
		return nil, fmt.Errorf("the payload is %w", err)
	}
	if !v.IsObject() {
		return nil, errors.New("the payload is not a JSON object")
	}
	g := &givenPayload{Inputs: in, payload: v.AppendCompact(nil), members: map[string]rawjson.Value{}}
	for key, member := range rawjson.Value(g.payload).Members() {
		g.members[string(key)] = member
	}
	e := &Event{Number: in.Number, detail: &detail{given: g}}
	if e.Name, e.AgentID = e.Field("hook_event_name"), e.Field("agent_id"); e.Name == "" {
		return nil, errors.New("the payload has no hook_event_name")
	}
	if IsToolEvent(e.Name) {
		e.Tool, e.ToolUseID = e.Field("tool_name"), e.Field("tool_use_id")
	}
	g.use = record.NewUse(e.ToolUseID, e.Tool, g.members["tool_input"])
	e.detail.label = record.Label(cmp.Or(e.Field("prompt"), e.Field("last_assistant_message"), e.Field("source"),
		e.Field("trigger"), e.Field("reason"), e.Field("agent_type")))
	return e, nil
}

// use is the summary of a tool event's call.
func (e *Event) use() *record.Use {
	switch {
	case e.call != nil:
		return e.call.Use
	case IsToolEvent(e.Name):
		return e.given().use
	}
	return nil
}

// Call decodes the tool call. It is nil on events that have none.
func (e *Event) Call() *Call {
	if e.use() == nil {
		return nil
	}
	if e.capture != nil && e.Name != PermissionRequest {
		return e.capture.live.Call()
	}
	var input []byte
	if g := e.given(); g != nil {
		input = g.members["tool_input"]
	} else {
		input = e.appendInput(nil)
	}
	c := ParseCall(e.Tool, input)
	c.ID = e.ToolUseID
	return c
}

// Kind is Call().Kind, without decoding.
func (e *Event) Kind() Kind {
	if u := e.use(); u != nil {
		return Kind(u.Kind.String())
	}
	return ""
}

// Path is Call().Path, without decoding.
func (e *Event) Path() string {
	if u := e.use(); u != nil {
		return u.Path()
	}
	return ""
}

// Label is a few words for a list row: a path relative to the root, the start of a command, prompt or reply, a source
// or a trigger. It comes from the transcript, so it may hold control characters.
func (e *Event) Label() string {
	if u := e.use(); u != nil {
		return targetOf(u, e.Root())
	}
	if e.detail == nil {
		return ""
	}
	return cmp.Or(e.detail.label, e.detail.word)
}

func targetOf(u *record.Use, root string) string {
	if rest, ok := strings.CutPrefix(u.Path(), root); ok && root != "" && len(rest) > 1 && (path.IsAbs(rest) || rest[0] == '\\') {
		return rest[1:]
	}
	return u.Target
}

// Key is comparable, and the same for an event and for its copy in another transcript, such as a resumed session's.
// It is nil where the transcript gives no id to go by.
func (e *Event) Key() any {
	type key struct {
		name, text string
		record     record.Key
		time       int64
	}
	switch {
	case e.ToolUseID != "":
		return key{name: e.Name, text: e.ToolUseID}
	case e.detail != nil && e.detail.uuid != 0:
		return key{e.Name, e.Label(), e.detail.uuid, e.Time.UnixMilli()}
	}
	return nil
}

// Root is the project root as recorded, or "".
func (e *Event) Root() string {
	if g := e.given(); g != nil {
		return g.Root
	}
	return e.lane.session.root
}

// Transcript is the transcript that a hook would read at this event: a subagent's own at its tool events and at its
// stop, and otherwise the session's.
func (e *Event) Transcript() Transcript {
	g := e.given()
	switch {
	case e.capture != nil:
		t := Transcript{ix: e.lane.seenAt(e.Name), n: e.capture.Lines, moment: e.Number}
		t.path = livePath(t.ix.path, e.lane.session.path, e.Field("transcript_path"))
		return t
	case g == nil:
		return Transcript{ix: e.lane.seenAt(e.Name), n: int(e.cut), moment: e.Number}
	case g.Transcript != nil:
		return g.Transcript()
	}
	return Transcript{}
}

// SessionTranscript is the file that the payload's transcript_path names: the main thread's, even where
// [Event.Transcript] is a subagent's. There it is empty for an event that [NewEvent] made.
func (e *Event) SessionTranscript() Transcript {
	switch {
	case e.AgentID == "" || !readsOwnLane(e.Name):
		return e.Transcript()
	case e.lane == nil:
		return Transcript{}
	case e.lane.seenAt(e.Name) == e.lane.session.main.ix: // early clients wrote agents into the session's file
		return e.Transcript()
	}
	return e.lane.session.mainAt(e)
}

// Before is the whole file that an edit is about to change, "" if it is new. It is known only at PreToolUse.
func (e *Event) Before() Input {
	if e.Name != PreToolUse || !isEdit(e.use().Kind) {
		return Input{Origin: Unknown, Note: onlyBeforeEdits}
	}
	if g := e.given(); g != nil {
		return supplied(g.Before, "the file's earlier text")
	}
	if c := e.capture; c != nil && c.Before != nil {
		return *c.Before
	}
	return e.lane.session.before(e)
}

func isEdit(kind record.Kind) bool {
	return kind == record.Edit || kind == record.MultiEdit || kind == record.Write || kind == record.NotebookEdit
}

func supplied(input func() Input, what string) Input {
	if input == nil {
		return Input{Origin: Unknown, Note: what + " was not given"}
	}
	return input()
}

// Diff is what git diff would have printed at this event. The source is "uncommitted", "staged" or a ref.
func (e *Event) Diff(source string) Diff {
	if e.capture != nil {
		if d, ok := e.capture.diff(e, source); ok {
			return d
		}
	}
	g := e.given()
	switch {
	case g == nil:
		return e.lane.session.diff(e, source)
	case g.Diff != nil:
		return g.Diff(source)
	}
	return Diff{Input: supplied(nil, "the diff")}
}

// Script is the script of a Workflow call.
func (e *Event) Script() Input {
	if u := e.use(); u == nil || u.Kind != record.Workflow {
		return Input{Origin: Unknown, Note: "only a Workflow call has a script"}
	}
	if script := e.Call().Script; script != nil {
		return Input{Text: *script, Origin: Recorded, Note: "the call's own script"}
	}
	if g := e.given(); g != nil {
		return supplied(g.Script, "the file at scriptPath")
	}
	if c := e.capture; c != nil && c.Script != nil {
		return *c.Script
	}
	if script := e.call.runScript(); script.IsString() {
		return Input{Text: script.Str(), Origin: Recorded, Note: "the script kept with the workflow's run"}
	}
	return Input{Origin: Unknown, Note: "the call gives only a scriptPath, and the session's folder has no record of the run"}
}
