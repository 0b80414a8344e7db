package testinput

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

// transcript reads a file's path, or a list of lines and of the shorthands user, assistant and tool_turn. It returns
// what loads the transcript for a project's folder, as [Event] does.
func transcript(n *node.Node) func(project string) (sessions.Transcript, error) {
	if n.Is(node.String) {
		path := n.Text
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(n.Doc.File), path)
		}
		return func(string) (sessions.Transcript, error) { return sessions.OpenTranscript(path) }
	}
	write := func(project string) []byte {
		w := writer{project: project}
		for _, item := range n.List() {
			w.item(item)
		}
		return unmarked(w.data, project)
	}
	write("") // so that its mistakes are found at load
	return func(project string) (sessions.Transcript, error) {
		return sessions.ParseTranscript("", write(project)), nil
	}
}

type writer struct {
	project      string
	data         []byte
	lines, calls int
	lastCall     *node.Node // its id
}

func (w *writer) item(n *node.Node) {
	if n.Lookup("type") != nil {
		w.line(n)
		return
	}
	switch name, args := n.Call("transcript line", "user", "assistant", "tool_turn"); name {
	case "tool_turn":
		w.message("assistant", nil, w.call(args, "result", "is_error"))
		w.message("user", nil, w.result(args.Lookup("result"), nil, args.Lookup("is_error")))
	case "user", "assistant":
		var meta *node.Node
		if args.Lookup("parts") != nil {
			f := args.Fields("parts", "meta")
			args, meta = f.Get("parts"), f.Get("meta")
		}
		var blocks []*node.Node
		for _, part := range args.List() {
			blocks = append(blocks, w.block(part))
		}
		w.message(name, meta, blocks...)
	}
}

func (w *writer) block(n *node.Node) *node.Node {
	if n.Lookup("type") != nil {
		return n
	}
	if n.Kind != node.Map {
		return typed("text").With("text", node.Text(n.Str("")))
	}
	switch name, args := n.Call("part of a message", "tool", "thinking", "result"); name {
	case "tool":
		return w.call(args)
	case "result":
		f := args.Args("content", "of", "is_error")
		return w.result(f.Get("content"), f.Get("of"), f.Get("is_error"))
	default:
		return typed("thinking").With("thinking", node.Text(args.Str("")))
	}
}

func typed(kind string) *node.Node { return node.Object().With("type", node.Text(kind)) }

// call makes a tool_use block from a tool's name, or from a map of its name, its id, and either its input or the
// fields of that input.
func (w *writer) call(args *node.Node, others ...string) *node.Node {
	w.calls++
	w.lastCall = cmp.Or(args.Lookup("id"), node.Text(fmt.Sprintf("tu-%d", w.calls)))
	name, input := args, node.Object()
	if args.Kind == node.Map {
		name = args.Lookup("name")
		if whole := args.Lookup("input"); whole != nil {
			input = new(*whole) // With must not change the test itself
			input.Keys, input.Items = slices.Clone(whole.Keys), slices.Clone(whole.Items)
		}
		for i, key := range args.Keys {
			if !slices.Contains(append(others, "name", "id", "input"), key.Text) {
				input.With(key.Text, args.Items[i])
			}
		}
	}
	for _, key := range []string{"file_path", "notebook_path"} {
		if file := input.Lookup(key); file.Is(node.String) && w.project != "" {
			input.With(key, node.Text(placed(w.project, file.Text)))
		}
	}
	if !name.Set() {
		args.Failf("\"name\" is missing: which tool is called?")
	}
	return typed("tool_use").With("id", w.lastCall).With("name", name).With("input", input)
}

func (w *writer) result(content, of, isError *node.Node) *node.Node {
	return typed("tool_result").With("tool_use_id", cmp.Or(of, w.lastCall)).
		With("content", node.Text(content.Str("ok"))).
		With("is_error", node.Literal(node.Bool, fmt.Sprint(isError.Bool(false))))
}

func (w *writer) message(role string, meta *node.Node, blocks ...*node.Node) {
	line := typed(role).
		With("message", node.Object().With("role", node.Text(role)).With("content", node.ListOf(blocks...)))
	if meta.Is(node.Map) {
		for i, key := range meta.Keys {
			line.With(key.Text, meta.Items[i])
		}
	}
	w.line(line)
}

// line writes a record, with whatever its envelope lacks filled in.
func (w *writer) line(n *node.Node) {
	record := node.Object().With("sessionId", node.Text("fixture")).
		With("uuid", node.Text(fmt.Sprintf("fixture-%d", w.lines))).
		With("timestamp", node.Text("2026-01-01T00:00:00Z"))
	for i, key := range n.Keys {
		record.With(key.Text, n.Items[i])
	}
	w.lines++
	w.data = append(append(w.data, record.JSON()...), '\n')
}
