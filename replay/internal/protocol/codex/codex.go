// Package codex is the hook protocol of Codex CLI. Its facts were recorded with version 0.177.3.
package codex

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/sessions/find"
)

// Client implements [protocol.Client].
type Client struct{}

const (
	folder     = ".codex"
	hooksFile  = "hooks.json"
	configFile = "config.toml"
)

var traits = protocol.Traits{
	Name: sessions.Codex, Title: "Codex CLI", Folder: folder, File: hooksFile, Home: find.CodexHome,
	ProjectWord: protocol.GitTop, Regex: "Rust", TestInput: "in the hook", NamesNoHook: true, PatchTool: "apply_patch",
	SetVariable: "Set it in the command, or export it before Codex starts.",
	LongestWait: map[string]int{sessions.SessionEnd: 3, sessions.Interrupt: 3},
	Consent: "Codex skips a hook until it is trusted. Save this as .codex/hooks.json, start codex in the project and " +
		"trust the new hooks when it asks, or with /hooks. `hooktui hooks` says whether that is done.",
}

// Traits implements [protocol.Client].
func (Client) Traits() *protocol.Traits { return &traits }

// Events implements [protocol.Client].
func (Client) Events() []string {
	return []string{
		sessions.SessionStart, sessions.UserPromptSubmit, sessions.PreToolUse, sessions.PermissionRequest,
		sessions.PostToolUse, sessions.Stop, sessions.Interrupt, sessions.SubagentStart, sessions.SubagentStop,
		sessions.PreCompact, sessions.PostCompact, sessions.SessionEnd, "PreModelRequest", "PostModelRequest",
	}
}

// Tools implements [protocol.Client].
func (Client) Tools() []string {
	return strings.Fields(`Bash Edit Write apply_patch update_plan view_image request_user_input list_mcp_resources
		list_mcp_resource_templates read_mcp_resource collaborationspawn_agent collaborationwait_agent`)
}

// InPlaceOf implements [protocol.Client].
func (Client) InPlaceOf(tool string) string {
	switch tool {
	case "exec", "exec_command", "write_stdin", "shell", "shell_command", "local_shell",
		"Read", "Grep", "Glob", "LS":
		return "Bash"
	case "MultiEdit", "NotebookEdit":
		return "apply_patch"
	case "Agent", "Task", "spawn_agent":
		return "collaborationspawn_agent"
	case "TodoWrite":
		return "update_plan"
	}
	return ""
}

// MatchedField implements [protocol.Client].
func (Client) MatchedField(event string) (field string, values []string) {
	switch event {
	case sessions.PreToolUse, sessions.PostToolUse, sessions.PermissionRequest:
		return protocol.ToolName, nil
	case sessions.SessionStart:
		return "source", []string{"startup", "resume", "clear", "compact", "fork"}
	case sessions.PreCompact, sessions.PostCompact:
		return "trigger", []string{"manual", "auto"}
	case sessions.SubagentStart, sessions.SubagentStop:
		return "agent_type", nil
	case sessions.SessionEnd:
		return "reason", []string{"other"}
	}
	return "", nil
}

// CanBlock implements [protocol.Client].
func (Client) CanBlock(event string) bool {
	return sessions.IsStop(event) || slices.Contains([]string{
		sessions.UserPromptSubmit, sessions.PreToolUse, sessions.PermissionRequest, sessions.PostToolUse,
	}, event)
}

// CanWarn implements [protocol.Client]. At a stop a warning is sent as a block, which is all that reaches the agent.
func (Client) CanWarn(event string) bool { return takesContext(event) || sessions.IsStop(event) }

func takesContext(event string) bool {
	return plainIsContext(event) || event == sessions.PreToolUse || event == sessions.PostToolUse
}

func plainIsContext(event string) bool {
	return event == sessions.SessionStart || event == sessions.SubagentStart || event == sessions.UserPromptSubmit
}

// Variables implements [protocol.Client]. Only a plugin's hooks get any, and those are not loaded.
func (Client) Variables(*protocol.Entry, protocol.Surroundings) map[string]string {
	return map[string]string{}
}

// Withholds implements [protocol.Client].
func (Client) Withholds(_ *protocol.Entry, variable string) bool {
	return slices.Contains([]string{
		"CLAUDE_PROJECT_DIR", "CLAUDE_ENV_FILE", "CLAUDE_SKILL_DIR", "CLAUDE_CODE_SESSION_ID", "CLAUDE_EFFORT",
		"CODEX_PROJECT_DIR",
	}, variable)
}
