package streamlog

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// A step says what one line becomes. A line without a step becomes blank.
type step struct {
	turn  *turn
	cwd   string        // after a cd; "" for the turn's own
	agent *call         // the call that started the subagent whose record it is; nil on the main thread
	opens bool          // it stands for the turn's prompt
	run   *run          // it tells of a hook's run
	after bool          // with run: it is the second line about it, which holds the context that the hook added
	ended rawjson.Value // a subagent's last message
}

// A turn runs from one prompt to its result record. Its init record comes after the first hooks have run.
type turn struct {
	session, cwd, mode, version string

	opener  *step
	prompt  rawjson.Value // the message; a log has it only with --replay-user-messages
	replied bool
}

// A call is a tool call.
type call struct {
	id, tool, command string
	line              int
	caller            *call  // like step.agent
	agentID           string // of the subagent that it started
	spoke             bool   // that subagent's last record is a message that calls no tool
}

// A plan gathers what a line's translation needs from other lines.
type plan struct {
	path    string
	line    int
	steps   map[int]*step
	notices []core.Notice

	turn  *turn
	cwd   string
	calls map[string]*call
	runs
}

func newPlan(path string) *plan {
	return &plan{path: path, steps: map[int]*step{}, turn: &turn{}, calls: map[string]*call{}, runs: newRuns()}
}

// notice says something about the current line, unless it has been said of another.
func (p *plan) notice(text string) {
	if !slices.ContainsFunc(p.notices, func(n core.Notice) bool { return n.Text == text }) {
		p.notices = append(p.notices, core.Notice{File: p.path, Line: p.line, Text: text})
	}
}

// keep gives the current line a step.
func (p *plan) keep() *step {
	s := &step{turn: p.turn, cwd: p.cwd}
	p.steps[p.line] = s
	return s
}

// open makes the current line the turn's prompt, unless it has one.
func (p *plan) open() bool {
	if p.turn.opener != nil || p.turn.replied {
		return false
	}
	p.turn.opener = p.keep()
	p.turn.opener.opens = true
	return true
}

func (p *plan) add(r entry) {
	p.line++
	switch t := p.turn; r.kind() {
	case "init":
		if t.replied { // the run before this one was ended without a result
			t = p.nextTurn()
		}
		t.session, t.cwd = r.text("session_id"), r.text("cwd")
		t.mode, t.version = r.text("permissionMode"), r.text("claude_code_version")
		p.cwd = ""
		p.open()
	case "result":
		p.nextTurn()
	case "user", "assistant":
		p.message(r)
	case "compact_boundary":
		p.keep()
	case "hook_started", "hook_response":
		p.hook(r)
	case "task_started":
		if c := p.calls[r.text("tool_use_id")]; c != nil && c.startsAgent() {
			c.agentID = r.text("task_id")
		}
	case "task_notification":
		p.agentEnded(r)
	}
}

func (p *plan) nextTurn() *turn {
	was := p.turn
	p.turn = &turn{session: was.session, cwd: was.cwd, mode: was.mode, version: was.version}
	return p.turn
}

func (c *call) startsAgent() bool { return c.tool == "Agent" || c.tool == "Task" }

func (p *plan) message(r entry) {
	parent := r.text("parent_tool_use_id")
	agent, t := p.calls[parent], p.turn
	if parent != "" && (agent == nil || !agent.startsAgent()) {
		p.notice("the log has no Agent call for this subagent, so its records give no events")
		return
	}
	s := p.keep()
	s.agent, t.session = agent, cmp.Or(t.session, r.text("session_id"))
	tools := false
	for block := range r["message"].Get("content").Elements() {
		switch block.Get("type").Str() {
		case "tool_use":
			tools = true
			p.called(block, agent)
		case "tool_result":
			tools = true
			p.answered(block, s)
		}
	}
	switch {
	case agent != nil:
		agent.agentID = cmp.Or(r.text("agent_id"), agent.agentID)
		agent.spoke = r.kind() == "assistant" && !tools
	case r.kind() == "assistant":
		t.replied = true
	case !tools && !t.replied && t.prompt == nil && !r["isSynthetic"].True():
		t.prompt = bytes.Clone(r["message"])
		if !p.open() {
			delete(p.steps, p.line)
		}
	}
}

func (p *plan) called(block rawjson.Value, agent *call) {
	c := &call{id: block.Get("id").Str(), tool: block.Get("name").Str(), line: p.line, caller: agent}
	if c.id == "" || p.calls[c.id] != nil {
		return
	}
	if c.tool == "Bash" && agent == nil && !block.Get("input", "run_in_background").True() {
		c.command = block.Get("input", "command").Str()
	}
	p.calls[c.id] = c
	p.expectRuns(c)
}

func (p *plan) answered(block rawjson.Value, s *step) {
	c, failed := p.calls[block.Get("tool_use_id").Str()], block.Get("is_error").True()
	if c == nil {
		return
	}
	p.claimRuns(c, block)
	if !failed {
		p.cwd = folderAfter(c.command, p.cwd, p.turn.cwd)
		s.cwd = p.cwd
	}
	c.command = ""
}

// agentEnded takes in the notification of a subagent's end. A log leaves out the agent's last message, but the
// notification repeats it if it names that message.
func (p *plan) agentEnded(r entry) {
	c := p.calls[r.text("tool_use_id")]
	if c == nil || !c.startsAgent() || r.text("status") != "completed" {
		return
	}
	p.claim(core.SubagentStop, c)
	if !c.spoke && r["report_message_uuids"].Truthy() {
		s := p.keep()
		s.agent, s.ended = c, bytes.Clone(r["summary"])
	}
}
