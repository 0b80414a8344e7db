package claude

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unique"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

func (e *event) AppendRecorded(dst []core.HookRun) []core.HookRun {
	if !e.denied() && len(e.hookRecords()) == 0 {
		return dst
	}
	dst = slices.Grow(dst, min(len(e.hookRecords()), maxRuns))
	return append(dst, e.readRuns(dst[len(dst):]).runs...)
}

// readRuns reads the records of what hooks did at the event. It lists the runs in room, which is empty.
func (e *event) readRuns(room []core.HookRun) *runList {
	l := &runList{event: e.Name, runs: room}
	var feedback, commands []string
	var summaries []rawjson.Value
	if e.denied() {
		feedback = append(feedback, denialReason(e.call.resultText()))
	}
	for _, r := range e.hookRecords() {
		if r.command != (unique.Handle[string]{}) {
			l.add(core.HookRun{Command: r.command.Value(), Outcome: core.RunStarted})
			continue
		}
		switch rec := r.span.Read(e.thread.ix.file); r.role {
		case record.HookRun, record.AsyncRun:
			l.wentOn = func() bool { return e.thread.ix.repliesAfter(r.span) }
			l.addRecord(rec)
		case record.StopSummary:
			summaries = append(summaries, rec)
			for info := range rec.Get("hookInfos").Elements() {
				commands = append(commands, info.Get("command").Str())
			}
		case record.Results: // of a call that a task's hook refused
			for block := range rec.Get("message", "content").Elements() {
				feedback = append(feedback, afterLead(strings.Join(record.Texts(block.Get("content")), "\n")))
			}
		case record.LocalOutput:
			l.addPrinted(cmp.Or(record.Submitted(record.Prompt, rec), rec.Get("content").Str()))
		case record.BlockedPrompt: // only the person reads this reason
			notice, _, _ := strings.Cut(rec.Get("content").Str(), "\nOriginal prompt: ")
			l.addBlock(afterLead(notice), nil)
		case record.PromptStopped:
			reason := afterLead(record.Submitted(record.Prompt, rec))
			l.addReason(core.HookRun{Outcome: core.RunStopped, Message: reason})
		case record.Injected, record.Queued:
			_, reason := rewake(record.Submitted(r.role, rec))
			l.add(core.HookRun{Outcome: core.RunBlocked, Message: reason, Async: true})
			l.deliver(core.DeliveredReason, "", reason)
		default:
			feedback = append(feedback, afterLead(record.Submitted(record.Prompt, rec)))
		}
	}
	for _, text := range feedback {
		command, reason := l.addBlock(text, commands)
		l.deliver(core.DeliveredReason, command, reason)
	}
	for _, summary := range summaries {
		l.addSummary(summary)
	}
	return l
}

func (e *event) MayHaveMessages() bool {
	return e.denied() || slices.ContainsFunc(e.hookRecords(), func(r hookRecord) bool { return !r.started })
}

func (e *event) KeepsRuns() bool {
	switch {
	case e.thread.fileless, e.thread.session.keepsNoRuns, e.Name == core.SessionEnd:
		return false
	case e.call == nil || e.call.post != nil:
		return true
	}
	return !slices.Contains([]record.Outcome{record.Rejected, record.Interrupted, record.Unanswered}, e.call.outcome)
}

// repliesAfter reports whether the model replied after a record, before the person interrupted or typed anything.
func (ix *index) repliesAfter(at record.Span) bool {
	for _, line := range ix.lines[ix.linesBefore(at.Off):] {
		switch line.role {
		case record.Reply:
			return true
		case record.Interrupt, record.Prompt:
			return false
		}
	}
	return false
}

// denied reports whether a hook of this event denied the call. If the client went on to ask for permission, the denial
// came from there.
func (e *event) denied() bool {
	if e.call == nil || e.call.outcome != record.Denied {
		return false
	}
	if e.call.byRequest {
		return e.Name == core.PermissionRequest
	}
	return e.Name == core.PreToolUse
}

// denialReason is the result of a denied call without the client's lead-in, and without its line about a plugin.
func denialReason(text string) string {
	if reason, framed := record.DenialReason(py.LStrip(text)); framed {
		text = reason
	}
	if at := strings.LastIndex(text, "\nThis hook comes from the "); at >= 0 && strings.HasSuffix(text, " plugin.") {
		return text[:at]
	}
	return text
}

// rewake reads the prompt with which an asyncRewake hook woke the agent. hook is like "PostToolUse:Bash", or "" for
// any other prompt.
func rewake(prompt string) (hook, reason string) {
	_, rest, _ := strings.Cut(prompt, "\nStop hook blocking error from command \"")
	hook, reason, _ = strings.Cut(rest, "\": ")
	return hook, py.Strip(strings.TrimSuffix(py.Strip(reason), "</system-reminder>"))
}

// hookRecords lists the records that tell what hooks did at the event.
func (e *event) hookRecords() []hookRecord {
	if x := e.extra(); x != nil {
		return x.runs
	}
	s := e.thread.session
	return s.runs[s.runEnds[e.Number-1]:s.runEnds[e.Number]]
}

// afterLead drops a lead-in such as "Stop hook feedback:".
func afterLead(text string) string {
	_, rest, _ := strings.Cut(text, ":")
	return py.Strip(rest)
}

// A runList gathers the runs of one event. A client can write up to three records about one run.
type runList struct {
	event     string
	runs      []core.HookRun
	delivered []core.Delivery
	matched   []int // the runs whose context has been met in an attachment of its own
	// blockedByJSON has the commands that did so after a call. The context of such a reply follows with no command.
	blockedByJSON []string
	// wentOn reports whether the turn went on after the record that is being added.
	wentOn func() bool
}

// maxRuns is how many runs of one event are listed.
const maxRuns = 1000

// find is the first run that passes the test, or nil.
func (l *runList) find(test func(core.HookRun) bool) *core.HookRun {
	if i := slices.IndexFunc(l.runs, test); i >= 0 {
		return &l.runs[i]
	}
	return nil
}

// add adds a run, in the place of the record of its start if there is one.
func (l *runList) add(run core.HookRun) {
	var started *core.HookRun
	if run.Outcome != core.RunStarted {
		started = l.find(func(r core.HookRun) bool { return r.Outcome == core.RunStarted && r.Command == run.Command })
	}
	if started != nil {
		*started = run
	} else if len(l.runs) < maxRuns {
		l.runs = append(l.runs, run)
	}
}

func milliseconds(v rawjson.Value) time.Duration {
	ms, _ := v.Number()
	return time.Duration(ms * float64(time.Millisecond))
}

// splitCommand parts "[command]: reason". A command can hold "]: " itself, so the known ones are tried first.
func splitCommand(text string, known []string) (command, reason string) {
	text = py.Strip(text)
	if !strings.HasPrefix(strings.TrimPrefix(text, "- "), "[") {
		return "", text
	}
	inner := strings.TrimPrefix(text, "- ")[1:]
	for _, command := range known {
		if reason, ok := strings.CutPrefix(inner, command+"]: "); ok {
			return command, reason
		}
	}
	if command, reason, ok := strings.Cut(inner, "]: "); ok {
		return command, reason
	}
	return "", text
}

// addBlock adds a denial or a Stop hook's feedback, unless an attachment has told of it already. It returns the parts
// of the text.
func (l *runList) addBlock(text string, known []string) (command, reason string) {
	if text == "" {
		return "", ""
	}
	for _, r := range l.runs {
		known = append(known, r.Command)
	}
	command, reason = splitCommand(text, known)
	same := l.find(func(r core.HookRun) bool {
		return r.Blocks() && !r.Async && r.Message != "" && strings.Contains(text, py.Strip(r.Message))
	})
	if same != nil {
		same.Command, same.Outcome = cmp.Or(same.Command, command), core.RunBlocked
		return same.Command, reason
	}
	// A denial by JSON leaves its context as a record with no command.
	if beside := l.find(unnamedContext); beside != nil && command == "" && l.event == core.PreToolUse {
		beside.Outcome, beside.Message = core.RunBlocked, reason
	} else {
		l.add(core.HookRun{Command: command, Outcome: core.RunBlocked, Message: reason})
	}
	return command, reason
}

func unnamedContext(r core.HookRun) bool {
	return r.Outcome == core.RunContext && r.Command == "" && !r.Async
}

// addSummary adds the Stop hooks that left no other record, and the durations.
func (l *runList) addSummary(summary rawjson.Value) {
	var errs []string
	for text := range summary.Get("hookErrors").Elements() {
		_, reason := splitCommand(text.Str(), nil)
		if l.find(func(r core.HookRun) bool { return strings.Contains(r.Message, reason) }) == nil &&
			len(errs) < maxRuns {
			errs = append(errs, text.Str())
		}
	}
	stopped := summary.Get("preventedContinuation").True()
	// Where a failure names no hook, any of them may have been the one.
	unclaimed := len(errs) > 0 || stopped ||
		l.find(func(r core.HookRun) bool { return r.Command == "" && r.Outcome == core.RunBlocked }) != nil
	for info := range summary.Get("hookInfos").Elements() {
		command := info.Get("command").Str()
		if command == "callback" {
			continue
		}
		own := func(r core.HookRun) bool { return r.Command == command }
		if l.find(own) == nil {
			l.add(core.HookRun{Command: command, Outcome: core.RunStarted})
		}
		if run := l.find(own); run != nil {
			run.Duration = cmp.Or(run.Duration, milliseconds(info.Get("durationMs")))
			run.Prompt = info.Get("promptText").Truthy()
			if run.Outcome == core.RunStarted && !unclaimed {
				run.Outcome = core.RunSuccess
			}
		}
	}
	for _, text := range errs {
		command, reason := splitCommand(text, nil)
		l.add(core.HookRun{Command: command, Outcome: core.RunError, Message: reason})
	}
	for text := range summary.Get("hookAdditionalContext").Elements() {
		if !slices.ContainsFunc(l.delivered, func(d core.Delivery) bool { return d.Text == py.Strip(text.Str()) }) {
			l.addContext(text.Str())
		}
	}
	if stopped && l.find(func(r core.HookRun) bool { return r.Outcome == core.RunStopped }) == nil {
		l.add(core.HookRun{Outcome: core.RunStopped, Message: summary.Get("stopReason").Str()})
	}
}
