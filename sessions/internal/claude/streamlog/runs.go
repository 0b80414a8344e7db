package streamlog

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// A run is one run of a hook. A log names neither the hook's command nor the call that it ran for.
type run struct {
	*batch
	place          int   // in its batch
	first          *step // that of its start; nil if the log has none, or that line stands for the prompt
	started, ended time.Time

	outcome        string // "" until it has ended
	stdout, stderr string
	exit           rawjson.Value
}

// A batch is the runs of one event. The client starts them all before it reports the end of any. Where it starts the
// runs of parallel calls together, they make one batch.
type batch struct {
	event, name string // such as PreToolUse and PreToolUse:Bash
	line, size  int
	calls       []*call // the calls, or the subagent, that it is about
}

// runs matches batches and calls by their order. An event's hooks run after its call is logged, and before its result.
type runs struct {
	watched  bool // it has runs that the client logs only with --include-hook-events
	byID     map[string]*run
	starting map[string]*batch   // by name, until one of its runs ends
	latest   map[string]*batch   // by name
	expected map[string][]*call  // by the name of the batch that is to come for them
	waiting  map[string][]*batch // by name, until their call's result
}

func newRuns() runs {
	return runs{
		byID: map[string]*run{}, starting: map[string]*batch{}, latest: map[string]*batch{},
		expected: map[string][]*call{}, waiting: map[string][]*batch{},
	}
}

const byOrder = "a log does not say which call a hook ran for; where calls overlap, as here, runs are matched by order"

func (p *plan) hook(r entry) {
	id, name := r.text("hook_id"), cmp.Or(r.text("hook_name"), r.text("hook_event"))
	named, _, _ := strings.Cut(name, ":")
	event := cmp.Or(r.text("hook_event"), named)
	at, _ := time.Parse(time.RFC3339, r.text("written_at")) // early clients give no time
	if event == core.SessionStart && name != core.SessionStart+":compact" {
		p.cwd = ""
	}
	p.watched = p.watched || event != core.SessionStart && event != "Setup"
	this := p.byID[id]
	if this == nil {
		this = &run{batch: p.batchOf(event, name)}
		p.byID[id], this.place = this, this.size
		this.size++
	}
	if r.kind() == "hook_started" {
		this.started = at
		if event == core.UserPromptSubmit && p.open() {
			return
		}
	} else {
		this.ended, this.outcome, this.exit = at, cmp.Or(r.text("outcome"), "success"), slices.Clone(r["exit_code"])
		this.stdout, this.stderr = r.text("stdout"), r.text("stderr")
		delete(p.starting, name)
		delete(p.byID, id)
	}
	s := p.keep()
	s.run, s.after = this, this.first != nil
	if this.outcome == "" {
		this.first = cmp.Or(this.first, s)
	}
}

func (p *plan) batchOf(event, name string) *batch {
	if b := p.starting[name]; b != nil {
		return b
	}
	b := &batch{event: event, name: name, line: p.line}
	p.starting[name], p.latest[name] = b, b
	switch event {
	case core.SubagentStart:
		b.calls = p.nextExpected(event)
	case core.PreToolUse, core.PermissionRequest:
		b.calls = p.nextExpected(name)
	case core.SubagentStop:
		p.waiting[event] = append(p.waiting[event], b)
	case core.PostToolUse, core.PostToolUseFailure:
		p.waiting[name] = append(p.waiting[name], b)
	}
	return b
}

func (p *plan) nextExpected(name string) []*call {
	calls := p.expected[name]
	if len(calls) == 0 {
		return nil
	}
	if len(calls) > 1 {
		p.notice(byOrder)
	}
	p.expected[name] = calls[1:]
	return []*call{calls[0]}
}

// earlyBatches names the batches that can come between a call and its work.
func (c *call) earlyBatches() []string {
	names := []string{core.PreToolUse + ":" + c.tool, core.PermissionRequest + ":" + c.tool}
	if c.startsAgent() {
		return append(names, core.SubagentStart)
	}
	return names
}

func (p *plan) expectRuns(c *call) {
	for _, name := range c.earlyBatches() {
		p.expected[name] = append(p.expected[name], c)
		delete(p.starting, name) // the runs of an earlier call may still be going
	}
}

// claimRuns gives a call that has its result the batches that are due to it.
func (p *plan) claimRuns(c *call, result rawjson.Value) {
	failed, text := result.Get("is_error").True(), result.Get("content").Head(64)
	refused := failed && strings.HasPrefix(text, "<tool_use_error>")
	if pre := core.PreToolUse + ":" + c.tool; !refused && slices.Contains(p.expected[pre], c) {
		p.share(pre, c)
	}
	for _, name := range c.earlyBatches() {
		if failed || name != core.SubagentStart { // an agent can start after its call's result
			p.expected[name] = slices.DeleteFunc(p.expected[name], func(other *call) bool { return other == c })
		}
	}
	post := core.PostToolUse + ":" + c.tool
	if failed {
		post = core.PostToolUseFailure + ":" + c.tool
	}
	if _, denied := record.DenialReason(text); !refused && !(failed && denied) && !p.claim(post, c) {
		p.share(post, c)
	}
	if c.startsAgent() {
		p.claim(core.SubagentStop, c)
	}
}

// claim gives a call the first batch of that name that has none, and reports whether there was one.
func (p *plan) claim(name string, c *call) bool {
	batches := p.waiting[name]
	if len(batches) > 0 {
		batches[0].calls, p.waiting[name] = []*call{c}, batches[1:]
	}
	return len(batches) > 0
}

// share gives a call that got no batch a part of the last one, if that started while the call was open.
func (p *plan) share(name string, c *call) {
	if b := p.latest[name]; b != nil && b.line > c.line {
		b.calls = append(b.calls, c)
	}
}

// call is what the run is about, or nil. A batch that its calls cannot share evenly is the first one's.
func (r *run) call() *call {
	switch n := len(r.calls); {
	case n == 0:
		return nil
	case r.size%n != 0:
		return r.calls[0]
	default:
		return r.calls[r.place*n/r.size]
	}
}

// agent is the call that started the subagent at whose event the hook ran, or nil.
func (r *run) agent() *call {
	c := r.call()
	if c != nil && core.IsToolEvent(r.event) {
		return c.caller
	}
	return c
}
