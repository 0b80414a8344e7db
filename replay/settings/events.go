package settings

import (
	"github.com/hooktui/hooktui/sessions"
)

// clientEvents are all the events that the client knows, also those that no transcript shows.
func clientEvents() []string {
	return append(sessions.EventNames(), "PostToolBatch", "PermissionDenied", "UserPromptExpansion", "StopFailure", "Setup",
		"TeammateIdle", "TaskCreated", "TaskCompleted", "Elicitation", "ElicitationResult", "ConfigChange", "InstructionsLoaded",
		"WorktreeCreate", "WorktreeRemove", "CwdChanged", "FileChanged", "DirectoryAdded", "MessageDisplay", "PreModelSwitch", "PostModelSwitch")
}

const toolName = "tool_name"

// matchedField is the field of the payload on which an event's matchers are tested, and all the values that it takes
// where those are fixed. It is "" where matchers are ignored.
func matchedField(event string) (field string, values []string) {
	switch event {
	case sessions.PreToolUse, sessions.PostToolUse, sessions.PostToolUseFailure, sessions.PermissionRequest, "PermissionDenied":
		return toolName, nil
	case sessions.SessionStart:
		return "source", []string{"startup", "resume", "clear", "compact", "fork"}
	case sessions.PreCompact, sessions.PostCompact:
		return "trigger", []string{"manual", "auto"}
	case sessions.SubagentStart, sessions.SubagentStop:
		return "agent_type", nil
	case sessions.SessionEnd:
		return "reason", nil
	case sessions.Notification:
		return "notification_type", nil
	}
	return "", nil
}

func isToolEvent(event string) bool {
	field, _ := matchedField(event)
	return field == toolName
}

func isStop(event string) bool { return event == sessions.Stop || event == sessions.SubagentStop }
