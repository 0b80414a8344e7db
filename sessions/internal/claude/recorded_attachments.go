package claude

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/hookreply"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// addRecord adds what an attachment, a progress record or an early client's line says of one run.
func (l *runList) addRecord(rec rawjson.Value) {
	switch a, data := rec.Get("attachment"), rec.Get("data"); {
	case a != nil:
		l.addAttachment(a)
	case data != nil:
		l.add(core.HookRun{
			Command: data.Get("command").Str(), Outcome: core.RunStarted, Prompt: data.Get("promptText").Truthy(),
		})
	default:
		l.addPrinted(rec.Get("content").Str())
	}
}

func (l *runList) addAttachment(a rawjson.Value) {
	run := core.HookRun{
		Command: a.Get("command").Str(), Stdout: a.Get("stdout").Str(), Stderr: a.Get("stderr").Str(),
		Duration: milliseconds(a.Get("durationMs")),
	}
	if code, ok := a.Get("exitCode").Number(); ok {
		run.ExitCode = new(int(code))
	}
	content := a.Get("content")
	switch a.Get("type").Str() {
	case "hook_success":
		l.addSuccess(run, content.Str())
		for text := range content.Elements() { // only a log lists the context here
			l.addContext(text.Str())
		}
	case "hook_system_message":
		if l.find(func(r core.HookRun) bool { return r.ForPerson == content.Str() }) == nil {
			l.add(run.Replied(hookreply.Reply{ForPerson: content.Str()}))
		}
	case "hook_additional_context":
		l.addContexts(content, a.Get("isOwnText").True())
	case "hook_permission_decision":
		if a.Get("decision").Str() == hookreply.Allow { // a denial is in the call's result
			l.add(core.HookRun{Outcome: core.RunAllowed})
		}
	case "hook_blocking_error":
		run.Outcome, run.Command = core.RunBlocked, a.Get("blockingError", "command").Str()
		run.Message = cmp.Or(a.Get("blockingError", "blockingError").Str(), a.Get("blockingError").Str())
		named, reason := splitCommand(run.Message, []string{run.Command})
		run.Message = reason
		// Only a log has this record for a denial or for a stop's exit 2, whose reasons the model reads in the next one.
		if code := run.ExitCode; code != nil && (l.event == core.PreToolUse || core.IsStop(l.event) && *code == 2) {
			l.add(run)
		} else {
			l.addReason(run)
		}
		if named == "" && core.IsToolEvent(l.event) {
			l.blockedByJSON = append(l.blockedByJSON, run.Command)
		}
	case "hook_stopped_continuation":
		run.Outcome, run.Message = core.RunStopped, a.Get("message").Str()
		if l.event == core.PostToolBatch { // where exit 2 ends the turn
			run.Command, run.Message = splitCommand(run.Message, nil)
		}
		l.addReason(run)
	case "async_hook_response":
		l.addAsync(run, a.Get("response"))
	case "hook_cancelled":
		l.add(l.cancelled(run, a))
	case "hook_non_blocking_error", "hook_error_during_execution":
		run.Outcome, run.Message = core.RunError, cmp.Or(run.Stderr, content.Str())
		l.addError(run)
	}
}

// addSuccess adds a run that printed something. What it decided is only in its stdout.
func (l *runList) addSuccess(run core.HookRun, content string) {
	reply, err := hookreply.Parse(l.event, run.Stdout)
	run = run.Replied(reply)
	if run.Outcome == core.RunSuccess {
		run.Message = content
	}
	if err != nil && content != "" && hookreply.PlainIsContext(l.event) {
		run.Outcome, run.Context = core.RunContext, content
		l.deliver(core.DeliveredContext, run.Command, content)
	}
	ignored := err != nil && !hookreply.PlainIsContext(l.event) || reply.Misplaced
	run.Unseen = run.Outcome == core.RunSuccess && ignored && strings.TrimSpace(run.Stdout) != ""
	l.add(run)
}

// addReason adds a run whose reason the model gets, unless the run's own output has told of it already.
func (l *runList) addReason(run core.HookRun) {
	l.deliver(core.DeliveredReason, run.Command, run.Message)
	if l.find(func(r core.HookRun) bool {
		return r.Outcome == run.Outcome && r.Stdout != "" && (r.Command == run.Command || run.Command == "")
	}) == nil {
		l.add(run)
	}
}

// addContexts adds the texts of one attachment. ownText means that the client wrote them, about a formatter.
func (l *runList) addContexts(content rawjson.Value, ownText bool) {
	texts := []string{content.Str()}
	for text := range content.Elements() {
		texts = append(texts, text.Str())
	}
	for _, text := range texts {
		switch {
		case text == "":
		case ownText:
			l.deliver(core.DeliveredNote, "", text)
			l.add(core.HookRun{Outcome: core.RunChanged, Message: text})
		default:
			l.addContext(text)
		}
	}
}

// addContext gives a text to the run that printed it, or else adds a run. Each run has one text, so the same text
// twice is two runs.
func (l *runList) addContext(text string) {
	kept := py.Strip(hookreply.Kept(text))
	for i := range l.runs {
		run := &l.runs[i]
		if run.Context == "" || run.Async || slices.Contains(l.matched, i) ||
			!strings.HasPrefix(py.Strip(printedContext(l.event, run.Stdout)), kept) ||
			kept == py.Strip(text) && kept != py.Strip(printedContext(l.event, run.Stdout)) {
			continue
		}
		if run.Message == run.Context {
			run.Message = text
		}
		run.Context, l.matched = text, append(l.matched, i)
		l.deliver(core.DeliveredContext, run.Command, text)
		return
	}
	if len(l.blockedByJSON) == 1 {
		blocker := l.find(func(r core.HookRun) bool { return r.Blocks() && r.Command == l.blockedByJSON[0] })
		if blocker != nil && blocker.Context == "" {
			blocker.Context = text
			l.deliver(core.DeliveredContext, blocker.Command, text)
			return
		}
	}
	l.deliver(core.DeliveredContext, "", text)
	l.add(core.HookRun{Outcome: core.RunContext, Message: text, Context: text})
}

// addAsync adds a run in the background. The model gets its message for the person too.
func (l *runList) addAsync(run core.HookRun, response rawjson.Value) {
	run.Async = true
	run = run.Replied(hookreply.Reply{
		Context:   response.Get("hookSpecificOutput", "additionalContext").Str(),
		ForPerson: response.Get("systemMessage").Str(),
	})
	l.deliver(core.DeliveredContext, run.Command, run.ForPerson)
	l.deliver(core.DeliveredContext, run.Command, run.Context)
	if run.ExitCode != nil && *run.ExitCode != 0 {
		run.Outcome, run.Message, run.ForPerson = core.RunError, cmp.Or(run.ForPerson, run.Stderr), ""
	}
	l.add(run)
}

// cancelled is a run that the client ended. After a call, the record does not say whether that was a timeout or
// an interruption, but only a timeout lets the turn go on.
func (l *runList) cancelled(run core.HookRun, a rawjson.Value) core.HookRun {
	run.Outcome, run.TimedOut = core.RunError, a.Get("timedOut").True() || l.event == core.PostToolUse && l.wentOn()
	switch limit := milliseconds(a.Get("timeoutMs")); {
	case !run.TimedOut:
		run.Message = "the client ended it, at its timeout or at an interruption"
	case limit > 0:
		run.Message, run.Duration = "it was ended at its timeout of "+limit.String(), cmp.Or(run.Duration, limit)
	default:
		run.Message = "it was ended at its timeout"
	}
	return run
}

// addError adds a failure. One that rejects a rewritten result belongs to the run that printed that result.
func (l *runList) addError(run core.HookRun) {
	rewriter := l.find(rewroteOutput)
	if rewriter == nil || !strings.Contains(run.Message, "using original output") {
		l.add(run)
		return
	}
	rewriter.Outcome, rewriter.Message, rewriter.UpdatedOutput = core.RunError, run.Message, ""
}
