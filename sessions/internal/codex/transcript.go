package codex

import (
	"slices"
	"sort"
	"strconv"
	"sync"
	"time"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// A view shows a thread as prompts, replies, calls and results, which is what conditions and the window read.
//
// A call stands on the first line that shows it for certain, so that a cut file reads as the live one did. That is the
// call's own line, or the line of a script that makes no other call, or else the call's item. A patch counts as one
// call for each of its files.
type view struct {
	index       func() *callIndex
	submissions func() []core.Submission
}

type callIndex struct {
	uses    []core.Use
	parts   []part // for each use
	answers []core.Answer
}

// A part is a call, or one file of a patch.
type part struct {
	*call
	file int
}

func (v *view) fill(t *thread) {
	v.index, v.submissions = sync.OnceValue(t.indexCalls), sync.OnceValue(t.listSubmissions)
}

// shownAt is the index of the line on which a call stands, or none.
func shownAt(c *call) int {
	switch s := c.run; {
	case c.inner != nil: // the patch stands for the command that held it
		return none
	case s == nil || len(s.sites) == 1 && !s.Branches && c.known:
		return c.asked
	case c.item == none && c.outcome == ended:
		return c.asked
	}
	return c.item
}

func (t *thread) indexCalls() *callIndex {
	ix := &callIndex{}
	calls := slices.DeleteFunc(slices.Clone(t.calls), func(c *call) bool { return shownAt(c) == none })
	slices.SortStableFunc(calls, func(a, b *call) int { return shownAt(a) - shownAt(b) })
	for _, c := range calls {
		use := core.Use{Line: shownAt(c), ID: useID(c), Name: c.Name, Kind: core.Kind(c.Kind.String())}
		if len(c.Files) == 0 {
			ix.uses, ix.parts = append(ix.uses, use), append(ix.parts, part{c, none})
		}
		for i, f := range c.Files {
			use.Path, use.Kind = toolcall.Resolve(c.dir, f.Path), core.Kind(f.Kind.String())
			ix.uses, ix.parts = append(ix.uses, use), append(ix.parts, part{c, i})
		}
		if output := outputOf(c); output > use.Line {
			ix.answers = append(ix.answers, core.Answer{Line: output, ID: use.ID, Errored: errored(c)})
		}
	}
	slices.SortStableFunc(ix.answers, func(a, b core.Answer) int { return a.Line - b.Line })
	return ix
}

// useID ties a call to its result. A call whose id is lost goes by the id of its script.
func useID(c *call) string {
	if c.shell != nil {
		return useID(c.shell)
	}
	if c.ID == "" && c.run != nil {
		return c.run.id + "/" + strconv.Itoa(c.site)
	}
	return c.ID
}

func errored(c *call) bool {
	if c.outcome == unfinished {
		return c.run == nil && !c.polled || c.run != nil && c.run.aborted
	}
	return c.outcome != succeeded && c.outcome != ended
}

// The exported methods of thread make it a [core.TranscriptFile].

func (t *thread) Path() string           { return t.path }
func (t *thread) Len() int               { return len(t.lines) }
func (t *thread) Raw(i int) []byte       { return t.lines[i].read(t.file) }
func (t *thread) Prompts() []int         { return t.prompts }
func (t *thread) Uses() []core.Use       { return t.view.index().uses }
func (t *thread) Answers() []core.Answer { return t.view.index().answers }
func (t *thread) Waiting(int) string     { return "" }

func (t *thread) Offset(n int) int64 {
	if n == len(t.lines) {
		return t.size
	}
	return t.lines[n].offset
}

func (t *thread) Type(i int) string {
	switch t.lines[i].role {
	case prompt, hookPrompt, toolOutput:
		return "user"
	case reply, reasoning, toolCall:
		return "assistant"
	case hookContext:
		return "attachment"
	case commandItem, patchItem, mcpItem:
		if from, to := t.usesOn(i); from < to {
			return "assistant"
		}
	}
	return "other"
}

func (t *thread) ToolsOnly(i int) bool {
	return slices.Contains([]role{toolCall, toolOutput, commandItem, patchItem, mcpItem}, t.lines[i].role)
}

// usesOn is the range of the uses that stand on line i.
func (t *thread) usesOn(i int) (from, to int) {
	uses := t.Uses()
	from = sort.Search(len(uses), func(n int) bool { return uses[n].Line >= i })
	return from, sort.Search(len(uses), func(n int) bool { return uses[n].Line > i })
}

func (t *thread) Call(use int) *core.Call {
	return t.callsOf(use, use+1)[0]
}

// callsOf decodes a range of the uses, and each patch among them once.
func (t *thread) callsOf(from, to int) (calls []*core.Call) {
	var last *call
	var whole *core.Call
	var files []*core.Call
	for _, p := range t.view.index().parts[from:to] {
		if p.call != last {
			last, whole = p.call, core.DecodeCall(&p.Summary, t.input(p.call, core.PreToolUse))
			whole.ID = useID(p.call)
			files = whole.Files(p.dir)
		}
		if p.file != none && p.file < len(files) {
			calls = append(calls, files[p.file])
		} else {
			calls = append(calls, whole)
		}
	}
	return calls
}

func (t *thread) Result(use, n int) (answered, failed bool) {
	c := t.view.index().parts[use].call
	output := outputOf(c)
	answered = output != none && output < n
	if c.item != none && (c.run == nil || !c.run.aborted) { // a script may have yielded before the call ended
		answered = c.item < n
	}
	return answered, answered && errored(c)
}

func (t *thread) Line(i int) core.Line {
	l := core.Line{Type: t.Type(i)}
	switch role := t.lines[i].role; role {
	case prompt, reply, hookPrompt:
		l.Text, l.Meta = joined(t.record(i).content), role == hookPrompt
		l.Blocks = []core.Block{{Type: "text", Text: l.Text}}
	case reasoning:
		for _, text := range texts(t.record(i).payload.Get("summary")) {
			l.Blocks = append(l.Blocks, core.Block{Type: "thinking", Text: text})
		}
	case toolOutput:
		text, answers := joined(t.record(i).output), t.Answers()
		first, _ := slices.BinarySearchFunc(answers, i, func(a core.Answer, i int) int { return a.Line - i })
		for ; first < len(answers) && answers[first].Line == i; first++ {
			a := answers[first]
			l.Blocks = append(l.Blocks, core.Block{
				Type: "tool_result", Text: text, ToolUseID: a.ID, IsError: a.Errored,
			})
		}
	case toolCall, commandItem, patchItem, mcpItem:
		calls := t.callsOf(t.usesOn(i))
		if len(calls) == 0 && role == toolCall { // a script whose calls stand further down
			r := t.record(i)
			input := append(rawjson.AppendQuote([]byte(`{"input":`), r.input.Str()), '}')
			calls = []*core.Call{core.ParseCall(r.name.Str(), input)}
		}
		for _, c := range calls {
			l.Blocks = append(l.Blocks, core.Block{Type: "tool_use", Call: c, ToolUseID: c.ID})
		}
	}
	return l
}

func (t *thread) Subagents() (files []core.TranscriptFile) {
	if t != t.session.main {
		return nil
	}
	for _, agent := range t.session.agents {
		files = append(files, agent)
	}
	return files
}

func (t *thread) LenAt(moment int) (int, bool) {
	reached := sort.Search(len(t.events), func(i int) bool { return t.events[i].Number > moment })
	if reached == 0 {
		return 0, false
	}
	return t.events[reached-1].cut, true
}

// linesBy is how many records had been written by then.
func (t *thread) linesBy(then time.Time) int {
	return sort.Search(len(t.lines), func(i int) bool { return t.lines[i].millis > then.UnixMilli() })
}
