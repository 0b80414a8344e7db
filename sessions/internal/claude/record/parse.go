package record

import (
	"github.com/hooktui/hooktui/internal/rawjson"
)

// fields are the members of one record that are looked at, still undecoded.
type fields struct {
	typ, subtype, uuid, parent, timestamp, leaf, title, toolUseID, parentToolUseID rawjson.Value
	sidechain, meta, compactSummary, promptSource, origin                          rawjson.Value
	content, hookNotice, compaction                                                rawjson.Value
	response, decision, denialKind, executedInput, callEnded, beforeRun            rawjson.Value
	env                                                                            [envFields]rawjson.Value

	message struct {
		present, metered, words        bool
		id, model, stopReason, content rawjson.Value
	}
	inner struct { // of an attachment, or a progress record's data
		stdout                                                            rawjson.Value
		typ, event, name, toolUseID, command, agent, prompt, mode, origin rawjson.Value
	}
}

// RawBlock is the same for one block of a message.
type RawBlock struct {
	Type, Text, Thinking, ID, Name, Input, UseID, Content, IsError rawjson.Value
}

// The positions in fields.env.
const (
	envSession = iota
	envCwd
	envVersion
	envAgent
	envAgentType
	envPromptID
	envMode
	envModel
	envEffort
	envFields
)

// A parser turns JSON into records. It shares equal strings among the records that it makes.
type parser struct {
	c      rawjson.Cursor
	f      fields
	blocks []RawBlock
	odd    string // a field of the last record whose shape was unexpected

	buf  []byte // what is being parsed
	base int64  // the offset of buf in its file

	strings map[string]string
	envs    [8]*Env
	lastEnv int // the newest of envs; the older ones follow it
}

func newParser() *parser { return &parser{strings: map[string]string{}} }

// span locates v, a slice of p.buf: both reach to the end of one array, so their capacities give its place.
func (p *parser) span(v rawjson.Value) Span {
	if v.IsNull() {
		return Span{}
	}
	return spanOf(p.base+int64(cap(p.buf)-cap(v)), v)
}

// read parses the object that starts at buf[start] and ends by buf[limit]. It returns where it ended or broke.
func (p *parser) read(start, limit int) (rec Record, end int, err error) {
	p.f = fields{} // on a line of its own, or the compiler copies it twice
	p.c, p.blocks, p.odd = rawjson.At(p.buf[:limit], start), p.blocks[:0], ""
	for it := p.c.Object(); it.Next(); {
		p.member(it.Key)
	}
	end = p.c.Pos()
	if p.c.Err() != nil {
		return rec, end, p.c.Err()
	}
	rec.Span = p.span(p.buf[start:end])
	p.describe(&rec)
	return rec, end, nil
}

// text reads a member that should be a string.
func (p *parser) text(key []byte) rawjson.Value {
	v := p.c.Value()
	if !v.IsString() && !v.IsNull() {
		p.odd = string(key)
	}
	return v
}

func (p *parser) member(key []byte) {
	c, f := &p.c, &p.f
	switch string(key) {
	case "type":
		f.typ = p.text(key)
	case "subtype":
		f.subtype = c.Value()
	case "uuid":
		f.uuid = p.text(key)
	case "parentUuid":
		f.parent = p.text(key)
	case "timestamp":
		f.timestamp = p.text(key)
	case "sessionId":
		f.env[envSession] = p.text(key)
	case "cwd":
		f.env[envCwd] = p.text(key)
	case "version":
		f.env[envVersion] = c.Value()
	case "agentId":
		f.env[envAgent] = p.text(key)
	case "attributionAgent":
		f.env[envAgentType] = c.Value()
	case "promptId":
		f.env[envPromptID] = p.text(key)
	case "permissionMode":
		f.env[envMode] = p.text(key)
	case "requestedModel":
		f.env[envModel] = c.Value()
	case "effort":
		f.env[envEffort] = c.Value()
	case "isSidechain":
		f.sidechain = c.Value()
	case "isMeta":
		f.meta = c.Value()
	case "isCompactSummary":
		f.compactSummary = c.Value()
	case "promptSource":
		f.promptSource = c.Value()
	case "origin":
		f.origin = c.Value()
	case "message":
		p.message()
	case "attachment", "data":
		p.inner()
	case "content":
		f.content = c.Value()
	case "promptHookNotice":
		f.hookNotice = c.Value()
	case "compactMetadata":
		f.compaction = c.Value()
	case "toolUseID":
		f.toolUseID = c.Value()
	case "parentToolUseID":
		f.parentToolUseID = c.Value()
	case "toolUseResult":
		f.response = c.Value()
	case "permissionDecision":
		f.decision = c.Value()
	case "toolDenialKind":
		f.denialKind = c.Value()
	case "executedInput":
		f.executedInput = c.Value()
	case "toolCallEnded":
		f.callEnded = c.Value()
	case "toolDenialBeforeRun":
		f.beforeRun = c.Value()
	case "leafUuid":
		f.leaf = c.Value()
	case "summary", "aiTitle", "customTitle":
		f.title = c.Value()
	}
}

func (p *parser) inner() {
	c, in := &p.c, &p.f.inner
	for it := c.Object(); it.Next(); {
		switch string(it.Key) {
		case "type":
			in.typ = c.Value()
		case "hookEvent":
			in.event = c.Value()
		case "hookName":
			in.name = c.Value()
		case "toolUseID":
			in.toolUseID = c.Value()
		case "command":
			in.command = c.Value()
		case "agentId":
			in.agent = c.Value()
		case "prompt", "promptText":
			in.prompt = c.Value()
		case "stdout":
			in.stdout = c.Value()
		case "commandMode":
			in.mode = c.Value()
		case "origin":
			in.origin = c.Value()
		}
	}
}

func (p *parser) message() {
	c, m := &p.c, &p.f.message
	m.present = true
	for it := c.Object(); it.Next(); {
		switch string(it.Key) {
		case "id":
			m.id = c.Value()
		case "model":
			m.model = c.Value()
		case "usage":
			for counts := c.Object(); counts.Next(); {
				switch string(counts.Key) {
				case "input_tokens", "output_tokens", "cache_creation_input_tokens", "cache_read_input_tokens":
					m.metered = m.metered || Tokens(c.Value()) > 0
				}
			}
		case "stop_reason":
			m.stopReason = c.Value()
		case "content":
			start := c.Pos()
			p.blocks = p.blocks[:0]
			for items := c.Array(); items.Next(); {
				p.block()
			}
			m.content = c.Since(start)
		}
	}
}

// Tokens reads one count of a reply's usage. What is no plausible count is 0, so that sums cannot overflow.
func Tokens(v rawjson.Value) int64 {
	if n, ok := v.Number(); ok && n > 0 && n < 1<<32 {
		return int64(n)
	}
	return 0
}

// ReadBlock reads one block of a message's content.
func ReadBlock(c *rawjson.Cursor) (b RawBlock) {
	for it := c.Object(); it.Next(); {
		switch string(it.Key) {
		case "type":
			b.Type = c.Value()
		case "text":
			b.Text = c.Value()
		case "thinking":
			b.Thinking = c.Value()
		case "id":
			b.ID = c.Value()
		case "name":
			b.Name = c.Value()
		case "input":
			b.Input = c.Value()
		case "tool_use_id":
			b.UseID = c.Value()
		case "content":
			b.Content = c.Value()
		case "is_error":
			b.IsError = c.Value()
		}
	}
	return b
}

func (p *parser) block() {
	switch b := ReadBlock(&p.c); string(b.Type.Bytes()) {
	case "tool_use", "tool_result":
		p.blocks = append(p.blocks, b)
	case "text":
		p.blocks, p.f.message.words = append(p.blocks, b), true
	case "thinking":
		p.f.message.words = true
	case "":
		p.odd = "message.content"
	}
}
