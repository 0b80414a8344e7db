package codex

import (
	"cmp"
	"strings"

	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

// Restate implements [protocol.Client]. An Edit or a Write becomes a patch, and a call's result is text.
func (Client) Restate(p *node.Node) {
	p.With("turn_id", node.Text("fixture")).With("model", node.Text("fixture"))
	if p.Lookup("hook_event_name").Str("") == sessions.PostToolUse && p.Lookup("tool_response") == nil {
		p.With("tool_response", node.Text(""))
	}
	input := p.Lookup("tool_input")
	field := func(key string) string { return cmp.Or(input.Lookup(key), node.Text("")).Text }
	var section string
	switch tool := p.Lookup("tool_name").Str(""); {
	case tool == "Write":
		section = "*** Add File: " + field("file_path") + "\n" + marked("+", field("content"))
	case tool == "Edit":
		section = "*** Update File: " + field("file_path") + "\n@@\n" +
			marked("-", field("old_string")) + marked("+", field("new_string"))
	default:
		return
	}
	patch := node.Text("*** Begin Patch\n" + section + "*** End Patch")
	p.With("tool_name", node.Text("apply_patch")).With("tool_input", node.Object().With("command", patch))
}

// marked puts a sign before each line of a text.
func marked(sign, text string) string {
	var lines strings.Builder
	for line := range strings.Lines(text) {
		lines.WriteString(sign + strings.TrimSuffix(line, "\n") + "\n")
	}
	return lines.String()
}
