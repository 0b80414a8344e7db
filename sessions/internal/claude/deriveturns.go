package claude

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

func (t *deriver) prompt(i int, r *record.Record) {
	if t.agent != "" { // no person types here; a task after the agent's stop resumes it
		if t.stop != nil && r.Role != record.Queued && !t.summariser {
			t.startAgent(r)
			t.stop, t.blockedStop = nil, false
		}
		return
	}
	if r.Role != record.Queued {
		next := t.nextSpoken(i)
		t.branch(r, r.Role != record.BlockedPrompt &&
			(next == len(t.records) || t.records[next].Role != record.PromptStopped))
		t.openings = append(t.openings, opening{len(t.events), r.Text})
		t.stop, t.start, t.title, t.blockedStop = nil, nil, "", false
		t.setPromptID(r.Env.PromptID)
	}
	if r.Text == record.Unlogged {
		t.unloggedPrompt(i, r)
		return
	}
	span, role, file := r.Span, r.Role, t.ix.file
	e := t.emit(core.UserPromptSubmit, r, &detail{
		label: r.Text, text: func() string { return record.Submitted(role, span.Read(file)) },
	})
	e.Injected = r.Role == record.Injected || r.Flags.Has(record.NotTyped)
	t.rewoken(e, r)
	if r.Role == record.BlockedPrompt && !t.blocksExpansion(r) {
		t.attach(e, r)
	}
}

func (t *deriver) setPromptID(id string) {
	if id != t.env.PromptID {
		t.env = new(*t.env)
		t.env.PromptID = id
	}
}

// branch notices a rewind, whose only trace is that two prompts have one parent. kept is false for a prompt that the
// client dropped, whose place the next one takes.
func (t *deriver) branch(r *record.Record, kept bool) {
	if r.UUID == 0 {
		return
	}
	if r.Parent == 0 {
		// A second root is a rewind to the very start, unless it is another session's, pasted on.
		root := t.firstRoot
		if root == nil || root.Session != r.Env.Session || root.Version != r.Env.Version || root.Version == "" {
			delete(t.branches, 0)
		}
		t.firstRoot = r.Env
	}
	if from, ok := t.branches[r.Parent]; ok && from < len(t.events) {
		t.abandoned = append(t.abandoned, [2]int{from, len(t.events)})
	}
	delete(t.branches, r.Parent)
	if kept {
		t.branches[r.Parent] = len(t.events)
	}
}

func (t *deriver) localCommand(r *record.Record) {
	if t.agent != "" {
		return
	}
	t.title, t.blockedStop = r.Text, false
	switch {
	case r.Role == record.Shell:
		t.branch(r, true)
		t.mark(r)
	case isCommand(r, "/exit") || isCommand(r, "/quit"):
		t.emit(core.SessionEnd, r, &detail{word: "prompt_input_exit"})
		t.start = nil
	}
}

func (t *deriver) reply(i int, r *record.Record) {
	t.stop, t.start = nil, nil
	if t.title != "" && !r.Flags.Has(record.Synthetic) {
		t.openings, t.title = append(t.openings, opening{len(t.events), t.title}), ""
	}
	for _, b := range r.Blocks {
		if b.Use != nil {
			t.call(r, b)
		}
	}
	if m := t.messages[t.messageKey(i)]; int(m.last) == i && !m.callsFor && t.endsTurn(i, m) {
		t.through(t.emitStop(r, m.text), r)
	}
}

// endsTurn reports whether the Stop hooks ran after a message that calls no tool, whose last line is record i.
func (t *deriver) endsTurn(i int, m message) bool {
	next := t.nextSpoken(i)
	if slices.ContainsFunc(t.records[i+1:next], isStopRecord) {
		return true
	}
	switch r := t.records[i]; {
	case r.Flags.Has(record.Synthetic):
		return false
	case next == len(t.records):
		return m.text != nil // else the model is still thinking
	default:
		role := t.records[next].Role
		return role != record.Interrupt && !(role == record.Reply && r.Key == 0)
	}
}

// emitStop adds a Stop or SubagentStop. reply, if not nil, is the record of the last text that the model wrote.
func (t *deriver) emitStop(r, reply *record.Record) *event {
	d := &detail{active: t.blockedStop}
	if reply != nil {
		span, file := reply.Span, t.ix.file
		d.label = reply.Text
		d.text = func() string {
			return py.Strip(strings.Join(record.Texts(span.Read(file).Get("message", "content")), "\n"))
		}
	}
	if t.summariser {
		d.label = "the client's own compaction agent"
	}
	t.stop = t.emit(t.stopName(), r, d)
	return t.stop
}

func (t *deriver) stopName() string {
	if t.agent != "" {
		return core.SubagentStop
	}
	return core.Stop
}

// compaction adds the events around a boundary. The summary, and the /compact that caused it, are written after it.
func (t *deriver) compaction(i int, r *record.Record) {
	pre := &detail{word: r.Text}
	for _, later := range t.records[i+1 : t.nextSpoken(i)] {
		if later.Role == record.CompactSummary {
			t.follow(later.Env)
		}
	}
	if next := t.nextSpoken(i); next < len(t.records) && isCommand(t.records[next], "/compact") && r.Text != "auto" {
		_, args, _ := strings.Cut(record.Submitted(record.Builtin, t.records[next].Read(t.ix.file)), " ")
		pre.text = func() string { return args }
	}
	t.emit(core.PreCompact, r, pre)
	t.start = t.emit(core.SessionStart, r, &detail{word: "compact"})
	t.emit(core.PostCompact, r, &detail{word: r.Text})
}
