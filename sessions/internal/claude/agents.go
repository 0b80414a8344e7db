package claude

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// An agentThread is the main thread, or one subagent.
type agentThread struct {
	session *session
	ix      *index // the file that its records are in
	events  []*event

	agent, agentType string
	ownFile          bool // ix is the agent's own transcript
	fileless         bool // the agent's transcript is missing; what is known of it is in its parent's
	summariser       bool // the agent that writes a compaction's summary
}

// seenAt is the file that a hook reads at the named event.
func (l *agentThread) seenAt(event string) *index {
	switch {
	case !core.ReadsAgentTranscript(event):
		return l.session.main.ix
	case l.fileless:
		return nil
	}
	return l.ix
}

// A launch is a call that starts agents, with what its result says of them.
type launch struct {
	*toolCall
	input        *core.Call
	agent, run   string
	async, taken bool
}

// launches finds a thread's launch by any of the things that can link the two.
type launches struct {
	all                  []*launch
	byID, byAgent, byRun map[string]*launch
	byPrompt, byName     map[string][]*launch
	callsSeen            int
}

// update takes in the calls of the threads derived since the last time.
func (ls *launches) update(calls []*toolCall) {
	for _, c := range calls[ls.callsSeen:] {
		if c.pre == nil || c.Kind != toolcall.Task && c.Kind != toolcall.Workflow {
			continue
		}
		result := c.toolUseResult()
		status := result.Get("status").Str()
		x := &launch{toolCall: c, input: c.decode(), agent: result.Get("agentId").Str(), run: result.Get("runId").Str()}
		x.async = c.Detached || c.Kind == toolcall.Workflow || result.Get("isAsync").True() ||
			status != "" && status != "completed"
		if x.agent == "" && c.outcome == record.Succeeded {
			x.agent = agentInText(c.resultText())
		}
		ls.all = append(ls.all, x)
		ls.byID[c.ID], ls.byRun[x.run] = x, x
		ls.byAgent[x.agent] = cmp.Or(ls.byAgent[x.agent], x) // a later call resumes the agent
		if x.agent == "" && c.outcome != record.Denied && c.outcome != record.Forbidden {
			ls.byPrompt[x.input.Prompt] = append(ls.byPrompt[x.input.Prompt], x)
			ls.byName[x.input.AgentName] = append(ls.byName[x.input.AgentName], x)
		}
	}
	ls.callsSeen = len(calls)
	delete(ls.byID, "")
	delete(ls.byAgent, "")
	delete(ls.byRun, "")
	delete(ls.byPrompt, "")
	delete(ls.byName, "")
}

// agentInText is the id on the last "agentId:" line of a result.
func agentInText(text string) string {
	const lead = "\nagentId: "
	at := strings.LastIndex("\n"+text, lead)
	if at < 0 {
		return ""
	}
	for word := range strings.FieldsSeq(text[at+len(lead)-1:]) {
		return strings.Clone(word)
	}
	return ""
}

// claim finds the call that started an agent: by call id, agent id or workflow run, and else by name or prompt.
// It is nil if there is none.
func (ls *launches) claim(t *deriver) *launch {
	x := cmp.Or(ls.byID[t.launchID], ls.byAgent[t.agent], ls.byRun[t.run])
	if x == nil {
		x = takeFirst(ls.byName, t.name)
	}
	if x == nil && len(t.records) > 0 {
		x = takeFirst(ls.byPrompt, record.Submitted(record.Prompt, t.records[0].Read(t.ix.file)))
	}
	return x
}

func takeFirst(waiting map[string][]*launch, key string) *launch {
	for len(waiting[key]) > 0 {
		x := waiting[key][0]
		waiting[key] = waiting[key][1:]
		if !x.taken {
			return x
		}
	}
	return nil
}

// addAgents derives the events of every subagent, each from the best source that there is for it.
func (l *loader) addAgents(main *index, pending []*deriver, files []string) {
	for _, name := range files {
		if t := l.readAgentFile(name); t != nil {
			main.subagents, pending = append(main.subagents, t.ix), append(pending, t)
		}
	}
	ls := &launches{
		byID: map[string]*launch{}, byAgent: map[string]*launch{}, byRun: map[string]*launch{},
		byPrompt: map[string][]*launch{}, byName: map[string][]*launch{},
	}
	withFile := map[string]bool{}
	// An agent can start others, so a launch may show only once its parent has been derived.
	for linked := true; linked; {
		ls.update(l.calls)
		unlinked := pending[:0]
		for _, t := range pending {
			withFile[t.agent] = true
			if !l.deriveAgent(t, ls.claim(t)) {
				unlinked = append(unlinked, t)
			}
		}
		linked, pending = len(unlinked) < len(pending), unlinked
	}
	for _, t := range pending {
		l.derive(t)
	}
	ls.update(l.calls)
	l.addLaunched(ls, withFile)
}

func (l *loader) deriveAgent(t *deriver, x *launch) bool {
	if x == nil {
		return false
	}
	t.launch, x.taken = x, true
	if x.Kind == toolcall.Task {
		t.agentType = cmp.Or(t.agentType, x.input.AgentType, "general-purpose")
	}
	l.derive(t)
	return true
}

// addLaunched adds the agents that are not in the subagents folder: from a file beside the session's, from the copies
// that progress records nest, or from no more than the call and its end.
func (l *loader) addLaunched(ls *launches, withFile map[string]bool) {
	copies, ends := map[record.Key][]*record.Record{}, map[string]*record.Record{}
	for _, r := range l.threads[0].records {
		if r.Role == record.AgentProgress {
			copies[r.Key] = append(copies[r.Key], r)
		} else if r.Flags.Has(record.Notification) && (r.Role == record.Injected || r.Role == record.Queued) {
			task := record.Tagged(record.Submitted(r.Role, r.Read(l.main.ix.file)), "task-id")
			ends[task] = cmp.Or(ends[task], r)
		}
	}
	for i := 0; i < len(ls.all); i++ { // the list grows by the launches of the agents that are added
		x := ls.all[i]
		nested := copies[record.KeyOf([]byte(x.ID))]
		for _, r := range nested {
			x.agent = cmp.Or(x.agent, r.Text)
		}
		if x.taken || withFile[x.agent] || x.Kind != toolcall.Task {
			continue
		}
		if t := l.flatAgent(x.agent); t != nil {
			withFile[x.agent] = l.deriveAgent(t, x)
			continue
		}
		if x.outcome != record.Succeeded && len(nested) == 0 {
			continue
		}
		t := l.newDeriver(x.thread.ix, cmp.Or(x.agent, madeUpAgent(int32(x.pre.Line))))
		t.fileless = true
		if x.agent != "" && x.thread == l.main {
			t.end = ends[x.agent]
		}
		for _, outer := range nested {
			if r := l.nester.Nested(outer, l.main.ix.file); r != nil && x.thread.ix == l.main.ix && l.fresh(r) {
				t.records = append(t.records, r)
			}
		}
		l.deriveAgent(t, x)
		if len(nested) > 0 {
			ls.update(l.calls)
		}
	}
}

// flatAgent reads the file that early clients wrote beside the session's own.
func (l *loader) flatAgent(id string) *deriver {
	name := path.Join(path.Dir(l.folder.Name), "agent-"+id+".jsonl")
	if !core.PlainName(id) || name == l.folder.Name {
		return nil
	}
	for _, name := range [...]string{name, name + ".gz"} {
		if _, err := l.folder.Lstat(name); !errors.Is(err, fs.ErrNotExist) {
			return l.readAgentFile(name)
		}
	}
	return nil
}

// readAgentFile reads an agent's own file.
func (l *loader) readAgentFile(name string) *deriver {
	file, err := l.scanFile(name, l.folder.shown(name))
	if err != nil {
		l.notice(l.folder.shown(name), 0, "this subagent's file was skipped: %v", core.Cause(err))
		return nil
	}
	id, _ := agentOfFile(path.Base(name))
	t := l.newDeriver(file.ix, id)
	t.ownFile, t.run = true, path.Base(path.Dir(name))
	for _, r := range file.Records {
		if l.fresh(r) {
			t.records = append(t.records, r)
		}
	}
	t.readMeta(l.folder, name)
	return t
}

// readMeta takes in the meta file that may lie beside an agent's transcript.
func (t *deriver) readMeta(f folder, name string) {
	data, _ := f.ReadFile(strings.TrimSuffix(core.TrimGzip(name), ".jsonl") + ".meta.json")
	meta, _ := rawjson.Parse(data)
	t.agentType, t.launchID, t.name = meta.Get("agentType").Str(), meta.Get("toolUseId").Str(), meta.Get("name").Str()
	t.summariser = strings.HasPrefix(t.agent, "acompact")
}

// endFromParent adds the SubagentStop of an agent whose own records do not reach it, if its parent saw it end.
func (t *deriver) endFromParent() {
	x := t.launch
	if x == nil || t.stop != nil || x.outcome != record.Succeeded || x.async && t.end == nil {
		return
	}
	last := t.events[len(t.events)-1]
	stop := *last
	stop.Name, stop.Tool, stop.ToolUseID, stop.call = core.SubagentStop, "", "", nil
	stop.File, stop.Line, stop.Time, stop.cut = x.post.File, x.post.Line, x.post.Time, 0
	call := x.toolCall
	text := func() string { return strings.Join(record.Texts(call.toolUseResult().Get("content")), "\n") }
	if x.async {
		stop.Line, stop.Time = int(t.end.Line), timeOf(t.end.Time)
		span, role, file := t.end.Span, t.end.Role, t.ix.file
		text = func() string { return record.Tagged(record.Submitted(role, span.Read(file)), "result") }
	}
	if t.ownFile {
		stop.cut = int32(len(t.ix.lines))
	} else if !t.fileless {
		stop.cut = x.post.cut
	}
	stop.detail = &detail{text: text, label: toolcall.Label(text())}
	t.attachEarly(&stop)
	t.events = append(t.events, &stop)
}
