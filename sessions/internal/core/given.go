package core

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// NewEvent makes an event from a hook's stdin. If the inputs name no client, clientOf is asked, unless it is nil.
func NewEvent(payload []byte, in Inputs, clientOf func(*Event) string) (*Event, error) {
	v, err := rawjson.Parse([]byte(strings.TrimPrefix(string(payload), "\uFEFF")))
	if err != nil {
		return nil, fmt.Errorf("the payload is %w", err)
	}
	if !v.IsObject() {
		return nil, errors.New("the payload is not a JSON object")
	}
	g := &given{in: in, payload: v.AppendCompact(nil), members: map[string]rawjson.Value{}}
	for key, member := range rawjson.Value(g.payload).Members() {
		g.members[string(key)] = member
	}
	e := &Event{
		Number: in.Number, Position: in.Number, Name: g.Field("hook_event_name"), AgentID: g.Field("agent_id"),
		source: g,
	}
	if e.Name == "" {
		return nil, errors.New("the payload has no hook_event_name")
	}
	if IsToolEvent(e.Name) {
		e.Tool, e.ToolUseID = g.Field("tool_name"), g.Field("tool_use_id")
	}
	g.call = toolcall.Summarize(e.ToolUseID, e.Tool, g.members["tool_input"])
	if in.Client == "" && clientOf != nil {
		g.in.Client = clientOf(e)
	}
	return e, nil
}

// IsGiven reports whether e was made from a payload, and so has no place in its transcript.
func IsGiven(e *Event) bool {
	_, ok := e.from().(*given)
	return ok
}

// NoHistory reports whether nothing is known of what came before the event, as for a payload that came alone.
func (e *Event) NoHistory() bool {
	g, ok := e.source.(*given)
	return ok && g.in.NoHistory
}

// given is the [Source] of an event that NewEvent made.
type given struct {
	in      Inputs
	payload []byte
	members map[string]rawjson.Value
	call    toolcall.Summary
}

func (g *given) Client() string                     { return cmp.Or(g.in.Client, Claude) }
func (g *given) Root() string                       { return g.in.Root }
func (g *given) Key() any                           { return nil }
func (g *given) Payload() []byte                    { return slices.Clone(g.payload) }
func (g *given) AppendPayload(dst []byte) []byte    { return append(dst, g.payload...) }
func (g *given) Field(key string) string            { return g.members[key].Str() }
func (g *given) Member(key string) []byte           { return slices.Clone(g.members[key]) }
func (g *given) Summary() *toolcall.Summary         { return &g.call }
func (g *given) Before() Input                      { return supplied(g.in.Before, "the file's earlier text") }
func (g *given) Script() Input                      { return supplied(g.in.Script, "the file at scriptPath") }
func (g *given) MainTranscript() Transcript         { return Transcript{} }
func (g *given) Waiting() (bool, string)            { return g.waitingIn(g) }
func (g *given) Delivered() []Delivery              { return g.in.Delivered }
func (g *given) KeepsRuns() bool                    { return g.in.KeepsRuns }
func (g *given) Doubts() map[string]string          { return g.in.Doubts }
func (g *given) MayHaveMessages() bool              { return true }
func (g *given) Verdict(hook string) map[string]any { return g.in.Verdicts[hook] }

func (g *given) AppendRecorded(dst []HookRun) []HookRun { return append(dst, g.in.Recorded...) }

func (g *given) Label() string {
	return toolcall.Label(cmp.Or(g.Field("prompt"), g.Field("last_assistant_message"), g.Field("source"),
		g.Field("trigger"), g.Field("reason"), g.Field("agent_type")))
}

func (g *given) FileBefore(path string) Input {
	if g.in.FileBefore == nil {
		return g.Before()
	}
	return g.in.FileBefore(path)
}

func (g *given) Call() *Call { return DecodeCall(&g.call, g.members["tool_input"]) }

func (g *given) Transcript() Transcript {
	if g.in.Transcript == nil {
		return Transcript{}
	}
	return g.in.Transcript()
}

func (g *given) Diff(source string) Diff {
	if g.in.Diff == nil {
		return Diff{Input: supplied(nil, "the diff")}
	}
	return g.in.Diff(source)
}

// waitingIn asks the payload first, and only then opens the transcript of source.
func (g *given) waitingIn(source Source) (bool, string) {
	if g.in.Waiting != nil {
		return g.in.Waiting()
	}
	for _, key := range [...]string{"background_tasks", "session_crons"} {
		if g.members[key].Truthy() {
			return true, "the payload lists " + key
		}
	}
	t := source.Transcript()
	if t.Path() == "" {
		return false, "the session has no transcript file"
	}
	return WaitingFor(t.file.Waiting(t.n))
}

func supplied(input func() Input, what string) Input {
	if input == nil {
		return NotKnown(what + " was not given")
	}
	return input()
}
