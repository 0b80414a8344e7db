package streamlog

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/internal/hookreply"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// An object is a JSON object that is being written, without its braces. Its methods leave out an empty value.
type object []byte

func (o object) raw(key string, value rawjson.Value) object {
	if len(value) == 0 {
		return o
	}
	if len(o) > 0 {
		o = append(o, ',')
	}
	return append(append(rawjson.AppendQuote(o, key), ':'), value...)
}

func (o object) text(key, value string) object {
	if value == "" {
		return o
	}
	return o.raw(key, rawjson.AppendQuote(nil, value))
}

func (o object) json() rawjson.Value { return append(append([]byte{'{'}, o...), '}') }

func typed(name string) object { return object{}.text("type", name) }

func listOf(value rawjson.Value) rawjson.Value { return append(append([]byte{'['}, value...), ']') }

// translate gives the transcript's record for the log's record r, or nothing.
func (s *step) translate(r entry) []byte {
	if s == nil {
		return nil
	}
	o, agent := s.body(r), s.agent
	if o == nil {
		return nil
	}
	if s.run != nil {
		agent = s.run.agent()
	}
	if agent != nil { // a transcript nests a subagent's records in those of its progress
		data := typed("agent_progress").text("agentId", agent.agentID).raw("message", o.json())
		o = typed("progress").text("parentToolUseID", agent.id).raw("data", data.json())
	}
	t := s.turn
	return o.text("sessionId", cmp.Or(t.session, r.text("session_id"))).text("cwd", cmp.Or(s.cwd, t.cwd)).
		text("version", t.version).text("permissionMode", t.mode).text("entrypoint", "sdk-cli").
		text("timestamp", cmp.Or(r.text("timestamp"), r.text("written_at"))).json()
}

// body is the record without what all records have, or nil.
func (s *step) body(r entry) object {
	switch {
	case s.opens && s.turn.prompt != nil:
		return typed("user").raw("message", s.turn.prompt)
	case s.opens:
		return typed("user").raw("message", object{}.text("role", "user").text("content", record.Unlogged).json())
	case s.run != nil:
		return s.run.record(s.after)
	case s.ended != nil:
		content := listOf(typed("text").raw("text", s.ended).json())
		return typed("assistant").raw("message", object{}.text("role", "assistant").raw("content", content).json())
	case r.kind() == "compact_boundary":
		return typed("system").text("subtype", r.kind()).raw("compactMetadata", r["compact_metadata"])
	}
	o := typed(r.kind()).raw("message", r["message"]).raw("uuid", r["uuid"]).raw("isMeta", r["isSynthetic"]).
		raw("toolUseResult", r["tool_use_result"])
	// With a uuid and no parent, every prompt would read as a rewind to the start.
	o = o.raw("parentUuid", r["uuid"])
	for meta := range r["tool_result_meta"].Elements() {
		// A log says that the user accepted a call even where a rule did, so an acceptance shows no question.
		if decision := meta.Get("permission_decision"); decision.Get("decision").Str() == "accept" {
			return o.raw("permissionDecision", object{}.text("decision", "accept").json())
		} else if decision != nil {
			return o.raw("permissionDecision", decision)
		}
	}
	return o
}

// record is the attachment that tells of the run, or with context set the one that holds the context that it added.
func (r *run) record(context bool) object {
	reply, fault := hookreply.Parse(r.event, r.stdout)
	var a object
	switch {
	case r.outcome == "" || context && reply.Context == "":
		return nil
	case context:
		a = typed("hook_additional_context").raw("content", contextOf(reply))
	default:
		a = r.result(reply, fault).text("stdout", r.stdout).text("stderr", r.stderr).raw("exitCode", r.exit)
		if !r.started.IsZero() && !r.ended.Before(r.started) {
			a = a.raw("durationMs", strconv.AppendInt(nil, r.ended.Sub(r.started).Milliseconds(), 10))
		}
	}
	if c := r.call(); c != nil {
		a = a.text("toolUseID", c.id)
	}
	return typed("attachment").raw("attachment", a.text("hookName", r.name).text("hookEvent", r.event).json())
}

// result is the kind of the run's attachment, with its message. The arguments are from [hookreply.Parse].
func (r *run) result(reply hookreply.Reply, fault error) object {
	blocked := func(reason string) object {
		return typed("hook_blocking_error").raw("blockingError", object{}.text("blockingError", reason).json())
	}
	exit, _ := r.exit.Number()
	plain, asksPerson := errors.Is(fault, hookreply.ErrPlain), r.event == core.PermissionRequest
	switch {
	case r.outcome == "cancelled":
		return typed("hook_cancelled")
	case exit == 2 && r.event != core.SessionStart && r.event != core.SubagentStart && !asksPerson:
		return blocked(r.stderr)
	case r.outcome != "success", fault != nil && !plain:
		return typed("hook_non_blocking_error")
	case plain:
		return typed("hook_success").text("content", hookreply.Cap(strings.TrimSpace(r.stdout)))
	case reply.Halts:
		return typed("hook_stopped_continuation").text("message", reply.StopReason)
	case reply.Decision == hookreply.Deny && !asksPerson:
		return blocked(reply.Reason)
	case r.first == nil && reply.Context != "": // the run has no second line to hold it
		return typed("hook_success").raw("content", contextOf(reply))
	}
	return typed("hook_success")
}

// contextOf lists a reply's context as the model gets it.
func contextOf(reply hookreply.Reply) rawjson.Value {
	return listOf(rawjson.AppendQuote(nil, hookreply.Cap(reply.Context)))
}
