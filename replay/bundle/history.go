package bundle

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/hooktui/hooktui/excerpt"
	"github.com/hooktui/hooktui/internal/pyjson"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

const (
	maxLines = 5_000_000
	// resultChars is how much of a recent tool result is kept. No built-in context reads one.
	resultChars = 1000
)

// history is a transcript with as many lines as it had, since windows and turns count lines, but with most left empty.
type history struct {
	Path string `json:"path,omitempty"`
	// Whole is how many of the last lines have all their text. Forgotten is how many of the first have none, but for
	// the session's first prompt.
	Whole     int     `json:"whole"`
	Forgotten int     `json:"forgotten,omitempty"`
	Lines     []entry `json:"lines"`
}

// entry is one record, or a run of lines that hold nothing which a hook reads.
type entry struct {
	Record  json.RawMessage `json:"record,omitempty"`
	Omitted int             `json:"omitted,omitempty"`
}

// packHistory keeps the last lines whole. Before those, as far back as reach, it keeps prompts, and outlines of calls
// and results.
func packHistory(t sessions.Transcript, whole, reach int) history {
	h := history{
		Path: t.Path(), Whole: min(whole, t.Len()), Forgotten: max(t.Len()-max(reach, whole), 0), Lines: []entry{},
	}
	outlined := map[int]bool{}
	for _, u := range t.Uses() {
		outlined[u.Line] = true
	}
	for _, a := range t.Answers() {
		outlined[a.Line] = true
	}
	for i := range t.Len() {
		recent := i >= t.Len()-h.Whole
		nth, isPrompt := slices.BinarySearch(t.Prompts(), i)
		kind := t.Type(i)
		if i < h.Forgotten && (!isPrompt || nth > 0) {
			kind = ""
		}
		switch n := len(h.Lines); {
		case (recent || isPrompt || outlined[i]) && (kind == "user" || kind == "assistant" || kind == "queued_command"):
			h.Lines = append(h.Lines, entry{Record: record(t, i, recent || isPrompt)})
		case n > 0 && h.Lines[n-1].Omitted > 0:
			h.Lines[n-1].Omitted++
		default:
			h.Lines = append(h.Lines, entry{Omitted: 1})
		}
	}
	return h
}

// record writes line i again with only what hooks read: no ids of the account, usage, images or results' structure.
func record(t sessions.Transcript, i int, whole bool) json.RawMessage {
	line := t.Line(i)
	if line.Type == "queued_command" {
		queued := typed(line.Type).With("prompt", node.Text(line.Text))
		if !line.Injected {
			human := node.Object().With("kind", node.Text("human"))
			queued.With("commandMode", node.Text("prompt")).With("origin", human)
		}
		return typed("attachment").With("attachment", queued).JSON()
	}
	content := node.ListOf()
	for _, b := range line.Blocks {
		switch block := typed(b.Type); {
		case b.Call != nil:
			block.With("id", node.Text(b.ToolUseID)).With("name", node.Text(b.Call.Name))
			content.Items = append(content.Items, block.With("input", callInput(b.Call, whole)))
		case b.Type == "tool_result":
			block.With("tool_use_id", node.Text(b.ToolUseID))
			if whole {
				block.With("content", node.Text(excerpt.Clip(b.Text, resultChars)))
			}
			if b.IsError {
				block.With("is_error", verbatim([]byte("true")))
			}
			content.Items = append(content.Items, block)
		case whole:
			content.Items = append(content.Items, block.With(b.Type, node.Text(b.Text)))
		}
	}
	out := typed(line.Type)
	for _, field := range pyjson.Fields(t.Raw(i)) {
		flag := field.Key == "isMeta" || field.Key == "isCompactSummary" || field.Key == "isSidechain"
		if flag && string(field.Value) != "false" || whole && (field.Key == "entrypoint" || field.Key == "cwd") {
			out.With(field.Key, verbatim(field.Value))
		}
	}
	if line.Meta && out.Lookup("isMeta") == nil {
		out.With("isMeta", verbatim([]byte("true")))
	}
	return out.With("message", node.Object().With("content", content)).JSON()
}

func typed(kind string) *node.Node { return node.Object().With("type", node.Text(kind)) }

// verbatim is any JSON value as it is written. A number is the kind of node that is printed with no quoting.
func verbatim(raw []byte) *node.Node { return node.Literal(node.Number, string(raw)) }

// callInput is a call's whole input, or an outline that keeps its kind and what conditions on the history test.
func callInput(c *sessions.Call, whole bool) *node.Node {
	if whole && len(c.Input) > 0 {
		return verbatim(c.Input)
	}
	outline := node.Object()
	for _, field := range pyjson.Fields(c.Input) {
		switch field.Key {
		case "file_path", "notebook_path", "command", "skill", "name", "subagent_type",
			"run_in_background", "taskId", "subject", "status":
			outline.With(field.Key, verbatim(field.Value))
		case "old_string", "new_string", "content", "new_source", "prompt":
			if c.Kind != "" {
				outline.With(field.Key, node.Text(""))
			}
		case "edits":
			if edits := node.ListOf(); c.Kind == sessions.KindMultiEdit {
				outline.With(field.Key, edits)
				if len(c.Edits) > 0 {
					edits.Items = append(edits.Items,
						node.Object().With("old_string", node.Text("")).With("new_string", node.Text("")))
				}
			}
		}
	}
	return outline
}

func (h history) unpack() []byte {
	var out bytes.Buffer
	for _, e := range h.Lines {
		if e.Record != nil && json.Compact(&out, e.Record) == nil {
			out.WriteByte('\n')
		}
		out.Write(bytes.Repeat([]byte(`{"type":"omitted"}`+"\n"), max(e.Omitted, 0)))
	}
	return out.Bytes()
}
