package codex

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/internal/hookreply"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

func (e *event) MayHaveMessages() bool {
	c := e.call
	return len(e.contexts) > 0 || e.blocked != none || c != nil && (c.outcome == denied || c.rewritten || c.withheld)
}

// AppendRecorded makes a run of each effect that a hook left. The client never says which hook it was.
func (e *event) AppendRecorded(runs []core.HookRun) []core.HookRun {
	if !e.MayHaveMessages() {
		return runs
	}
	t, c := e.thread, e.call
	block := func(reason string) { runs = append(runs, core.HookRun{Outcome: core.RunBlocked, Message: reason}) }
	switch {
	case e.Name == core.UserPromptSubmit && e.blocked != none:
		block("")
	case e.blocked != none:
		for _, match := range hookPromptTag().FindAllStringSubmatch(joined(t.record(e.blocked).content), -1) {
			block(html.UnescapeString(match[1]))
		}
	case e.Name == core.PreToolUse && c.outcome == denied:
		output := texts(t.record(outputOf(c)).output)
		for _, text := range slices.Backward(output) {
			if _, reason, found := strings.Cut(text, deniedLead); found {
				block(reason)
				break
			}
		}
	case e.Name == core.PreToolUse && c.rewritten:
		runs = append(runs, core.HookRun{Outcome: core.RunRewrote, UpdatedInput: string(t.input(c, core.PostToolUse))})
	case e.Name == core.PostToolUse && c.withheld:
		block(errorOf(t.record(outputOf(c)).output))
	}
	for _, i := range e.contexts {
		for _, text := range texts(t.record(i).content) {
			runs = append(runs, core.HookRun{Outcome: core.RunContext, Message: text, Context: text})
		}
	}
	return runs
}

var hookPromptTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)<hook_prompt [^>]*>(.*?)</hook_prompt>`)
})

func (e *event) Delivered() (all []core.Delivery) {
	for _, run := range e.AppendRecorded(nil) {
		d := core.Delivery{Kind: core.DeliveredContext, Text: py.Strip(run.Message)}
		if run.Blocks() {
			d.Kind = core.DeliveredReason
		}
		d.Chars = py.Len(d.Text)
		if note, cut := hookreply.ReadNote(d.Text); cut {
			d.Preview, d.Chars, d.Clipped, d.Estimated = note.Preview, note.Size, note.Size-note.Kept, true
		}
		if d.Text != "" {
			all = append(all, d)
		}
	}
	return all
}
