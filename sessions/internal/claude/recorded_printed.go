package claude

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// addPrinted reads lines like "Stop [command] completed successfully: output", in which the output runs on.
func (l *runList) addPrinted(text string) {
	text = strings.TrimSuffix(strings.TrimPrefix(record.Unstyled(text), "<local-command-stdout>"),
		"</local-command-stdout>")
	if tip := strings.LastIndex(text, "\nTip: "); tip >= 0 && !strings.Contains(text[tip+1:], "\n") {
		text = text[:tip] // a last line of the client's own
	}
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
		if ok && (part[0] == l.event || part[0] == core.Stop && l.event == core.SubagentStop) {
			run := printedRun(rest)
			if l.event == core.PreCompact && run.Outcome == core.RunSuccess {
				l.addSuccess(run, strings.TrimSpace(run.Stdout))
			} else {
				l.add(run)
			}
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
