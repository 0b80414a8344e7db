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

// An extra is what an extra event, such as PostToolBatch, has besides its detail.
type extra struct {
	after   *event        // the numbered event of its thread that it follows
	members func() object // those of its payload that follow hook_event_name
	runs    []hookRecord
	sends   sent
}

// sent says which of the members that many payloads share an extra event has.
type sent struct{ mode, model bool }

// An object is the members of a JSON object, each followed by a comma.
type object []byte

// text adds a string, unless it is empty and so not known.
func (o object) text(key, value string) object {
	if value == "" {
		return o
	}
	return o.raw(key, rawjson.AppendQuote(nil, value))
}

// raw adds a value, unless there is none.
func (o object) raw(key string, value rawjson.Value) object {
	if len(value) == 0 {
		return o
	}
	return append(value.AppendCompact(append(rawjson.AppendQuote(o, key), ':')), ',')
}

// json is the whole object, with its braces.
func (o object) json() rawjson.Value {
	if len(o) == 0 {
		return rawjson.Value("{}")
	}
	return closeObject(append([]byte{'{'}, o...))
}

// extra is nil at an event that has a number of its own.
func (e *event) extra() *extra {
	if e.detail == nil {
		return nil
	}
	return e.detail.extra
}

// An extraDeriver makes a second pass over a thread's records, once its numbered events are known. It changes none of
// those, and derives every kind or none, so that no id depends on what was asked for.
type extraDeriver struct {
	*deriver
	passed int // the index of the last numbered event that has been passed

	latest map[string]*event // by name
	// A round is the records from one prompt or line of a reply up to the next.
	inRound map[string]bool  // the names of the events of this round
	held    []*record.Record // records of hooks whose event may still come in this round

	batches   map[*record.Record][]*batch // by their last record
	lastBatch *batch
	tasks     map[string]task // by id
	cwd       string
}

// deriveExtras adds the thread's extra events, if any may be shown.
func (t *deriver) deriveExtras() {
	if t.l.extra == nil || len(t.events) == 0 || t.summariser ||
		!slices.ContainsFunc(core.ExtraEventNames(), t.l.extra) && !t.hasExtraRuns() {
		return
	}
	x := &extraDeriver{
		deriver: t, latest: map[string]*event{}, inRound: map[string]bool{}, tasks: map[string]task{},
		batches: t.findBatches(),
	}
	t.env = t.events[0].env
	x.startInstructions()
	for i, r := range t.records {
		if r.Role != record.AgentProgress {
			t.follow(r.Env)
			t.time = cmp.Or(r.Time, t.time)
			x.step(i, r)
		}
	}
	x.endRound()
}

// hasExtraRuns reports whether the thread records a hook's run at an extra event.
func (t *deriver) hasExtraRuns() bool {
	names := core.ExtraEventNames()
	for i, r := range t.records {
		if t.blocksExpansion(r) || t.stopsExpansion(i) {
			return true
		}
		if r.Role == record.HookRun || r.Role == record.AsyncRun {
			if name, _ := hookEvent(r); slices.Contains(names, name) {
				return true
			}
		}
	}
	for _, p := range t.pairs {
		if p.call != nil && p.call.refusedByTaskHook() {
			return true
		}
	}
	return false
}

func (x *extraDeriver) step(i int, r *record.Record) {
	if r.Role == record.Reply || r.Role == record.Prompt || r.Role == record.Command {
		x.endRound()
	}
	x.pass(r.Line - 1)
	switch r.Role {
	case record.Reply:
		x.replyLine(r)
	case record.Results:
		x.taskResults(r)
	}
	x.pass(r.Line)
	x.followCwd(r)
	for _, b := range x.batches[r] {
		x.endBatch(i, b)
	}
	switch r.Role {
	case record.Command:
		if x.agent == "" {
			x.expansion(r)
		}
	case record.BlockedPrompt, record.PromptStopped:
		x.refusedExpansion(i, r)
	case record.Builtin:
		x.builtin(i, r)
	case record.Interrupt:
		x.interrupt(r)
	case record.NestedMemory:
		x.nestedInstructions(r)
	case record.HookRun, record.AsyncRun:
		x.hookRun(r)
	}
}

// pass moves past the numbered events up to that line.
func (x *extraDeriver) pass(line int32) {
	for x.passed+1 < len(x.events) && x.events[x.passed+1].Line <= int(line) {
		x.passed++
	}
}

// emit adds an extra event that was derived from r. Its transcript ends just before r.
func (x *extraDeriver) emit(name string, r *record.Record, label string, members func() object) *event {
	e := x.newEvent(name, r, &detail{label: label, extra: &extra{after: x.events[x.passed], members: members}})
	x.l.extras = append(x.l.extras, e)
	x.latest[name], x.inRound[name] = e, true
	x.held = slices.DeleteFunc(x.held, func(r *record.Record) bool {
		held, _ := hookEvent(r)
		if held == name {
			e.extra().record(r)
		}
		return held == name
	})
	return e
}

// pathLabel is a path from the root, if it lies below that.
func (x *extraDeriver) pathLabel(path string) string {
	return toolcall.Label(strings.TrimPrefix(path, x.l.root+"/"))
}

// known is the members of a payload that are too small to be worth reading again.
func known(o object) func() object { return func() object { return o } }

func (x *extra) record(r *record.Record) {
	x.runs = append(x.runs, hookRecordOf(r))
}

// hookRun gives a hook's record to its event, which the client may write before or after it.
func (x *extraDeriver) hookRun(r *record.Record) {
	switch name, _ := hookEvent(r); {
	case x.inRound[name]:
		x.latest[name].extra().record(r)
	case core.IsExtra(name) && len(x.held) < maxEarly:
		x.held = append(x.held, r)
	}
}

// endRound settles the records that no event has claimed. One is of a late hook if an event of its kind came earlier.
// Otherwise it is all that is known of its event, as it always is of a PreSkillShellCommand.
func (x *extraDeriver) endRound() {
	for len(x.held) > 0 {
		r := x.held[0]
		name, _ := hookEvent(r)
		if earlier := x.latest[name]; earlier != nil && name != core.PreSkillShellCommand {
			earlier.extra().record(r)
			x.held = x.held[1:]
		} else {
			x.emit(name, r, "", known(nil))
		}
	}
	clear(x.inRound)
}

// withExtras numbers the extra events, and merges those that are to be shown into the numbered ones.
func (l *loader) withExtras() []*event {
	if len(l.extras) == 0 {
		return l.events
	}
	slices.SortStableFunc(l.extras, func(a, b *event) int { return a.extra().after.Number - b.extra().after.Number })
	wanted := map[string]bool{}
	for _, name := range core.ExtraEventNames() {
		wanted[name] = l.extra(name)
	}
	all, extras := make([]*event, 0, len(l.events)+len(l.extras)), l.extras
	for _, numbered := range l.events {
		all = append(all, numbered)
		for sub := 1; len(extras) > 0 && extras[0].extra().after == numbered; sub, extras = sub+1, extras[1:] {
			if e := extras[0]; wanted[e.Name] || len(e.extra().runs) > 0 {
				l.settleExtra(e, sub)
				all = append(all, e)
			}
		}
	}
	return all
}

// settleExtra fills in what an extra event takes from the one that it follows.
func (l *loader) settleExtra(e *event, sub int) {
	x := e.extra()
	e.Number, e.Sub, e.Turn, e.Rewound = x.after.Number, sub, x.after.Turn, x.after.Rewound
	if e.thread.ix != l.main.ix && !core.ReadsAgentTranscript(e.Name) || e.thread.fileless {
		e.cut = int32(l.mainAt(e).Len())
	}
	env := *e.env
	env.Mode = stringIf(x.sends.mode, cmp.Or(env.Mode, x.after.env.Mode))
	env.Model, env.Effort = stringIf(x.sends.model, env.Model), stringIf(x.sends.model, env.Effort)
	if env != *e.env {
		e.env = new(env)
	}
}
