package sessions

import (
	"slices"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/record"
)

// A Line is one line of a Transcript.
type Line struct {
	Type   string
	Text   string // a message's text blocks, joined by a space; the prompt of a queued_command
	Blocks []Block

	Meta, CompactSummary bool
	Injected             bool // another agent or a schedule wrote it
}

// A Block is one part of a message.
type Block struct {
	Type      string // text, thinking, tool_use or tool_result
	Text      string
	Call      *Call  // tool_use
	ToolUseID string // tool_use, tool_result
	IsError   bool   // tool_result
}

// Line decodes line i.
func (t Transcript) Line(i int) Line {
	line := Line{Type: t.Type(i)}
	switch t.at(i).typ {
	case record.QueuedCommand:
		line.Text = strings.Join(record.Texts(rawjson.Value(t.Raw(i)).Get("attachment", "prompt")), " ")
	case record.User:
		t.decode(i, &line)
		line.Injected = record.IsInjected(line.Text)
	case record.Assistant:
		if u := t.ix.callAlone(i); u == nil {
			t.decode(i, &line)
		} else if call := decodeUse(u, t.ix); call.Input != nil {
			line.Blocks = []Block{{Type: "tool_use", Call: call, ToolUseID: u.ID}}
		}
	}
	return line
}

// lineBuffers are reused, since little of a line outlasts its decoding.
var lineBuffers = sync.Pool{New: func() any { return new([]byte) }}

func (t Transcript) decode(i int, line *Line) {
	buf := lineBuffers.Get().(*[]byte)
	defer lineBuffers.Put(buf)
	*buf, _ = t.at(i).Append((*buf)[:0], t.ix.file)
	line.decode(*buf)
}

// decode goes over the line once. Of two members with one name the last counts.
func (line *Line) decode(raw rawjson.Value) {
	c := rawjson.At(raw, 0)
	for it := c.Object(); it.Next(); {
		switch string(it.Key) {
		case "message":
			line.Blocks = nil
			for members := c.Object(); members.Next(); {
				if string(members.Key) == "content" {
					line.Blocks = decodeContent(&c)
				}
			}
		case "isMeta":
			line.Meta = c.Value().Truthy()
		case "isCompactSummary":
			line.CompactSummary = c.Value().Truthy()
		}
	}
	var texts []string
	for _, block := range line.Blocks {
		if block.Type == "text" {
			texts = append(texts, block.Text)
		}
	}
	line.Text = strings.Join(texts, " ")
}

func decodeContent(c *rawjson.Cursor) (blocks []Block) {
	if c.Peek() == '"' {
		return []Block{{Type: "text", Text: c.Value().Str()}}
	}
	for items := c.Array(); items.Next(); {
		if block, ok := decodeBlock(c); ok {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func decodeBlock(c *rawjson.Cursor) (Block, bool) {
	switch raw := record.ReadBlock(c); string(raw.Type.Bytes()) {
	case "text":
		return Block{Type: "text", Text: raw.Text.Str()}, true
	case "thinking":
		return Block{Type: "thinking", Text: raw.Thinking.Str()}, true
	case "tool_use":
		call := ParseCall(raw.Name.Str(), slices.Clone(raw.Input))
		call.ID = raw.ID.Str()
		return Block{Type: "tool_use", Call: call, ToolUseID: call.ID}, true
	case "tool_result":
		return Block{Type: "tool_result", Text: strings.Join(record.Texts(raw.Content), ""), ToolUseID: raw.UseID.Str(), IsError: raw.IsError.Truthy()}, true
	}
	return Block{}, false
}
