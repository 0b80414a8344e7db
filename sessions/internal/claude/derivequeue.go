package claude

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// queueOperation follows the queue of prompts that were typed while the model was at work. Some clients leave no other
// record of a prompt that joined the running turn, so its UserPromptSubmit is inferred from its leaving the queue.
func (t *deriver) queueOperation(i int, r *record.Record) {
	op := r.Read(t.ix.file)
	text := strings.Join(record.Texts(op.Get("content")), "\n")
	switch name := op.Get("operation").Str(); {
	case name == "enqueue":
		t.queue = append(t.queue, text)
	case name == "popAll":
		t.queue = nil
	case len(t.queue) > 0 && (name == "dequeue" || name == "remove"):
		at := max(slices.Index(t.queue, text), 0)
		prompt, reason := t.queue[at], op.Get("reason").Str()
		t.queue = slices.Delete(t.queue, at, at+1)
		joined := reason == "absorbed_mid_turn" || reason == "" && !t.hasAttachments
		if name == "remove" && joined && prompt != "" && t.agent == "" && t.leftNoRecord(i) {
			e := t.emit(core.UserPromptSubmit, r, &detail{
				label: record.PromptLabel(prompt), text: func() string { return prompt },
			})
			e.Inferred = true
			e.Injected = strings.HasPrefix(prompt, record.TaskNotification) || record.IsInjected(prompt)
		}
	}
}

// leftNoRecord reports whether the model replied after record i, and no prompt was written between the reply before
// and that one.
func (t *deriver) leftNoRecord(i int) bool {
	for _, r := range slices.Backward(t.records[:i]) {
		if r.Role == record.Queued {
			return false
		}
		if r.Role == record.Reply {
			break
		}
	}
	for i = t.nextSpoken(i); i < len(t.records); i = t.nextSpoken(i) {
		if role := t.records[i].Role; role != record.Results {
			return role == record.Reply
		}
	}
	return false
}
