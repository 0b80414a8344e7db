package codex

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/patch"
)

// A request is what the model asked of a tool, in the terms of a hook.
type request struct {
	tool                   string
	input                  rawjson.Value // nil if it is not known
	workdir, justification string
	escalated              bool
}

func (q request) command() string { return q.input.Get("command").Str() }

func commandInput(command string) rawjson.Value {
	return append(rawjson.AppendQuote([]byte(`{"command":`), command), '}')
}

// newRequest takes the JSON of a function's arguments, or of the text that a custom tool got.
func newRequest(name string, argument rawjson.Value) request {
	q := request{tool: name, input: argument}
	var text rawjson.Value
	switch name {
	case "exec_command", "shell_command", "shell":
		q = request{
			tool: bash, workdir: argument.Get("workdir").Str(), justification: argument.Get("justification").Str(),
			escalated: is(argument.Get("sandbox_permissions"), "require_escalated"),
		}
		text = argument.Get("cmd")
		if text == nil {
			text = argument.Get("command")
		}
	case applyPatch:
		q.input, text = nil, argument
		if argument.IsObject() {
			text = argument.Get("input")
		}
	}
	if text.IsString() || text.IsArray() {
		q.input = commandInput(commandLine(text))
	}
	return q
}

// commandLine is the text of a command that may be a list, such as ["bash", "-lc", "ls"].
func commandLine(command rawjson.Value) string {
	if command.IsString() {
		return command.Str()
	}
	var words []string
	for word := range command.Elements() {
		words = append(words, word.Str())
	}
	if n := len(words); n >= 3 && slices.Contains([]string{"-lc", "-c", "-Command"}, words[n-2]) {
		return words[n-1]
	}
	return strings.Join(words, " ")
}

func directRequest(r *record) request {
	name, argument := r.namespace.Str()+r.name.Str(), r.input
	if server := r.namespace.Str(); strings.HasPrefix(server, "mcp__") {
		name = strings.TrimSuffix(server, "__") + "__" + r.name.Str()
	}
	if parsed, err := rawjson.Parse(r.input.Bytes()); err == nil && is(r.kind, "function_call") {
		argument = parsed.AppendCompact(nil)
	}
	return newRequest(name, argument)
}

// itemRequest is the call as it ran. The item of a patch does not hold its text.
func itemRequest(r *record) request {
	switch r.role {
	case commandItem:
		return request{tool: bash, input: commandInput(commandLine(r.command))}
	case mcpItem:
		return request{tool: "mcp__" + r.server.Str() + "__" + r.tool.Str(), input: r.input.AppendCompact(nil)}
	}
	return request{tool: applyPatch}
}

// request is what the model asked for, as far as a record shows it.
func (t *thread) request(c *call) request {
	switch {
	case c.shell != nil:
		text, _, _ := patch.InCommand(t.request(c.shell).command())
		return request{tool: applyPatch, input: commandInput(text)}
	case !c.known:
		q := itemRequest(t.record(c.item))
		q.tool = c.Name
		if c.site != none {
			q.justification = t.siteRequest(c).justification
		}
		return q
	case c.run != nil:
		return t.siteRequest(c)
	}
	return directRequest(t.record(c.asked))
}
