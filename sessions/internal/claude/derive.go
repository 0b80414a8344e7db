package claude

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// A deriver works out the events of one agentThread from its records.
type deriver struct {
	*agentThread
	l       *loader
	records []*record.Record

	launchID, name, run string // what may link an agent to its launch
	// nil for the main thread, and for an agent that no call is known to have started
	launch *launch
	end    *record.Record // the notification of a fileless agent's end

	env      *record.Env    // as of the current record
	followed [2]*record.Env // the last record's, and what env became by it
	time     int64
	pairs    map[record.Key]*pair
	messages map[record.Key]message

	stop        *event            // the last Stop, until the conversation goes on
	start       *event            // the last SessionStart, until the conversation goes on
	latest      map[string]*event // by name, for events that are not about a call
	early       []*record.Record  // hook records whose event is still to come
	blockedStop bool

	queue          []string // the prompts that wait for the model
	hasAttachments bool     // the client is one that writes attachments

	openings  []opening
	title     string // of a command that opens a turn if the model replies to it
	branches  map[record.Key]int
	abandoned [][2]int // ranges of events
	firstRoot *record.Env
}

// An opening is the start of a turn.
type opening struct {
	event int // an index into the thread's events
	title string
}

// message is what is known of one API message from all of its lines.
type message struct {
	text     *record.Record
	last     int32 // index of its last line
	callsFor bool  // it calls a tool
}

func (l *loader) newDeriver(ix *index, agent string) *deriver {
	return &deriver{
		agentThread: &agentThread{session: l.session, ix: ix, agent: agent}, l: l,
		env: &record.Env{}, latest: map[string]*event{}, branches: map[record.Key]int{},
	}
}

// derive works out the events of one thread.
func (l *loader) derive(t *deriver) {
	l.threads = append(l.threads, t)
	t.survey()
	if t.launch != nil {
		t.follow(t.launch.pre.env)
		t.env = &record.Env{Session: t.env.Session, Cwd: t.env.Cwd, PromptID: t.env.PromptID, Mode: t.env.Mode}
	}
	t.begin()
	for i, r := range t.records {
		if r.Role != record.AgentProgress {
			t.follow(r.Env)
			t.time = cmp.Or(r.Time, t.time)
			t.step(i, r)
		}
	}
	t.attachToCalls()
	t.endFromParent()
	t.deriveExtras()
	t.pairs, t.messages = nil, nil
}

// survey is a first pass over the records. It finds the result of each call, and the last line of each message.
func (t *deriver) survey() {
	calls := min(len(t.ix.calls), len(t.records))
	t.pairs, t.messages = make(map[record.Key]*pair, calls), make(map[record.Key]message, calls)
	t.events = make([]*event, 0, 2*calls+calls/4)
	for i, r := range t.records {
		t.hasAttachments = t.hasAttachments || r.Type == record.Attachment || r.Type == record.QueuedCommand
		switch r.Role {
		case record.Reply:
			m := t.messages[t.messageKey(i)]
			m.last, m.callsFor = int32(i), m.callsFor || len(r.Blocks) > 0 || r.Flags.Has(record.WantsTool)
			if r.Flags.Has(record.HasText) {
				m.text = r
			}
			t.messages[t.messageKey(i)] = m
			t.agentType = cmp.Or(t.agentType, stringIf(t.agent != "", r.Env.AgentType))
		case record.Results, record.HookRun:
			t.surveyCalls(r)
		}
	}
}

// messageKey groups the lines of one message. Without ids, each line is a message.
func (t *deriver) messageKey(i int) record.Key { return cmp.Or(t.records[i].Key, record.Key(i+1)) }

// follow carries what a record says of the session, such as its cwd and permission mode, over to later events.
func (t *deriver) follow(env *record.Env) {
	if t.followed == [2]*record.Env{env, t.env} {
		return
	}
	next := record.Env{
		Session: cmp.Or(env.Session, t.env.Session), Cwd: cmp.Or(env.Cwd, t.env.Cwd),
		PromptID: cmp.Or(env.PromptID, t.env.PromptID),
		Mode:     cmp.Or(env.Mode, t.env.Mode), Model: t.env.Model, Effort: t.env.Effort,
	}
	if env.Model != "" || env.Effort != "" {
		next.Model, next.Effort = env.Model, env.Effort
	}
	if next != *t.env {
		t.env = new(next)
	}
	t.followed = [2]*record.Env{env, t.env}
}

func timeOf(ms int64) time.Time {
	if ms == 0 {
		return time.Time{}
	}
	return time.UnixMilli(ms).UTC()
}

// newEvent is an event that was derived from r. Its transcript ends just before r.
func (t *deriver) newEvent(name string, r *record.Record, d *detail) *event {
	e := t.l.eventRoom.take()
	e.Event = core.Event{
		Name: name, File: t.ix.path, Line: int(r.Line), Time: timeOf(cmp.Or(r.Time, t.time)), AgentID: t.agent,
	}
	e.thread, e.env, e.detail = t.agentThread, t.env, d
	if !t.fileless {
		e.cut = t.ix.cutAt(r)
	}
	if d != nil {
		d.uuid = r.UUID
	}
	return e
}

// emit adds a [deriver.newEvent] to the thread's numbered events.
func (t *deriver) emit(name string, r *record.Record, d *detail) *event {
	e := t.newEvent(name, r, d)
	if d != nil {
		t.latest[name] = e
		t.attachEarly(e)
	}
	t.events = append(t.events, e)
	return e
}

// through makes the event's transcript include r, the record that the event was derived from. A PreToolUse hook,
// for example, can already read the line of its own call.
func (t *deriver) through(e *event, r *record.Record) *event {
	if r.Flags.Has(record.Plain) && !t.fileless {
		e.cut++
	}
	return e
}

func (t *deriver) lastEvent() *event {
	if len(t.events) == 0 {
		return nil
	}
	return t.events[len(t.events)-1]
}

// begin adds the SessionStart or SubagentStart.
func (t *deriver) begin() {
	i := slices.IndexFunc(t.records, func(r *record.Record) bool { return r.Type != record.Other })
	var first *record.Record
	switch {
	case t.fileless:
		first = &record.Record{Line: int32(t.launch.pre.Line), Env: t.env}
		if !t.launch.pre.Time.IsZero() {
			first.Time = t.launch.pre.Time.UnixMilli()
		}
	case i < 0:
		if t.launch != nil { // its file has no messages yet
			t.fileless, t.ownFile, t.ix, t.records = true, false, t.launch.thread.ix, nil
			t.begin()
		}
		return
	default:
		first = t.records[i]
	}
	t.follow(first.Env)
	t.time = first.Time
	switch {
	case t.summariser: // it fires no SubagentStart
	case t.agent != "":
		t.startAgent(first)
	default:
		t.startSession(first, t.openingSource()).cut = 0
	}
}

func (t *deriver) startAgent(r *record.Record) {
	t.openings = append(t.openings, opening{len(t.events), cmp.Or(r.Text, t.agentType, t.agent)})
	t.emit(core.SubagentStart, r, &detail{label: cmp.Or(t.agentType, t.agent)})
}

// openingSource is "clear" for a session that opens with that command, and else "startup".
func (t *deriver) openingSource() string {
	if i := t.nextSpoken(-1); i < len(t.records) && isCommand(t.records[i], "/clear") {
		return "clear"
	}
	return "startup"
}

func isCommand(r *record.Record, name string) bool {
	word, _, _ := strings.Cut(r.Text, " ")
	return r.Role == record.Builtin && word == name
}

// nextSpoken is the index of the first record after i that is part of the conversation, or the number of records.
func (t *deriver) nextSpoken(i int) int {
	for i++; i < len(t.records); i++ {
		if role := t.records[i].Role; record.Prompt <= role && role <= record.Boundary {
			break
		}
	}
	return i
}

// startSession adds a SessionStart that comes before any prompt.
func (t *deriver) startSession(r *record.Record, source string) *event {
	t.start = t.emit(core.SessionStart, r, &detail{word: source})
	t.start.env = &record.Env{Session: t.env.Session, Cwd: t.env.Cwd, Model: t.env.Model}
	if len(t.events) == 1 {
		if i := slices.IndexFunc(t.records, func(r *record.Record) bool { return r.Role == record.Reply }); i >= 0 {
			t.start.env.Model = t.records[i].Env.Model
		}
	}
	return t.start
}

func (t *deriver) step(i int, r *record.Record) {
	switch r.Role {
	case record.Prompt, record.Command, record.Injected, record.Queued, record.BlockedPrompt:
		t.prompt(i, r)
	case record.Shell, record.Builtin:
		t.localCommand(r)
	case record.Reply:
		t.reply(i, r)
	case record.Results:
		t.results(r)
	case record.Interrupt:
		t.blockedStop = false
	case record.Queue:
		t.queueOperation(i, r)
	case record.Boundary:
		t.compaction(i, r)
	case record.PromptStopped:
		if !t.stopsExpansion(i) {
			t.attach(t.latest[core.UserPromptSubmit], r)
		}
	case record.HookRun, record.StopSummary, record.StopFeedback, record.LocalOutput:
		t.hookRecord(r)
	case record.AsyncRun:
		t.attach(t.lastOf(r.Text), r)
	case record.Snapshot, record.Delta, record.EditedFile, record.SessionContext:
		t.mark(r)
	}
}

func (t *deriver) mark(r *record.Record) {
	t.l.marks = append(t.l.marks, mark{r.Role, r.Span, t.agentThread, t.lastEvent()})
}
