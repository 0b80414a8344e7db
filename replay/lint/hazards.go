package lint

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// hazards finds where captain-hook's rules make a hook do what its author is unlikely to want.
func (c *checker) hazards() {
	h, rules := c.hook, c.rules
	if rules.WarningsApprove && h.Action() == replay.Warn && h.Listens(sessions.PreToolUse) && !h.Async && !h.Approves {
		c.report(false,
			"Under captain-hook a warning at PreToolUse also approves the call, so you are not asked for permission.",
			"Warn at PostToolUse, or move the hook to a gate file, where a warning decides nothing.")
	}
	if rules.GuardsSkipIgnored && h.Blocks() && h.Ignored == engine.IgnoredByRules && c.guardsFiles() {
		c.report(false,
			"Under captain-hook the hook skips every file that .gitignore lists, as it often does keys and .env.",
			"Set respect_gitignore to false where the declaration takes it, or move the hook to a gate file.")
	}
	if events, _ := c.eventsWhere(isPermissionCheck); events != "" && rules.GatesRest && c.restsForATurn() {
		c.report(false, fmt.Sprintf("Under captain-hook a gate fires once a turn, so a call that it denies at %s "+
			"goes through when the agent tries again.", events),
			"Move the hook to a gate file, where each try is judged.")
	}
	if events, _ := c.eventsWhere(sessions.IsStop); events != "" && rules.RepeatsAtStops && c.canRepeat() {
		c.report(false,
			fmt.Sprintf("Under captain-hook any reply at %s keeps the agent going, and nothing limits this one, "+
				"so it can do so at every stop.", events),
			"Set max_fires, or make the hook a gate, which fires once a turn.")
	}
}

func isPermissionCheck(event string) bool {
	return event == sessions.PreToolUse || event == sessions.PermissionRequest
}

// guardsFiles reports whether the hook can stop a call that reads or edits a file.
func (c *checker) guardsFiles() bool {
	return slices.ContainsFunc(c.hook.Events, isPermissionCheck) &&
		slices.ContainsFunc([]string{"Read", "Edit", "MultiEdit", "Write", "NotebookEdit"},
			func(tool string) bool { return c.admits(callOf(tool)) })
}

// restsForATurn reports whether the hook is a gate that an earlier fire in the turn silences at a tool event.
func (c *checker) restsForATurn() bool {
	switch h := c.hook.Handler.(type) {
	case *engine.Nudge:
		return h.Blocks
	case *engine.LLM:
		return h.Blocks && !c.rules.JudgesEveryCall
	}
	return false
}

// canRepeat reports whether neither max_fires nor the once-a-turn rule limits the hook.
func (c *checker) canRepeat() bool {
	if c.hook.MaxFires != nil || c.hook.Async {
		return false
	}
	switch h := c.hook.Handler.(type) {
	case engine.FixedReply:
		return true
	case *engine.Nudge:
		return !h.Blocks && h.Signals == nil
	}
	return false
}

// IgnoreFile finds the lines of a project's .gitignore that captain-hook reads otherwise than git, to the cost of
// hooks.
func IgnoreFile(project *replay.Project) []replay.Problem {
	var problems []replay.Problem
	report := func(cause, fix string) {
		source := replay.Source{File: filepath.Join(project.Dir(), ".gitignore")}
		problems = append(problems, replay.Problem{Source: source, Cause: cause, Fix: fix})
	}
	lines := project.IgnoreLines()
	if i := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "!") }); i >= 0 {
		report(fmt.Sprintf("captain-hook does not read lines such as `%s`, "+
			"so its hooks skip files that git does not ignore.", lines[i]),
			"Set respect_gitignore to false on the hooks that must see those files.")
	}
	folders := strings.FieldsFunc(filepath.ToSlash(project.Dir()), func(r rune) bool { return r == '/' })
	for _, line := range lines {
		if i := slices.IndexFunc(folders, py.CompileGlob(line).Match); i >= 0 {
			report(fmt.Sprintf("captain-hook matches `%s` against `%s` in the project's own path, "+
				"so its hooks skip every file.", line, folders[i]),
				fmt.Sprintf("Write `/%s`, or set respect_gitignore to false.", line))
		}
	}
	return problems
}
