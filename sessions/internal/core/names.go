package core

import "slices"

// The clients that a session or an event may be from.
const (
	Claude = "claude" // Claude Code
	Codex  = "codex"  // Codex CLI
)

// The names of the hook events.
const (
	PreToolUse         = "PreToolUse"
	PostToolUse        = "PostToolUse"
	PostToolUseFailure = "PostToolUseFailure"
	UserPromptSubmit   = "UserPromptSubmit"
	Stop               = "Stop"
	SubagentStop       = "SubagentStop"
	SubagentStart      = "SubagentStart"
	PreCompact         = "PreCompact"
	Notification       = "Notification"
	SessionStart       = "SessionStart"
	SessionEnd         = "SessionEnd"
	PermissionRequest  = "PermissionRequest"
	PostCompact        = "PostCompact"
)

// The names of the extra events, which a session has only on request and which have no number of their own.
const (
	PostToolBatch        = "PostToolBatch"
	MessageDisplay       = "MessageDisplay"
	UserPromptExpansion  = "UserPromptExpansion"
	PreSkillShellCommand = "PreSkillShellCommand"
	TaskCreated          = "TaskCreated"
	TaskCompleted        = "TaskCompleted"
	StopFailure          = "StopFailure"
	Interrupt            = "Interrupt"
	InstructionsLoaded   = "InstructionsLoaded"
	CwdChanged           = "CwdChanged"
	DirectoryAdded       = "DirectoryAdded"
	PreModelSwitch       = "PreModelSwitch"
	PostModelSwitch      = "PostModelSwitch"
)

// EventNames lists the events in the order in which captain-hook declares them, and then PostCompact.
func EventNames() []string {
	return []string{
		PreToolUse, PostToolUse, PostToolUseFailure, UserPromptSubmit, Stop, SubagentStop, SubagentStart,
		PreCompact, Notification, SessionStart, SessionEnd, PermissionRequest, PostCompact,
	}
}

// ExtraEventNames lists the kinds of extra event.
func ExtraEventNames() []string {
	return []string{
		PostToolBatch, MessageDisplay, UserPromptExpansion, PreSkillShellCommand, TaskCreated, TaskCompleted,
		StopFailure, Interrupt, InstructionsLoaded, CwdChanged, DirectoryAdded, PreModelSwitch, PostModelSwitch,
	}
}

// AllEventNames is [EventNames] and then [ExtraEventNames].
func AllEventNames() []string { return append(EventNames(), ExtraEventNames()...) }

// IsExtra reports whether events of that name are extra events.
func IsExtra(name string) bool { return slices.Contains(ExtraEventNames(), name) }

// IsToolEvent reports whether events of that name are about a tool call.
func IsToolEvent(name string) bool {
	return name == PreToolUse || name == PostToolUse || name == PostToolUseFailure || name == PermissionRequest
}

// IsStop reports whether events of that name ask whether an agent may stop.
func IsStop(name string) bool { return name == Stop || name == SubagentStop }

// ReadsAgentTranscript reports whether a subagent's hook reads that agent's own transcript at the named event.
// At its other events, such as SubagentStart, the hook reads the session's transcript.
func ReadsAgentTranscript(name string) bool {
	return name == SubagentStop || name == PostToolBatch || IsToolEvent(name)
}
