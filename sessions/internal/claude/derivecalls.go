package claude

import (
	"strings"

	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// A pair gathers the records about one call id, which come in any order.
type pair struct {
	call    *toolCall
	asking  *event // its PermissionRequest
	result  *record.Record
	place   int32 // of its block in result
	passed  bool  // the result came before the call
	sawPre  bool  // hook records show that these events fired
	sawAsk  bool
	sawFail bool
}

// block is the call's result, or the zero block.
func (p *pair) block() record.Block {
	if p.result == nil {
		return record.Block{}
	}
	return p.result.Blocks[p.place]
}

// A refusedCall is one that fired no hook.
type refusedCall struct {
	*toolCall
	after *event
	line  int
}

// maxOrphans is how many results without a call get a notice each.
const maxOrphans = 20

func (t *deriver) pair(key record.Key) *pair {
	p := t.pairs[key]
	if p == nil {
		p = t.l.pairRoom.take()
		if key != 0 {
			t.pairs[key] = p
		}
	}
	return p
}

func hookEvent(r *record.Record) (name, detail string) {
	name, detail, _ = strings.Cut(r.Text, ":")
	return name, detail
}

func (t *deriver) surveyCalls(r *record.Record) {
	for i, b := range r.Blocks {
		if p := t.pair(b.Key); p.result == nil {
			p.result, p.place = r, int32(i)
		}
	}
	switch name, _ := hookEvent(r); name {
	case core.PreToolUse:
		t.pair(r.Key).sawPre = true
	case core.PermissionRequest:
		t.pair(r.Key).sawAsk = true
	case core.PostToolUseFailure:
		t.pair(r.Key).sawFail = true
	}
}

// outcome is how the call ended. Where the result's text cannot tell a failure from a denial, the hook records do.
func (p *pair) outcome(u *record.Use) record.Outcome {
	switch outcome := p.block().Outcome; {
	case p.sawFail && p.block().Errored:
		return record.Failed
	case outcome != record.Unexplained:
		return outcome
	case p.sawPre && (u.Kind == toolcall.Bash || u.Kind.IsEdit()):
		// These tools report their own failures in known words, so other words are the reason of the hook that ran.
		return record.Denied
	}
	return record.Failed
}

func (t *deriver) call(r *record.Record, b record.Block) {
	if t.l.byKey[b.Key] != nil {
		return
	}
	p := t.pair(b.Key)
	c := t.l.callRoom.take()
	*c = toolCall{
		Use: b.Use, thread: t.agentThread, outcome: p.outcome(b.Use), response: p.block().Response,
		spaced: r.Flags.Has(record.Spaced), changedInput: p.block().Rewritten, byRequest: p.block().ByRequest,
	}
	if p.result != nil {
		c.result, c.spaced = p.result.Span, c.spaced || p.result.Flags.Has(record.Spaced)
	}
	p.call, t.l.calls = c, append(t.l.calls, c)
	if b.Key != 0 {
		t.l.byKey[b.Key] = c
	}
	if c.outcome == record.Refused && !p.sawPre {
		t.l.refused = append(t.l.refused, refusedCall{c, t.lastEvent(), int(r.Line)})
		return
	}
	c.pre = t.through(t.emitCall(core.PreToolUse, r, c), r)
	if p.block().Asked || p.sawAsk {
		p.asking = t.through(t.emitCall(core.PermissionRequest, r, c), r)
	}
	if p.passed {
		t.follow(p.result.Env)
		t.finish(p)
		if c.post != nil {
			c.post.cut = c.pre.cut
		}
	}
}

func (t *deriver) emitCall(name string, r *record.Record, c *toolCall) *event {
	e := t.emit(name, r, nil)
	e.Tool, e.ToolUseID, e.call = c.Name, c.ID, c
	return e
}

func (t *deriver) results(r *record.Record) {
	for _, b := range r.Blocks {
		switch p := t.pairs[b.Key]; {
		case p == nil || p.result != r:
		case p.call == nil:
			p.passed = true
		default:
			t.finish(p)
		}
	}
}

// finish adds the event that follows a call that ran.
func (t *deriver) finish(p *pair) {
	switch c := p.call; {
	case c.post != nil:
	case c.outcome == record.Succeeded:
		c.post = t.emitCall(core.PostToolUse, p.result, c)
	case c.outcome == record.Failed:
		c.post = t.emitCall(core.PostToolUseFailure, p.result, c)
	}
}

// attachToCalls gives the records of tool hooks to their events, and reports the results that no call was found for.
func (t *deriver) attachToCalls() {
	for _, r := range t.records {
		if r.Role == record.Results {
			t.reportOrphans(r)
		}
		if r.Role != record.HookRun {
			continue
		}
		p := t.pairs[r.Key]
		if p == nil || p.call == nil {
			continue
		}
		switch name, _ := hookEvent(r); name {
		case core.PreToolUse:
			t.attach(p.call.pre, r)
			p.call.noteRewrite(r)
		case core.PermissionRequest:
			t.attach(p.asking, r)
		case core.PostToolUse, core.PostToolUseFailure:
			t.attach(p.call.post, r)
			p.call.mayBeReplaced = p.call.mayBeReplaced || r.Flags.Has(record.Rewrites)
		}
	}
}

func (t *deriver) reportOrphans(r *record.Record) {
	for _, b := range r.Blocks {
		if b.Key == 0 || t.fileless || t.l.byKey[b.Key] != nil {
			continue
		}
		t.l.orphans++
		if t.l.orphans <= maxOrphans {
			t.l.notice(t.ix.path, int(r.Line), "the call of this tool result is not in the file, so it gives no event")
		} else if t.l.orphans == maxOrphans+1 {
			t.l.notice(t.ix.path, 0, "more tool results lack their calls")
		}
	}
}
