package claude

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

func (e *event) Recorded() []core.HookRun {
	var runs runList
	var feedback []string
	var summaries []rawjson.Value
	if e.denied() {
		text := e.call.resultText()
		if reason, framed := record.DenialReason(py.LStrip(text)); framed {
			text = reason
		}
		feedback = append(feedback, text)
	}
	for _, r := range e.hookRecords() {
		switch rec := r.span.Read(e.thread.ix.file); r.role {
		case record.HookRun:
			runs.addRecord(e.Name, rec)
		case record.StopSummary:
			summaries = append(summaries, rec)
		case record.LocalOutput:
			runs.addPrinted(e.Name, cmp.Or(record.Submitted(record.Prompt, rec), rec.Get("content").Str()))
		case record.BlockedPrompt:
			notice, _, _ := strings.Cut(rec.Get("content").Str(), "\nOriginal prompt: ")
			feedback = append(feedback, afterLead(notice))
		default:
			feedback = append(feedback, afterLead(record.Submitted(record.Prompt, rec)))
		}
	}
	var commands []string
	for _, summary := range summaries {
		for info := range summary.Get("hookInfos").Elements() {
			commands = append(commands, info.Get("command").Str())
		}
	}
	for _, text := range feedback {
		if text != "" {
			runs.addBlock(text, commands)
		}
	}
	for _, summary := range summaries {
		runs.addSummary(summary)
	}
	return runs
}

func (e *event) MayHaveMessages() bool {
	return e.denied() || slices.ContainsFunc(e.hookRecords(), func(r hookRecord) bool { return !r.started })
}

func (e *event) denied() bool { return e.Name == core.PreToolUse && e.call.outcome == record.Denied }

// hookRecords lists the records that tell what hooks did at the event.
func (e *event) hookRecords() []hookRecord {
	s := e.thread.session
	return s.runs[s.runEnds[e.Number-1]:s.runEnds[e.Number]]
}

// afterLead drops a lead-in such as "Stop hook feedback:".
func afterLead(text string) string {
	_, rest, _ := strings.Cut(text, ":")
	return py.Strip(rest)
}

// A runList gathers the runs of one event. A client can write up to three records about one run.
type runList []core.HookRun

// maxRuns is how many runs of one event are listed.
const maxRuns = 1000

// find is the first run that passes the test, or nil.
func (l *runList) find(test func(core.HookRun) bool) *core.HookRun {
	if i := slices.IndexFunc(*l, test); i >= 0 {
		return &(*l)[i]
	}
	return nil
}

// add adds a run, in the place of the record of its start if there is one.
func (l *runList) add(run core.HookRun) {
	started := l.find(func(r core.HookRun) bool { return r.Outcome == core.RunStarted && r.Command == run.Command })
	if started != nil && run.Outcome != core.RunStarted {
		*started = run
	} else if len(*l) < maxRuns {
		*l = append(*l, run)
	}
}

func durationOf(v rawjson.Value) time.Duration {
	ms, _ := v.Get("durationMs").Number()
	return time.Duration(ms * float64(time.Millisecond))
}

func (l *runList) addRecord(event string, rec rawjson.Value) {
	a := rec.Get("attachment")
	if a == nil {
		if data := rec.Get("data"); data != nil {
			l.add(core.HookRun{
				Command: data.Get("command").Str(), Outcome: core.RunStarted, Prompt: data.Get("promptText").Truthy(),
			})
		} else {
			l.addPrinted(event, rec.Get("content").Str())
		}
		return
	}
	run := core.HookRun{
		Command: a.Get("command").Str(), Stdout: a.Get("stdout").Str(), Stderr: a.Get("stderr").Str(),
		Duration: durationOf(a),
	}
	if code, ok := a.Get("exitCode").Number(); ok {
		run.ExitCode = new(int(code))
	}
	switch a.Get("type").Str() {
	case "hook_success":
		run.Outcome, run.Message = core.RunSuccess, a.Get("content").Str()
		// there, plain output is context
		if run.Message != "" && (event == core.UserPromptSubmit || event == core.SessionStart) {
			run.Outcome = core.RunContext
		}
	case "hook_system_message":
		run.Outcome, run.Message = core.RunSuccess, a.Get("content").Str()
		if l.amend(run) {
			return
		}
	case "hook_additional_context":
		l.addContext(a.Get("content"))
		return
	case "hook_blocking_error":
		run.Outcome, run.Command = core.RunBlocked, a.Get("blockingError", "command").Str()
		run.Message = cmp.Or(a.Get("blockingError", "blockingError").Str(), a.Get("blockingError").Str())
		_, run.Message = splitCommand(run.Message, []string{run.Command})
	case "hook_stopped_continuation":
		run.Outcome, run.Message = core.RunStopped, a.Get("message").Str()
	case "hook_non_blocking_error", "hook_error_during_execution", "hook_cancelled":
		run.Outcome, run.Message = core.RunError, cmp.Or(run.Stderr, a.Get("content").Str())
	default:
		return
	}
	l.add(run)
}

func (l *runList) addContext(content rawjson.Value) {
	texts := []string{content.Str()}
	for text := range content.Elements() {
		texts = append(texts, text.Str())
	}
	for _, text := range texts {
		if run := (core.HookRun{Outcome: core.RunContext, Message: text}); text != "" && !l.amend(run) {
			l.add(run)
		}
	}
}

// amend gives a message to the run whose JSON output carried it, and reports whether there is one.
func (l *runList) amend(with core.HookRun) bool {
	run := l.find(func(r core.HookRun) bool {
		out, _ := rawjson.Parse([]byte(r.Stdout))
		return r.Outcome == core.RunSuccess &&
			(out.Get("hookSpecificOutput", "additionalContext").Str() == with.Message ||
				out.Get("systemMessage").Str() == with.Message)
	})
	if run == nil { // context that is added twice, with no other record of its hooks, is two runs
		run = l.find(func(r core.HookRun) bool {
			return r.Message == with.Message && r != core.HookRun{Outcome: core.RunContext, Message: with.Message}
		})
	}
	if run != nil && run.Outcome == core.RunSuccess {
		run.Outcome, run.Message = with.Outcome, with.Message
	}
	return run != nil
}

// addPrinted reads lines like "Stop [command] completed successfully: output", in which the output runs on.
func (l *runList) addPrinted(event, text string) {
	text = strings.TrimSuffix(strings.TrimPrefix(record.Unstyled(text), "<local-command-stdout>"),
		"</local-command-stdout>")
	var parts [][]string
	for line := range strings.SplitSeq(text, "\n") {
		name, _, _ := strings.Cut(record.HookTextName(line), ":")
		if slices.Contains(core.EventNames(), name) {
			parts = append(parts, []string{name, line})
		} else if len(parts) > 0 {
			parts[len(parts)-1] = append(parts[len(parts)-1], line)
		}
	}
	for _, part := range parts {
		_, rest, ok := strings.Cut(strings.Join(part[1:], "\n"), " [")
		if ok && (part[0] == event || part[0] == core.Stop && event == core.SubagentStop) {
			l.add(printedRun(rest))
		}
	}
}

func printedRun(text string) core.HookRun {
	if command, out, ok := strings.Cut(text, "] completed successfully"); ok {
		return core.HookRun{Command: command, Outcome: core.RunSuccess, Stdout: strings.TrimPrefix(out, ": ")}
	}
	if command, rest, ok := strings.Cut(text, "] failed"); ok {
		status, out, _ := strings.Cut(rest, ": ")
		run := core.HookRun{Command: command, Outcome: core.RunError, Message: out, Stderr: out}
		if code, err := strconv.Atoi(status[strings.LastIndex(status, " ")+1:]); err == nil {
			run.ExitCode = &code
		}
		return run
	}
	command, rest, _ := strings.Cut(text, "] ")
	return core.HookRun{Command: command, Outcome: core.RunError, Message: rest}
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

// addBlock adds a denial or a Stop hook's feedback, unless an attachment has told of it already.
func (l *runList) addBlock(text string, known []string) {
	for _, r := range *l {
		known = append(known, r.Command)
	}
	command, reason := splitCommand(text, known)
	same := l.find(func(r core.HookRun) bool {
		return (r.Outcome == core.RunBlocked || r.Outcome == core.RunStopped) && r.Message != "" &&
			strings.Contains(text, py.Strip(r.Message))
	})
	if same != nil {
		same.Command, same.Outcome = cmp.Or(same.Command, command), core.RunBlocked
		return
	}
	l.add(core.HookRun{Command: command, Outcome: core.RunBlocked, Message: reason})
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
			run.Duration, run.Prompt = cmp.Or(run.Duration, durationOf(info)), info.Get("promptText").Truthy()
			if run.Outcome == core.RunStarted && !unclaimed {
				run.Outcome = core.RunSuccess
			}
		}
	}
	for _, text := range errs {
		command, reason := splitCommand(text, nil)
		l.add(core.HookRun{Command: command, Outcome: core.RunError, Message: reason})
	}
	l.addContext(summary.Get("hookAdditionalContext"))
	if stopped && l.find(func(r core.HookRun) bool { return r.Outcome == core.RunStopped }) == nil {
		l.add(core.HookRun{Outcome: core.RunStopped, Message: summary.Get("stopReason").Str()})
	}
}
