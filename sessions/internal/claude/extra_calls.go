package claude

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// A batch is the calls of one reply.
type batch struct {
	calls []*toolCall
	first int            // the index of its first call's record
	last  *record.Record // the last of its calls' and their results' records
}

// findBatches groups the thread's calls by reply.
func (t *deriver) findBatches() map[*record.Record][]*batch {
	var all []*batch
	byMessage := map[record.Key]*batch{}
	for i, r := range t.records {
		for _, block := range r.Blocks {
			p := t.pairs[block.Key]
			if block.Use == nil || p == nil || p.call == nil || p.call.Use != block.Use {
				continue
			}
			b := byMessage[t.messageKey(i)]
			if b == nil {
				b = &batch{first: i, last: r}
				byMessage[t.messageKey(i)], all = b, append(all, b)
			}
			b.calls = append(b.calls, p.call)
			for _, part := range [...]*record.Record{r, p.result} {
				if part != nil && part.Off > b.last.Off {
					b.last = part
				}
			}
		}
	}
	byEnd := make(map[*record.Record][]*batch, len(all))
	for _, b := range all {
		byEnd[b.last] = append(byEnd[b.last], b)
	}
	return byEnd
}

func (b *batch) has(outcomes ...record.Outcome) bool {
	return slices.ContainsFunc(b.calls, func(c *toolCall) bool { return slices.Contains(outcomes, c.outcome) })
}

// endBatch adds the PostToolBatch of a batch whose last record has the index i, unless the person or a hook cut the
// batch short.
func (x *extraDeriver) endBatch(i int, b *batch) {
	x.lastBatch = b
	if b.has(record.Unanswered, record.Rejected, record.Interrupted) || x.halted(b.first, i) {
		return
	}
	var tools []string
	for _, c := range b.calls {
		tools = append(tools, c.Name)
	}
	e := x.emit(core.PostToolBatch, b.last, toolcall.Label(strings.Join(tools, ", ")), b.members)
	e.extra().sends = sent{mode: true, model: true}
}

// halted reports whether a tool's hook ended the turn with `continue: false`, in the batch between those two records.
func (x *extraDeriver) halted(first, last int) bool {
	next := x.nextSpoken(last)
	if next < len(x.records) && x.records[next].Role == record.Reply && !x.records[next].Flags.Has(record.Synthetic) {
		return false
	}
	return slices.ContainsFunc(x.records[first:next], func(r *record.Record) bool {
		name, _ := hookEvent(r)
		return r.Role == record.HookRun && core.IsToolEvent(name) &&
			r.Read(x.ix.file).Get("attachment", "type").Str() == "hook_stopped_continuation"
	})
}

// members gives each call's input as the model wrote it, and its result as the model read it.
func (b *batch) members() object {
	list := []byte{'['}
	for _, c := range b.calls {
		call := object{}.text("tool_name", c.Name).raw("tool_input", c.Input.Read(c.thread.ix.file)).
			text("tool_use_id", c.ID).raw("tool_response", c.resultContent())
		list = append(append(list, call.json()...), ',')
	}
	list[len(list)-1] = ']'
	return appendPair(nil, "tool_calls", list)
}

// followCwd adds a CwdChanged where a call has left the shell in another folder.
func (x *extraDeriver) followCwd(r *record.Record) {
	if r.Type != record.User && r.Type != record.Assistant {
		return
	}
	old, now := x.cwd, x.env.Cwd
	x.cwd = now
	if r.Role == record.Results && old != "" && old != now {
		x.emit(core.CwdChanged, r, x.pathLabel(now), known(object{}.text("old_cwd", old).text("new_cwd", now)))
	}
}

// A task is an entry of the client's task list.
type task struct{ subject, description string }

// refusedByTaskHook reports whether a TaskCreated or TaskCompleted hook refused the call.
func (c *toolCall) refusedByTaskHook() bool {
	if c.Kind != toolcall.TaskCreate && c.Kind != toolcall.TaskUpdate {
		return false
	}
	lead, _, _ := strings.Cut(c.resultText(), ":")
	return lead == "TaskCreated hook feedback" || lead == "TaskCompleted hook feedback"
}

// taskResults adds the events that fired inside the calls that r answers.
func (x *extraDeriver) taskResults(r *record.Record) {
	for _, b := range r.Blocks {
		p := x.pairs[b.Key]
		if p != nil && p.result == r && p.call != nil &&
			(p.call.Kind == toolcall.TaskCreate || p.call.Kind == toolcall.TaskUpdate) {
			x.taskCall(p.call, r)
		}
	}
}

func (x *extraDeriver) taskCall(c *toolCall, r *record.Record) {
	input, result, refused := c.Input.Read(x.ix.file), c.toolUseResult(), c.refusedByTaskHook()
	if !refused && (c.outcome != record.Succeeded || string(result.Get("success")) == "false") {
		return
	}
	name, id := core.TaskCompleted, input.Get("taskId").Str()
	if c.Kind == toolcall.TaskCreate {
		name, id = core.TaskCreated, createdID(result, c.resultText())
	}
	t := task{
		subject:     cmp.Or(input.Get("subject").Str(), x.tasks[id].subject),
		description: cmp.Or(input.Get("description").Str(), x.tasks[id].description),
	}
	if !refused {
		x.tasks[id] = t
	}
	wasDone := !refused && result.IsObject() && result.Get("statusChange") == nil
	if name == core.TaskCompleted && (input.Get("status").Str() != "completed" || wasDone) {
		return
	}
	members := object{}.text("task_id", id).text("task_subject", t.subject).text("task_description", t.description)
	e := x.emit(name, r, toolcall.Label(cmp.Or(t.subject, id)), known(members))
	if refused {
		e.extra().record(r)
	}
}

// createdID is the id that a new task got, or "". A subagent's file has only the text, "Task #1 created…".
func createdID(result rawjson.Value, text string) string {
	rest, found := strings.CutPrefix(text, "Task #")
	inText, _, _ := strings.Cut(rest, " ")
	return cmp.Or(result.Get("task", "id").Str(), stringIf(found, inText))
}
