// Package testinput turns the input of an inline test into an event.
package testinput

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay/internal/condition"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

// Keys are the fields of an input, in the order in which a test's id shows them.
var Keys = []string{
	"event", "tool", "tool_input", "command", "file", "content", "old", "offset", "limit", "script", "model", "prompt",
	"agent_type", "agent_id", "permission_mode", "background_tasks", "output", "error", "source", "reason",
	"cwd", "session_id", "skip_permissions", "transcript", "llm", "commands",
}

// stubDiff stands in for the diff, since an empty one would skip every hook that asks for it.
const stubDiff = "diff --git a/stub b/stub\n--- a/stub\n+++ b/stub\n@@ -1 +1 @@\n-before\n+after\n"

const maxFixtureBytes = 16 << 20

// Event reads the input at once, so that its mistakes are found at load, and returns what builds its event in a
// project's folder. With "" for that, the paths stay as they were written.
//
// The event has no root, so no file is outside the project: an exported test may hold another machine's paths.
func Event(h *engine.Hook, input node.Fields) func(project string) (*sessions.Event, error) {
	name := sessions.PreToolUse
	if n := input.Get("event"); n.Set() && len(h.Events) > 0 {
		name = n.Choice("event of this hook", h.Events...)
	} else if len(h.Events) > 0 {
		name = h.Events[0]
	}
	file, before := fileOf(input.Get("file"))
	written := payload(h, name, file, input).JSON()
	load, diffs := transcript(input.Get("transcript")), input.Get("commands")
	return func(project string) (*sessions.Event, error) {
		t, err := load(project)
		if err != nil {
			return nil, err
		}
		body := written
		if project != "" && !input.Get("command").Set() { // in a command, {file} may well be relative
			body = payload(h, name, placed(project, file), input).JSON()
		}
		return sessions.NewEvent(unmarked(body, project), sessions.Inputs{
			Number:     1,
			Transcript: func() sessions.Transcript { return t },
			Before:     func() sessions.Input { return sessions.Input{Text: before(), Origin: sessions.Recorded} },
			Diff:       func(string) sessions.Diff { return diff(diffs) },
		})
	}
}

// fileOf reads a path with nothing behind it, or a fixture: a file with a name and a content or size.
func fileOf(n *node.Node) (path string, content func() string) {
	if !n.Is(node.Map) {
		return n.Str(""), func() string { return "" }
	}
	f := n.Fields("name", "content", "size")
	text, size := f.Get("content").Str(""), f.Get("size").Count(0)
	if size > maxFixtureBytes {
		n.Failf("a fixture holds at most %d MiB", maxFixtureBytes>>20)
	}
	path = f.Get("name").Str("fixture.txt")
	if !filepath.IsAbs(path) && !strings.HasPrefix(path, engine.ProjectMark) {
		path = "/fixture/" + path
	}
	return path, func() string { return cmp.Or(text, strings.Repeat("x", size)) }
}

func diff(commands *node.Node) sessions.Diff {
	text := stubDiff
	if commands.Is(node.Map) {
		for i, key := range commands.Keys {
			if strings.HasPrefix(key.Text, "git diff") || strings.HasPrefix(key.Text, "ccx vcs diff") {
				text = commands.Items[i].Text
			}
		}
	}
	return sessions.Diff{
		Input: sessions.Input{Text: text, Origin: sessions.Recorded, Note: "the test's own diff"}, Clean: text == "",
	}
}

func text(input node.Fields, key, fallback string) *node.Node {
	return node.Text(input.Get(key).Str(fallback))
}

// given is a field as text, or nil when it is not set.
func given(input node.Fields, key string) *node.Node {
	if !input.Get(key).Set() {
		return nil
	}
	return text(input, key, "")
}

func payload(h *engine.Hook, event, file string, input node.Fields) *node.Node {
	p := node.Object().With("session_id", text(input, "session_id", "fixture")).With("cwd", given(input, "cwd")).
		With("permission_mode", given(input, "permission_mode")).With("agent_id", given(input, "agent_id")).
		With("hook_event_name", node.Text(event)).With("background_tasks", input.Get("background_tasks"))
	switch event {
	case sessions.UserPromptSubmit:
		return p.With("prompt", text(input, "prompt", ""))
	case sessions.SessionStart:
		return p.With("source", text(input, "source", "startup"))
	case sessions.SessionEnd:
		return p.With("reason", text(input, "reason", "other"))
	case sessions.SubagentStart, sessions.SubagentStop:
		return p.With("agent_type", given(input, "agent_type"))
	case sessions.PermissionRequest:
		p.With("agent_type", given(input, "agent_type"))
	case sessions.PostToolUse:
		p.With("tool_response", input.Get("output"))
	case sessions.PostToolUseFailure:
		p.With("error", text(input, "error", ""))
	case sessions.PreToolUse:
	default:
		return p
	}
	tool := toolOf(h, input)
	return p.With("tool_name", node.Text(tool)).
		With("tool_input", cmp.Or(input.Get("tool_input"), toolInput(tool, file, input)))
}

// toolOf is the tool that the input names or implies, unless the hook's own Tool conditions want another.
func toolOf(h *engine.Hook, input node.Fields) string {
	if n := input.Get("tool"); n.Set() {
		return n.Str("")
	}
	inferred := "Bash"
	for _, rule := range [][2]string{
		{"script", "Workflow"}, {"old", "Edit"}, {"content", "Write"}, {"prompt", "Task"}, {"model", "Task"},
		{"agent_type", "Task"}, {"offset", "Read"}, {"limit", "Read"}, {"command", "Bash"}, {"file", "Read"},
	} {
		if input.Get(rule[0]).Set() {
			inferred = rule[1]
			break
		}
	}
	var wanted []string
	for _, c := range h.OnlyIf {
		if b, ok := c.(*condition.Builtin); ok && b.Name == "tool" {
			wanted = slices.Concat(wanted, condition.NamesOf(b.Args.Args("*names")))
		}
	}
	if len(wanted) == 0 || sessions.NewToolNames(wanted...).Match(inferred) {
		return inferred
	}
	return wanted[0]
}

func toolInput(tool, file string, input node.Fields) *node.Node {
	in, path := node.Object(), node.Text(file)
	replacement := func(o *node.Node) *node.Node {
		return o.With("old_string", text(input, "old", "")).With("new_string", text(input, "content", ""))
	}
	switch tool {
	case "Edit":
		return replacement(in.With("file_path", path))
	case "MultiEdit":
		return in.With("file_path", path).With("edits", node.ListOf(replacement(node.Object())))
	case "Write", "Create":
		return in.With("file_path", path).With("content", text(input, "content", ""))
	case "NotebookEdit":
		return in.With("notebook_path", path).With("new_source", text(input, "content", ""))
	case "Task", "Agent":
		return in.With("prompt", text(input, "prompt", "")).
			With("subagent_type", given(input, "agent_type")).With("model", given(input, "model"))
	}
	if command := input.Get("command"); command.Set() {
		return in.With("command", node.Text(strings.ReplaceAll(command.Str(""), "{file}", cmp.Or(file, "{file}"))))
	}
	if file != "" {
		in.With("file_path", path)
	}
	return in.With("offset", input.Get("offset")).With("limit", input.Get("limit")).
		With("script", given(input, "script"))
}
