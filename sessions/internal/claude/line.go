package claude

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// Line decodes line i.
func (ix *index) Line(i int) (line core.Line) {
	switch ix.lines[i].typ {
	case record.QueuedCommand:
		queued := rawjson.Value(ix.Raw(i)).Get("attachment")
		line.Text = strings.Join(record.Texts(queued.Get("prompt")), " ")
		line.Injected = queued.Get("commandMode").Str() != "prompt" || queued.Get("origin", "kind").Str() != "human"
	case record.User:
		line = record.Extract(ix.lines[i].Span, ix.file, decodeLine)
		line.Injected = record.IsInjected(line.Text)
	case record.Assistant:
		if u := ix.callAlone(i); u == nil {
			line = record.Extract(ix.lines[i].Span, ix.file, decodeLine)
		} else if call := decodeUse(u, ix); call.Input != nil {
			line.Blocks = []core.Block{{Type: "tool_use", Call: call, ToolUseID: u.ID}}
		}
	}
	line.Type = ix.Type(i)
	return line
}

// decodeLine goes over the line once. Of two members with one name the last counts.
func decodeLine(raw rawjson.Value) (line core.Line) {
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
	return line
}

func decodeContent(c *rawjson.Cursor) (blocks []core.Block) {
	if c.Peek() == '"' {
		return []core.Block{{Type: "text", Text: c.Value().Str()}}
	}
	for items := c.Array(); items.Next(); {
		if block, ok := decodeBlock(c); ok {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func decodeBlock(c *rawjson.Cursor) (core.Block, bool) {
	switch raw := record.ReadBlock(c); string(raw.Type.Bytes()) {
	case "text":
		return core.Block{Type: "text", Text: raw.Text.Str()}, true
	case "thinking":
		return core.Block{Type: "thinking", Text: raw.Thinking.Str()}, true
	case "tool_use":
		call := core.ParseCall(raw.Name.Str(), slices.Clone(raw.Input))
		call.ID = raw.ID.Str()
		return core.Block{Type: "tool_use", Call: call, ToolUseID: call.ID}, true
	case "tool_result":
		return core.Block{
			Type: "tool_result", Text: strings.Join(record.Texts(raw.Content), ""), ToolUseID: raw.UseID.Str(),
			IsError: raw.IsError.Truthy(),
		}, true
	}
	return core.Block{}, false
}
