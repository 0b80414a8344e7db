// Package claude is the hook protocol of Claude Code. Its facts were recorded with version 2.1.358.
package claude

import (
	"strings"

	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/sessions/find"
)

// Client implements [protocol.Client].
type Client struct{}

var traits = protocol.Traits{
	Name: sessions.Claude, Title: "Claude Code", Folder: claudeDir, File: sharedSettings,
	Home: find.ConfigDir, ProjectVariable: "CLAUDE_PROJECT_DIR", ProjectWord: `"$CLAUDE_PROJECT_DIR"`,
	Regex: "JavaScript", HasIf: true, RunsTwinsOnce: true, FollowsAgent: true, TestInput: "with `if` on the handler",
	SetVariable: "Set it in the `env` of the settings.",
	PluginRoot:  "CLAUDE_PLUGIN_ROOT", PluginData: "CLAUDE_PLUGIN_DATA", SkillFolder: "CLAUDE_SKILL_DIR",
	SkillFile: skillFile, ManagedDir: managedDir,
}

// Traits implements [protocol.Client].
func (Client) Traits() *protocol.Traits { return &traits }

// InPlaceOf implements [protocol.Client].
func (Client) InPlaceOf(string) string { return "" }

// Restate implements [protocol.Client].
func (Client) Restate(*node.Node) {}

// ReplyFaults implements [protocol.Client]. The client passes over what it does not know in a reply.
func (Client) ReplyFaults(_, _ string) []protocol.Fault { return nil }

// Events implements [protocol.Client].
func (Client) Events() []string {
	return append(sessions.AllEventNames(),
		"PermissionDenied", "Setup", "TeammateIdle", "Elicitation", "ElicitationResult", "ConfigChange",
		"WorktreeCreate", "WorktreeRemove", "FileChanged")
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
	case sessions.UserPromptExpansion:
		return "command_name", nil
	case sessions.PreModelSwitch, sessions.PostModelSwitch:
		return "to_model", nil
	case sessions.StopFailure:
		return "error", nil
	case sessions.InstructionsLoaded:
		return "load_reason", []string{"session_start", "nested_traversal", "path_glob_match", "include", "compact"}
	case sessions.DirectoryAdded, "ConfigChange":
		return "source", nil
	}
	return "", nil
}
