package codex

import (
	"cmp"
	"slices"
	"time"

	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// A turn is the work between a task_started and its end.
type turn struct {
	id                string
	start             int
	byUser            bool // a prompt started it, and not /compact or a ! line
	prompted, worked  bool
	stopBlocked, over bool
	lastReply         int
}

// An env is what a turn_context says.
type env struct{ model, mode, cwd string }

// A deriver turns the records of a thread into events.
type deriver struct {
	*thread
	at   int // the index of the record at hand
	turn *turn
	env  *env

	starts     []string // the sources of the SessionStart events that wait for a prompt
	begun      bool     // the client has fired a start since it was last launched
	inherited  bool     // the records at hand are a copy of another thread's
	metered    bool     // a record of usage has come, which older clients do not write. Token counts then repeat those
	message    int      // the user message that a prompt's item would repeat
	compacting *env     // as it was before the compaction at hand
	contexts   []int
	ordinal    int64

	open    map[string]*call // direct calls, by id
	running map[string]*call // commands that outlived their call, by the id of the process
	polls   map[string]request
	scripts []*scriptRun
}

func newDeriver(t *thread) *deriver {
	return &deriver{
		thread: t, turn: &turn{lastReply: none}, env: &env{}, starts: []string{"startup"}, message: none, ordinal: -1,
		open: map[string]*call{}, running: map[string]*call{}, polls: map[string]request{},
	}
}

func (d *deriver) take(l line, r *record) {
	d.at = len(d.lines)
	if d.isCopy(r) || l.role == tokenCount && d.metered {
		l.role = other
	}
	d.lines = append(d.lines, l)
	switch l.role {
	case sessionMeta:
		d.header = readHeader(r.payload)
		d.env = &env{cwd: d.root}
		if d.isFork {
			d.starts = []string{"fork"}
		}
	case turnContext:
		d.takeContext(r)
	case settings:
		d.takeSettings()
	case turnStarted:
		trigger := r.payload.Get("turn_attribution", "turn_trigger")
		d.turn = &turn{id: r.turn.Str(), start: d.at, byUser: is(trigger, "user"), lastReply: none}
	case userMessage:
		d.message = d.at
	case prompt:
		d.takePrompt(r)
	case hookContext:
		d.contexts = append(d.contexts, d.at)
	case hookPrompt:
		d.stop(d.turn.lastReply).blocked = d.at
		d.turn.stopBlocked = true
	case turnComplete:
		d.takeCompletion(r)
	case turnAborted:
		d.turn.over = true
		if !d.isAgent && (r.payload.Get("reason").IsNull() || is(r.payload.Get("reason"), "interrupted")) {
			d.emit(core.Interrupt, d.at)
		}
	case compacted:
		d.compacting, d.resizes = d.env, append(d.resizes, d.at)
		e := d.emit(core.PreCompact, d.at)
		if d.roleAt(e.cut-1) == usage { // that of the compaction itself
			e.cut--
		}
	case compactionItem:
		d.takeCompaction()
	case usage, tokenCount:
		d.metered = d.metered || l.role == usage
		if r.countsTokens() {
			d.resizes = append(d.resizes, d.at)
		}
	case spawned:
		d.children = append(d.children, r.agent.Str())
	case commandItem, patchItem, mcpItem:
		d.takeItem(r)
	case toolOutput:
		d.takeOutput(r)
	case agentTask, reply, reasoning, toolCall, turnFailed:
		d.takeWork(r)
	}
}

// isCopy reports whether a record repeats an earlier one, or is of the history that a subagent or an older fork
// inherits. Without ordinals, that history ends at the first turn that is younger than the thread: ids sort by time.
func (d *deriver) isCopy(r *record) bool {
	if r.role == sessionMeta && d.id != "" {
		d.inherited = d.inherited || r.ordinal == nil && !is(r.id, d.id)
		return true
	}
	if n, numbered := r.ordinal.Number(); numbered {
		repeated := int64(n) == d.ordinal
		d.ordinal = int64(n)
		return repeated || d.ordinal < d.ownFrom
	}
	d.inherited = d.inherited && (r.role != turnStarted || r.turn.Str() < d.id)
	return d.inherited
}

// The values of permission_mode.
const asksMode, bypassMode = "default", "bypassPermissions"

func (d *deriver) takeContext(r *record) {
	next := env{r.payload.Get("model").Str(), asksMode, r.cwd.Str()}
	if is(r.payload.Get("approval_policy"), "never") {
		next.mode = bypassMode
	}
	if d.env.model == "" { // the events so far came before the first context
		*d.env = next
	} else if next != *d.env {
		d.env = &next
	}
	d.root, d.turn.id = cmp.Or(d.root, next.cwd), cmp.Or(d.turn.id, r.turn.Str())
}

// takeSettings looks for the only trace of a resume: the settings, twice in a row.
func (d *deriver) takeSettings() {
	if d.begun && !d.isAgent && d.roleAt(d.at-1) == settings {
		d.emit(core.SessionEnd, d.at-1).Inferred = true
		d.starts, d.begun = []string{"resume"}, false
	}
}

func (d *deriver) takeCompaction() {
	if d.compacting != nil {
		d.emit(core.PostCompact, d.at+1).env = d.compacting
		d.compacting = nil
		if !slices.Contains(d.starts, "compact") {
			d.starts = append(d.starts, "compact")
		}
	}
}

func (d *deriver) takeWork(r *record) {
	if d.isAgent {
		d.begin(d.at)
	}
	d.turn.worked = true
	switch r.role {
	case reply:
		d.turn.lastReply = d.at
	case toolCall:
		d.takeCall(r)
	}
}

// begin fires the starts that wait. Their hooks ran before the context that stands just ahead of the cut.
func (d *deriver) begin(cut int) {
	for d.roleAt(cut-1) == hookContext {
		cut--
	}
	if d.isAgent && !d.begun {
		d.emit(core.SubagentStart, cut).label = d.agentType
	}
	for _, source := range d.starts {
		if !d.isAgent {
			e := d.emit(core.SessionStart, cut)
			e.label, e.Inferred = source, source == "resume"
		}
	}
	d.starts, d.begun = nil, true
}

func (d *deriver) takePrompt(r *record) {
	cut := d.at
	if d.message != none && d.message >= d.at-2 {
		cut = d.message
	} else if d.roleAt(d.at-1) == prompt { // the same prompt, in both the older and the newer form
		return
	}
	d.begin(cut)
	d.prompts, d.message, d.turn.prompted = append(d.prompts, d.at), none, true
	if !d.isAgent {
		e := d.emit(core.UserPromptSubmit, cut)
		e.text, e.label = d.at, toolcall.Label(joined(r.content))
	}
}

func (d *deriver) takeCompletion(r *record) {
	switch t := d.turn; {
	case r.content.IsString():
		d.stop(d.at)
	case t.byUser && !t.prompted && !t.worked && !t.over && !d.isAgent && r.payload.Get("error").IsNull():
		d.begin(d.at)
		d.emit(core.UserPromptSubmit, d.at).blocked = d.at
	}
	d.turn.over = true
}

// stop fires a stop, whose last message is in the record at text.
func (d *deriver) stop(text int) *event {
	name := core.Stop
	if d.isAgent {
		name = core.SubagentStop
	}
	e := d.emit(name, d.at)
	e.text, e.active = text, d.turn.stopBlocked
	e.label = toolcall.Label(joined(d.record(text).content))
	return e
}

// emit adds an event whose hooks found that many records in the file.
func (d *deriver) emit(name string, cut int) *event {
	e := &event{thread: d.thread, turn: d.turn, env: d.env, cut: cut, text: none, blocked: none}
	e.Name, e.File = name, d.path
	d.place(e, d.at)
	if d.isAgent {
		e.AgentID = d.id
	}
	d.events = append(d.events, e)
	return e
}

// place says from which record an event comes.
func (d *deriver) place(e *event, i int) {
	e.Line = int(d.lines[i].number)
	if d.lines[i].millis != 0 {
		e.Time = time.UnixMilli(d.lines[i].millis).UTC()
	}
}

// finish adds the events of the calls, whose records may have come late, and puts all in order.
func (d *deriver) finish() {
	for _, s := range d.scripts {
		d.settle(s)
	}
	for _, c := range d.calls {
		d.emitCall(c)
	}
	if d.begun && !d.isAgent {
		d.emit(core.SessionEnd, len(d.lines)).Inferred = true
	}
	slices.SortStableFunc(d.events, func(a, b *event) int { return cmp.Or(a.cut-b.cut, a.rank()-b.rank()) })
	slices.Sort(d.unhooked)
	d.attachContexts()
	d.view.fill(d.thread)
}

// rank orders the events of one cut: what was going on ends, then calls begin, and the session ends last.
func (e *event) rank() int {
	switch {
	case e.Name == core.SessionEnd:
		return 2
	case e.call != nil && e.call.pre.cut == e.cut:
		return 1
	}
	return 0
}
