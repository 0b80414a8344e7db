// Package claude is the hook protocol of Claude Code. Its facts were recorded with version 2.1.358.
package claude

import (
	"strings"

	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// Client implements [protocol.Client].
type Client struct{}

// Events implements [protocol.Client].
func (Client) Events() []string {
	return append(sessions.EventNames(),
		"PostToolBatch", "PermissionDenied", "UserPromptExpansion", "StopFailure", "Setup", "TeammateIdle",
		"TaskCreated", "TaskCompleted", "Elicitation", "ElicitationResult", "ConfigChange", "InstructionsLoaded",
		"WorktreeCreate", "WorktreeRemove", "CwdChanged", "FileChanged", "DirectoryAdded", "MessageDisplay",
		"PreModelSwitch", "PostModelSwitch")
}

// Tools implements [protocol.Client].
func (Client) Tools() []string {
	return strings.Fields(`Agent AskUserQuestion Bash BashOutput CronCreate CronDelete CronList Edit EnterPlanMode
		EnterWorktree ExitPlanMode ExitWorktree Glob Grep KillShell LS LSP ListMcpResourcesTool Monitor MultiEdit
		NotebookEdit NotebookRead PowerShell PushNotification Read ReadMcpResourceTool RemoteTrigger ScheduleWakeup
		SendMessage Skill SlashCommand Task TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TeamCreate
		TeamDelete TodoRead TodoWrite ToolSearch WebFetch WebSearch Workflow Write`)
}

// MatchedField implements [protocol.Client].
func (Client) MatchedField(event string) (field string, values []string) {
	switch event {
	case sessions.PreToolUse, sessions.PostToolUse, sessions.PostToolUseFailure,
		sessions.PermissionRequest, "PermissionDenied":
		return protocol.ToolName, nil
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
