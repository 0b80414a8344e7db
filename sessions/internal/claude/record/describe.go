package record

import (
	"bytes"
	"strings"
	"time"
	"unique"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// describe fills rec in from the fields just parsed.
func (p *parser) describe(rec *Record) {
	f := &p.f
	rec.UUID, rec.Parent, rec.Env = KeyOf(f.uuid.Bytes()), KeyOf(f.parent.Bytes()), p.env()
	rec.Flags = flagIf(p.c.Spaced(), Spaced) | flagIf(f.sidechain.Truthy(), Sidechain)
	switch string(f.typ.Bytes()) {
	case "user":
		rec.Type = User
		p.user(rec)
	case "assistant":
		rec.Type, rec.Role = Assistant, Reply
		p.reply(rec)
	case "system":
		rec.Type = System
		p.system(rec)
	case "attachment":
		rec.Type = Attachment
		p.attachment(rec)
	case "progress":
		rec.Type = Progress
		p.progress(rec)
	default:
		p.bookkeeping(rec)
	}
	if rec.Type == Other {
		p.odd = ""
	} else if f.timestamp.IsString() {
		var t time.Time
		if t.UnmarshalText(f.timestamp.Bytes()) == nil {
			rec.Time = t.UnixMilli()
		} else {
			p.odd = "timestamp"
		}
	}
	spoken := (rec.Type == User || rec.Type == Assistant) && f.message.content != nil
	rec.Flags |= flagIf(spoken && f.message.content.IsArray() && !f.message.words, ToolsOnly)
	rec.Flags |= flagIf(spoken || rec.Role >= Queue || f.typ.IsString() && rec.Env.Session != "", Known)
}

func flagIf(set bool, flag Flags) Flags {
	if set {
		return flag
	}
	return 0
}

func (p *parser) intern(b []byte) string {
	s, ok := p.strings[string(b)]
	if !ok {
		s = py.Decode(b)
		p.strings[s] = s
	}
	return s
}

// env is the record's Env: nearly always one of the last few.
func (p *parser) env() *Env {
	var v [envFields][]byte
	for i, raw := range p.f.env {
		v[i] = raw.Bytes()
	}
	for age := range len(p.envs) {
		if e := p.envs[(p.lastEnv+age)%len(p.envs)]; e != nil && e.PromptID == string(v[envPromptID]) &&
			e.Mode == string(v[envMode]) && e.Cwd == string(v[envCwd]) &&
			e.Session == string(v[envSession]) && e.Version == string(v[envVersion]) &&
			e.Agent == string(v[envAgent]) &&
			e.AgentType == string(v[envAgentType]) && e.Model == string(v[envModel]) &&
			e.Effort == string(v[envEffort]) {
			return e
		}
	}
	e := &Env{
		Session: p.intern(v[envSession]), Cwd: p.intern(v[envCwd]), Version: p.intern(v[envVersion]),
		Agent: p.intern(v[envAgent]), AgentType: p.intern(v[envAgentType]), PromptID: p.intern(v[envPromptID]),
		Mode: p.intern(v[envMode]), Model: p.intern(v[envModel]), Effort: p.intern(v[envEffort]),
	}
	p.lastEnv = (p.lastEnv + len(p.envs) - 1) % len(p.envs)
	p.envs[p.lastEnv] = e
	return e
}

func (p *parser) checkContent() {
	if content := p.f.message.content; !content.IsString() && !content.IsArray() {
		p.odd = "message.content"
	}
}

func (p *parser) reply(rec *Record) {
	m := &p.f.message
	p.checkContent()
	rec.Key = KeyOf(m.id.Bytes())
	rec.Flags |= flagIf(string(m.model.Bytes()) == "<synthetic>", Synthetic) |
		flagIf(string(m.stopReason.Bytes()) == "tool_use", WantsTool)
	rec.Flags |= flagIf(m.metered, Metered)
	text := m.content
	for i := range p.blocks {
		switch b := &p.blocks[i]; string(b.Type.Bytes()) {
		case "text":
			text = b.Text
		case "tool_use":
			rec.Blocks = append(rec.Blocks, Block{Key: KeyOf(b.ID.Bytes()), Use: p.use(b)})
		}
	}
	if len(p.blocks) == 1 && len(rec.Blocks) == 1 && p.odd == "" {
		rec.Blocks[0].Use.Alone = !m.words && !p.f.meta.Truthy() && !p.f.compactSummary.Truthy()
	}
	if text.IsString() {
		rec.Flags |= HasText
		rec.Text = toolcall.Label(text.Head(2 * toolcall.LabelBytes))
	}
}

func (p *parser) use(b *RawBlock) *Use {
	switch {
	case !b.ID.IsString():
		p.odd = "tool_use.id"
	case !b.Name.IsString():
		p.odd = "tool_use.name"
	case !b.Input.IsObject():
		p.odd = "tool_use.input"
	}
	u := NewUse(b.ID.Str(), p.intern(b.Name.Bytes()), b.Input)
	u.Input = p.span(b.Input)
	if u.HasPath {
		u.Target = p.intern([]byte(u.Target))
	}
	return u
}

func (p *parser) user(rec *Record) {
	f := &p.f
	p.checkContent()
	var texts []string
	if f.message.content.IsString() {
		texts = []string{f.message.content.Str()}
	}
	for i := range p.blocks {
		switch b := &p.blocks[i]; string(b.Type.Bytes()) {
		case "text":
			texts = append(texts, b.Text.Str())
		case "tool_result":
			rec.Blocks = append(rec.Blocks, p.result(b))
		}
	}
	if len(rec.Blocks) == 1 { // beside several results, toolUseResult could belong to any
		rec.Blocks[0].Response = p.span(f.response)
	}
	text := strings.Join(texts, " ")
	rec.Flags |= turnFlags(text, f.meta.Truthy() || f.compactSummary.Truthy(), rec.Flags.Has(Sidechain))
	if len(rec.Blocks) > 0 {
		rec.Role = Results
		return
	}
	rec.Role = f.userRole(py.Strip(text))
	if Prompt <= rec.Role && rec.Role <= Builtin {
		rec.Text = PromptLabel(typed(rec.Role, texts))
	}
}

// userRole is the role of a user record that holds no tool result.
func (f *fields) userRole(text string) Role {
	marked := markedRole(text)
	source, origin := f.promptSource.Str(), f.origin.Get("kind").Str()
	person := source == "typed" || source == "queued"
	switch {
	case !f.message.content.IsString() && !f.message.content.IsArray():
		return None
	case f.compactSummary.Truthy():
		return CompactSummary
	case f.meta.Truthy() && marked != StopFeedback && marked != PromptStopped:
		return None
	case person && !(strings.HasSuffix(text, ">") && (marked == Command || marked == Shell || marked == Builtin)):
		return Prompt // it merely starts like one of the client's own messages
	case marked != None:
		return marked
	case source == "system" || origin != "" && origin != "human":
		return Injected
	}
	return Prompt
}

func (p *parser) result(b *RawBlock) Block {
	f := &p.f
	if !b.UseID.IsString() {
		p.odd = "tool_result.tool_use_id"
	}
	out := Block{Key: KeyOf(b.UseID.Bytes()), Outcome: Succeeded, Errored: b.IsError.Truthy()}
	out.Rewritten = f.executedInput != nil
	if out.Errored {
		out.Outcome = f.errorOutcome(strings.Join(Texts(b.Content), "\n"))
	}
	out.Asked = out.Outcome == Rejected && f.beforeRun.True() ||
		f.decision.Get("decision").Str() == "accept" && strings.HasPrefix(f.decision.Get("source").Str(), "user")
	out.ByRequest = out.Outcome == Denied && f.decision.Get("reasonCode").Str() == "hook:PermissionRequest"
	return out
}

func (p *parser) system(rec *Record) {
	switch f := &p.f; string(f.subtype.Bytes()) {
	case "compact_boundary":
		rec.Role, rec.Text = Boundary, f.compaction.Get("trigger").Str()
	case "stop_hook_summary":
		rec.Role = StopSummary
	case "informational":
		notice := f.content.Str()
		if f.hookNotice.Get("promptAt") != nil ||
			strings.HasPrefix(notice, "UserPromptSubmit operation blocked by hook:") {
			rec.Role, rec.Text = BlockedPrompt, toolcall.Label(blockedPrompt(notice, f.hookNotice.Get("promptAt")))
		}
	case "local_command":
		text := f.content.Str()
		if role := markedRole(py.LStrip(text)); role == Builtin {
			rec.Role, rec.Text = role, toolcall.Label(typed(role, []string{text}))
		} else if role == LocalOutput {
			rec.Role = role
		}
	case "":
		if name := HookTextName(f.content.Head(2 * toolcall.LabelBytes)); name != "" {
			rec.Role, rec.Text, rec.Key = HookRun, p.intern([]byte(name)), KeyOf(f.toolUseID.Bytes())
		}
	}
}

// Unstyled is a line about a hook without the bold and dim with which the client printed it.
func Unstyled(text string) string {
	for _, style := range [...]string{"\x1b[1m", "\x1b[2m", "\x1b[22m"} {
		text = strings.ReplaceAll(text, style, "")
	}
	return text
}

// HookTextName is the hook that an early client's "Running Stop..." or "Stop [command] completed" is about, or "".
func HookTextName(text string) string {
	text = Unstyled(text)
	name, _, found := strings.Cut(text, " [")
	if rest, running := strings.CutPrefix(text, "Running "); running {
		name, found = strings.CutSuffix(rest, "...")
	}
	if !found || strings.ContainsAny(name, " \n") {
		return ""
	}
	return name
}

func (p *parser) attachment(rec *Record) {
	in := &p.f.inner
	switch typ := in.typ.Bytes(); string(typ) {
	case "queued_command":
		prompt := typed(Queued, Texts(in.prompt))
		origin := in.origin.Get("kind").Str()
		rec.Type, rec.Role, rec.Text = QueuedCommand, Queued, PromptLabel(prompt)
		rec.Flags |= Notification | flagIf(in.mode.Str() == "task-notification" || origin != "" && origin != "human" ||
			markedRole(prompt) == Injected, NotTyped)
	case "edited_text_file":
		rec.Role = EditedFile
	case "async_hook_response":
		p.hookRun(rec, nil)
		rec.Role = AsyncRun
	case "skill_listing":
		rec.Flags |= SkillListing
	case "instructions":
		rec.Role = Instructions
	case "nested_memory":
		rec.Role = NestedMemory
	case "session_context":
		rec.Role = SessionContext
	default:
		if strings.HasPrefix(string(typ), "hook_") {
			p.hookRun(rec, in.toolUseID)
		}
	}
}

func (p *parser) progress(rec *Record) {
	switch f := &p.f; string(f.inner.typ.Bytes()) {
	case "hook_progress":
		p.hookRun(rec, f.toolUseID)
		if !f.inner.prompt.Truthy() {
			rec.Started = unique.Make(p.intern(f.inner.command.Bytes()))
		}
	case "agent_progress":
		rec.Role, rec.Text, rec.Key = AgentProgress, p.intern(f.inner.agent.Bytes()), KeyOf(f.parentToolUseID.Bytes())
	}
}

func (p *parser) hookRun(rec *Record, call rawjson.Value) {
	in := &p.f.inner
	if string(in.command.Bytes()) == "callback" { // the client's own hook
		return
	}
	rec.Role, rec.Text, rec.Key = HookRun, p.intern(in.name.Bytes()), KeyOf(call.Bytes())
	rec.Flags |= flagIf(bytes.Contains(in.stdout, []byte(`"updated`)), Rewrites) |
		flagIf(string(in.typ.Bytes()) == "hook_additional_context", AddsContext)
	if event, _, _ := strings.Cut(rec.Text, ":"); in.event.IsString() && event != string(in.event.Bytes()) {
		rec.Text = p.intern(in.event.Bytes())
	}
}

func (p *parser) bookkeeping(rec *Record) {
	switch f := &p.f; string(f.typ.Bytes()) {
	case "queue-operation":
		rec.Role = Queue
	case "file-history-snapshot":
		rec.Role = Snapshot
	case "file-history-delta":
		rec.Role = Delta
	case "summary":
		if f.leaf.IsString() {
			rec.Role, rec.Text, rec.Key = Summary, toolcall.Label(f.title.Str()), KeyOf(f.leaf.Bytes())
		}
	case "ai-title":
		rec.Role, rec.Text = AITitle, toolcall.Label(f.title.Str())
	case "custom-title":
		rec.Role, rec.Text = CustomTitle, toolcall.Label(f.title.Str())
	}
}
