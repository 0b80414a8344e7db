package claude

import (
	"cmp"
	"slices"
	"strings"
	"unique"

	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// A hookRecord is a record that tells what hooks did at an event. It is in the file of the event's thread.
type hookRecord struct {
	span    record.Span
	role    record.Role
	started bool                  // it says no more than that a hook was started
	command unique.Handle[string] // as in [record.Record.Started]
}

func hookRecordOf(r *record.Record) hookRecord {
	return hookRecord{r.Span, r.Role, r.Type == record.Progress, r.Started}
}

// An attachment gives a record to an event, which has no number yet.
type attachment struct {
	event  *event
	record *record.Record
}

func (t *deriver) attach(e *event, r *record.Record) {
	if e != nil {
		t.l.attached = append(t.l.attached, attachment{e, r})
	}
}

func isStopRecord(r *record.Record) bool {
	name, _ := hookEvent(r)
	return r.Role == record.StopSummary || r.Role == record.HookRun && (name == core.Stop || name == core.SubagentStop)
}

// hookRecord finds the event of a record about hooks that are not a tool's. Where the record proves an event that
// nothing else shows, it adds that event.
func (t *deriver) hookRecord(r *record.Record) {
	switch r.Role {
	case record.StopSummary, record.StopFeedback:
		if t.stop == nil {
			t.emitStop(r, nil)
		}
		t.attach(t.stop, r)
		t.blockedStop = t.blockedStop || r.Role == record.StopFeedback
	case record.LocalOutput: // that of /compact names the hooks that ran
		if last := t.lastEvent(); last != nil && last.Name == core.PostCompact {
			t.attach(t.latest[core.PreCompact], r)
			t.attach(last, r)
		}
	default:
		t.hookRun(r)
	}
}

func (t *deriver) hookRun(r *record.Record) {
	switch name, word := hookEvent(r); name {
	case core.Stop, core.SubagentStop:
		if name == core.Stop || t.agent != "" {
			t.attachOrHold(t.stop, r)
			t.blockedStop = t.blockedStop || t.stop != nil && r.Flags.Has(record.AddsContext)
		}
	case core.UserPromptSubmit, core.SubagentStart, core.PostCompact:
		t.attach(t.latest[name], r)
	case core.PreCompact:
		if t.start != nil && t.start.detail.word == "compact" {
			t.attach(t.latest[name], r)
		} else {
			t.attachOrHold(nil, r)
		}
	case core.SessionStart:
		t.attachOrHold(t.sessionStartOf(r, word), r)
	case core.SessionEnd:
		if last := t.lastEvent(); last == nil || last.Name != core.SessionEnd {
			t.emit(core.SessionEnd, r, &detail{word: word})
			t.start = nil
		}
		t.attach(t.lastEvent(), r)
	}
}

// sessionStartOf is the SessionStart that a hook's record is about, or nil if that is still to come. The source that
// it names wins over a guessed one, and is the only trace of a resume.
func (t *deriver) sessionStartOf(r *record.Record, source string) *event {
	guessed := len(t.events) == 1 && t.start != nil &&
		(len(t.l.attached) == 0 || t.l.attached[len(t.l.attached)-1].event != t.start)
	switch {
	case t.start != nil && (source == "" || source == t.start.detail.word):
		return t.start
	case source == "compact" && !guessed:
		return nil
	case source == "" || t.agent != "":
		return t.latest[core.SessionStart]
	case guessed:
		t.start.detail.word = source
		return t.start
	}
	return t.startSession(r, source)
}

// lastOf is the latest event that a hook's name, such as "PostToolUse:Edit", fits, or nil. A late reply says no more of
// its event than that.
func (t *deriver) lastOf(hook string) *event {
	const farthest = 2000
	name, tool, _ := strings.Cut(hook, ":")
	for _, e := range slices.Backward(t.events[max(len(t.events)-farthest, 0):]) {
		if e.Name == name && (e.Tool == tool || e.Tool == "" || tool == "") {
			return e
		}
	}
	return nil
}

// rewoken notices the prompt with which an asyncRewake hook wakes the agent. It counts as a Stop hook's feedback,
// whatever the hook's event. prompt is the event of that record.
func (t *deriver) rewoken(prompt *event, r *record.Record) {
	if !prompt.Injected || r.Text != "Stop hook feedback" {
		return
	}
	if hook, _ := rewake(prompt.detail.text()); hook != "" {
		t.attach(cmp.Or(t.lastOf(hook), prompt), r)
		t.blockedStop = t.blockedStop || r.Role != record.Queued
	}
}

// maxEarly is how many hook records can wait for their event.
const maxEarly = 64

func (t *deriver) attachOrHold(e *event, r *record.Record) {
	t.attach(e, r)
	if e == nil && len(t.early) < maxEarly {
		t.early = append(t.early, r)
	}
}

// attachEarly gives a new event the records that were written ahead of it. A prompt ends their wait.
func (t *deriver) attachEarly(e *event) {
	t.early = slices.DeleteFunc(t.early, func(r *record.Record) bool {
		name, _ := hookEvent(r)
		own := name == e.Name || name == core.Stop && e.Name == core.SubagentStop
		if own {
			t.attach(e, r)
		}
		return own || e.Name == core.UserPromptSubmit
	})
}
