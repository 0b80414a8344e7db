package settings

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings/internal/shelltext"
)

// payloadKeys are the keys that a client sends at any of keyedEvents. They make one list, since one script often serves
// several of those events, or both clients.
var (
	keyedEvents = strings.Fields(`SessionStart UserPromptSubmit PreToolUse PermissionRequest PostToolUse
		PostToolUseFailure Stop SubagentStart SubagentStop PreCompact PostCompact Notification SessionEnd`)
	payloadKeys = strings.Fields(`hook_event_name session_id transcript_path cwd prompt_id turn_id model effort
		permission_mode context_window agent_id agent_type agent_transcript_path workspace_cwd scratchpad_dir
		tool_name tool_input tool_response tool_use_id parent_tool_use_id tool_target_is_remote mcp_server duration_ms
		permission_suggestions error is_interrupt prompt session_title source reason context_tokens
		estimated_cache_write_usd prompt_cache_likely_expired seconds_since_last_response stop_hook_active
		last_assistant_message background_tasks session_crons trigger custom_instructions compact_summary
		message title notification_type`)
)

// keyProblems finds the keys that shell code takes from the payload with jq, and that no payload has.
func (h *handler) keyProblems(subject string, code *shelltext.Report) []replay.Problem {
	absent := slices.DeleteFunc(slices.Clone(code.StdinKeys), func(key shelltext.Finding) bool {
		return slices.Contains(payloadKeys, key.Text)
	})
	fedOtherwise := subject != theCommand && strings.ContainsAny(strings.ReplaceAll(h.line(), "||", ""), "|<")
	if len(absent) == 0 || fedOtherwise || !slices.Contains(keyedEvents, h.Event) {
		return nil
	}
	fix := "Press `p` in the debugger to see the payload."
	if h.onTools() {
		fix = "The call's input is under `.tool_input`, as in `.tool_input.command`, and its result is `.tool_response`."
	}
	return doubtful(fix, "%s reads %s with jq, but the payload of %s has no such key.",
		subject, listFindings(subject, ".", absent), h.Event)
}
