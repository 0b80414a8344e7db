package claude

import (
	"fmt"
	"slices"
	"time"

	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

func defaultTimeout(event string) time.Duration {
	switch event {
	case sessions.UserPromptSubmit:
		return 30 * time.Second
	case sessions.MessageDisplay:
		return 10 * time.Second
	case sessions.SessionEnd:
		return 1500 * time.Millisecond
	}
	return 10 * time.Minute
}

// refusal says why the client does not run a handler of that type at an event, or is "".
func refusal(event, kind string) string {
	withModel := []string{
		sessions.Stop, sessions.SubagentStop, sessions.UserPromptSubmit, sessions.UserPromptExpansion,
		sessions.PostToolBatch, sessions.TaskCreated, sessions.TaskCompleted, "TeammateIdle",
	}
	refused := kind == protocol.KindHTTP && (event == sessions.SessionStart || event == "Setup")
	if kind == protocol.KindPrompt || kind == protocol.KindAgent {
		field, _ := Client{}.MatchedField(event)
		refused = field != protocol.ToolName && !slices.Contains(withModel, event)
	}
	if !refused {
		return ""
	}
	return fmt.Sprintf("%s-type hooks are not supported for %s events", kind, event)
}

// entryProblems finds the settings and the places in which the client does not do what a handler asks for.
func entryProblems(e *protocol.Entry) (problems []protocol.Problem) {
	if e.Off != "" {
		problems = append(problems, e.Source.Dead("Remove that setting.", "%s, so this hook does not run.", e.Off))
	}
	if e.Once && (e.Owner.Kind == "" || e.Owner.Kind == protocol.OwnerAgent) {
		problems = append(problems, e.Source.Doubtful("Remove it, or move the hook to a skill.",
			"The client obeys `once` only in a skill, so this hook runs every time."))
	}
	if e.Owner.Kind == protocol.OwnerAgent && e.Plugin.Root != "" {
		problems = append(problems, e.Source.Doubtful("Move the hook to the plugin's hooks/hooks.json.",
			"The client's manual says that it ignores the hooks of a plugin's agents."))
	}
	if e.Refusal != "" {
		problems = append(problems, e.Source.Dead("Use a command hook.", "The client does not run it: %s.", e.Refusal))
	}
	return problems
}
