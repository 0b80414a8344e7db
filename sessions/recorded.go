package sessions

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/record"
)

// Recorded is what the transcript says that hooks did at this event, each run once. A hook that printed nothing
// mostly leaves no record, so an empty list does not mean that none ran.
func (e *Event) Recorded() []HookRun {
	if g := e.given(); g != nil {
		return g.Recorded
	}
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
		switch rec := r.span.Read(e.lane.ix.file); r.role {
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

// Messages is the runs of [Event.Recorded] that have a message. Most events have none, which it tells without reading.
func (e *Event) Messages() []HookRun {
	if e.lane != nil && !e.denied() && !slices.ContainsFunc(e.hookRecords(), func(r hookRecord) bool { return !r.started }) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.Recorded()), func(run HookRun) bool { return run.Message == "" })
}

func (e *Event) denied() bool { return e.Name == PreToolUse && e.call.outcome == record.Denied }

// hookRecords are those of a recorded event.
func (e *Event) hookRecords() []hookRecord {
	s := e.lane.session
	return s.runs[s.runEnds[e.Number-1]:s.runEnds[e.Number]]
}

// afterLead drops a lead-in such as "Stop hook feedback:".
func afterLead(text string) string {
	_, rest, _ := strings.Cut(text, ":")
	return py.Strip(rest)
}

// A runList gathers the runs of one event. A client can write up to three records about one run.
type runList []HookRun

// maxRuns is how many runs of one event are listed.
const maxRuns = 1000

// find is the first run that passes the test, or nil.
func (l *runList) find(test func(HookRun) bool) *HookRun {
	if i := slices.IndexFunc(*l, test); i >= 0 {
		return &(*l)[i]
	}
	return nil
}

// add adds a run, in the place of the record of its start if there is one.
func (l *runList) add(run HookRun) {
	started := l.find(func(r HookRun) bool { return r.Outcome == RunStarted && r.Command == run.Command })
	if started != nil && run.Outcome != RunStarted {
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
			l.add(HookRun{Command: data.Get("command").Str(), Outcome: RunStarted, Prompt: data.Get("promptText").Truthy()})
		} else {
			l.addPrinted(event, rec.Get("content").Str())
		}
		return
	}
	run := HookRun{Command: a.Get("command").Str(), Stdout: a.Get("stdout").Str(), Stderr: a.Get("stderr").Str(), Duration: durationOf(a)}
	if code, ok := a.Get("exitCode").Number(); ok {
		run.ExitCode = new(int(code))
	}
	switch a.Get("type").Str() {
	case "hook_success":
		run.Outcome, run.Message = RunSuccess, a.Get("content").Str()
		if run.Message != "" && (event == UserPromptSubmit || event == SessionStart) { // there, plain output is context
			run.Outcome = RunContext
		}
	case "hook_system_message":
		run.Outcome, run.Message = RunSuccess, a.Get("content").Str()
		if l.amend(run) {
			return
		}
	case "hook_additional_context":
		l.addContext(a.Get("content"))
		return
	case "hook_blocking_error":
		run.Outcome, run.Command = RunBlocked, a.Get("blockingError", "command").Str()
		run.Message = cmp.Or(a.Get("blockingError", "blockingError").Str(), a.Get("blockingError").Str())
		_, run.Message = splitCommand(run.Message, []string{run.Command})
	case "hook_stopped_continuation":
		run.Outcome, run.Message = RunStopped, a.Get("message").Str()
	case "hook_non_blocking_error", "hook_error_during_execution", "hook_cancelled":
		run.Outcome, run.Message = RunError, cmp.Or(run.Stderr, a.Get("content").Str())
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
		if run := (HookRun{Outcome: RunContext, Message: text}); text != "" && !l.amend(run) {
			l.add(run)
		}
	}
}

// amend gives a message to the run whose JSON output carried it, and reports whether there is one.
func (l *runList) amend(with HookRun) bool {
	run := l.find(func(r HookRun) bool {
		out, _ := rawjson.Parse([]byte(r.Stdout))
		return r.Outcome == RunSuccess &&
			(out.Get("hookSpecificOutput", "additionalContext").Str() == with.Message || out.Get("systemMessage").Str() == with.Message)
	})
	if run == nil { // context that is added twice, with no other record of its hooks, is two runs
		run = l.find(func(r HookRun) bool {
			return r.Message == with.Message && r != HookRun{Outcome: RunContext, Message: with.Message}
		})
	}
	if run != nil && run.Outcome == RunSuccess {
		run.Outcome, run.Message = with.Outcome, with.Message
	}
	return run != nil
}

// addPrinted reads lines like "Stop [command] completed successfully: output", in which the output runs on.
func (l *runList) addPrinted(event, text string) {
	text = strings.TrimSuffix(strings.TrimPrefix(record.Unstyled(text), "<local-command-stdout>"), "</local-command-stdout>")
	var parts [][]string
	for line := range strings.SplitSeq(text, "\n") {
		name, _, _ := strings.Cut(record.HookTextName(line), ":")
		if slices.Contains(EventNames(), name) {
			parts = append(parts, []string{name, line})
		} else if len(parts) > 0 {
			parts[len(parts)-1] = append(parts[len(parts)-1], line)
		}
	}
	for _, part := range parts {
		if _, rest, ok := strings.Cut(strings.Join(part[1:], "\n"), " ["); ok && (part[0] == event || part[0] == Stop && event == SubagentStop) {
			l.add(printedRun(rest))
		}
	}
}

func printedRun(text string) HookRun {
	if command, out, ok := strings.Cut(text, "] completed successfully"); ok {
		return HookRun{Command: command, Outcome: RunSuccess, Stdout: strings.TrimPrefix(out, ": ")}
	}
	if command, rest, ok := strings.Cut(text, "] failed"); ok {
		status, out, _ := strings.Cut(rest, ": ")
		run := HookRun{Command: command, Outcome: RunError, Message: out, Stderr: out}
		if code, err := strconv.Atoi(status[strings.LastIndex(status, " ")+1:]); err == nil {
			run.ExitCode = &code
		}
		return run
	}
	command, rest, _ := strings.Cut(text, "] ")
	return HookRun{Command: command, Outcome: RunError, Message: rest}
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
	same := l.find(func(r HookRun) bool {
		return (r.Outcome == RunBlocked || r.Outcome == RunStopped) && r.Message != "" && strings.Contains(text, py.Strip(r.Message))
	})
	if same != nil {
		same.Command, same.Outcome = cmp.Or(same.Command, command), RunBlocked
		return
	}
	l.add(HookRun{Command: command, Outcome: RunBlocked, Message: reason})
}

// addSummary adds the Stop hooks that left no other record, and the durations.
func (l *runList) addSummary(summary rawjson.Value) {
	var errs []string
	for text := range summary.Get("hookErrors").Elements() {
		_, reason := splitCommand(text.Str(), nil)
		if l.find(func(r HookRun) bool { return strings.Contains(r.Message, reason) }) == nil && len(errs) < maxRuns {
			errs = append(errs, text.Str())
		}
	}
	stopped := summary.Get("preventedContinuation").True()
	// Where a failure names no hook, any of them may have been the one.
	unclaimed := len(errs) > 0 || stopped || l.find(func(r HookRun) bool { return r.Command == "" && r.Outcome == RunBlocked }) != nil
	for info := range summary.Get("hookInfos").Elements() {
		command := info.Get("command").Str()
		if command == "callback" {
			continue
		}
		own := func(r HookRun) bool { return r.Command == command }
		if l.find(own) == nil {
			l.add(HookRun{Command: command, Outcome: RunStarted})
		}
		if run := l.find(own); run != nil {
			run.Duration, run.Prompt = cmp.Or(run.Duration, durationOf(info)), info.Get("promptText").Truthy()
			if run.Outcome == RunStarted && !unclaimed {
				run.Outcome = RunSuccess
			}
		}
	}
	for _, text := range errs {
		command, reason := splitCommand(text, nil)
		l.add(HookRun{Command: command, Outcome: RunError, Message: reason})
	}
	l.addContext(summary.Get("hookAdditionalContext"))
	if stopped && l.find(func(r HookRun) bool { return r.Outcome == RunStopped }) == nil {
		l.add(HookRun{Outcome: RunStopped, Message: summary.Get("stopReason").Str()})
	}
}
