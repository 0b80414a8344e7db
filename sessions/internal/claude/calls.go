package claude

import (
	"errors"
	"path"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// A toolCall is one distinct tool call of the session. A tool event's is Event.call.
type toolCall struct {
	*record.Use   // ID, Name, Kind, Path()
	thread        *agentThread
	pre           *event // its PreToolUse, whose Field("cwd") is where it ran; nil if it was refused
	post          *event // its PostToolUse or PostToolUseFailure; nil if neither fired
	outcome       record.Outcome
	spaced        bool
	changedInput  bool     // its result says that it ran with another input
	byRequest     bool     // a PermissionRequest hook denied it
	mayBeReplaced bool     // a hook printed what may be another result
	rewrite       *rewrite // nil unless a PreToolUse hook replaced its input

	result, response record.Span
}

// decode is the call as the model wrote it.
func (c *toolCall) decode() *core.Call { return decodeUse(c.Use, c.thread.ix) }

// toolUseResult is the structured result, or nil.
func (c *toolCall) toolUseResult() rawjson.Value { return c.response.Read(c.thread.ix.file) }

// resultText is the text of the call's result.
func (c *toolCall) resultText() string {
	return record.Extract(c.result, c.thread.ix.file, func(result rawjson.Value) string {
		return strings.Join(record.Texts(c.contentIn(result)), "\n")
	})
}

// resultContent is the content of the call's result, or nil.
func (c *toolCall) resultContent() rawjson.Value { return c.contentIn(c.result.Read(c.thread.ix.file)) }

func (c *toolCall) contentIn(result rawjson.Value) rawjson.Value {
	for block := range result.Get("message", "content").Elements() {
		if block.Get("tool_use_id").Str() == c.ID {
			return block.Get("content")
		}
	}
	return nil
}

// refusal says why a call fired no hook.
func (c *toolCall) refusal() string {
	text := strings.NewReplacer("<tool_use_error>", "", "</tool_use_error>", "").Replace(c.resultText())
	return "the client refused it before any hook ran (" + toolcall.Label(text) + ")"
}

// runScript is the script that the client kept for the run that a Workflow call started, or nil.
func (c *toolCall) runScript() rawjson.Value {
	f, run := c.thread.session.folder, c.toolUseResult().Get("runId").Str()
	if !core.PlainName(run) {
		return nil
	}
	data, _ := f.ReadFile(path.Join(f.sessionDir(), "workflows", run+".json"))
	kept, _ := rawjson.Parse(data)
	return kept.Get("script")
}

// A mark is a record that tells of files and is no event: a Snapshot, Delta, EditedFile or SessionContext, or the
// person's own Shell line.
type mark struct {
	role   record.Role
	span   record.Span
	thread *agentThread
	after  *event // the last event of its thread before it; nil if there is none
}

// read is the mark's whole record, or nil.
func (m mark) read() rawjson.Value { return m.span.Read(m.thread.ix.file) }

// A rewind says that the events numbered from up to but not including to were abandoned. Files may have been put
// back just before the event to, which is one past the last if nothing followed.
type rewind struct{ from, to int }

// promptKey stands for the uuid of a UserPromptSubmit's record, and is 0 at other events. Compare it with the
// record.KeyOf of a snapshot's messageId.
func (e *event) promptKey() record.Key {
	if e.Name != core.UserPromptSubmit || e.detail == nil {
		return 0
	}
	return e.detail.uuid
}

// backup reads a copy that the client keeps in file-history/<session id>/. The name may come from the transcript.
func (s *session) backup(name string) ([]byte, error) {
	switch {
	case !s.folder.hasConfig:
		return nil, errors.New("the transcript does not lie in a config folder, so it has no file history")
	case !core.PlainName(s.id) || !core.PlainName(name):
		return nil, errors.New("the backup's name leads out of the session's file history")
	}
	return s.folder.ReadFile(path.Join("file-history", s.id, name))
}
