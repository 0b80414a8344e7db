package testcase

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"github.com/hooktui/hooktui/internal/pyjson"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions"
)

// maxTrials ends the search for a smaller history. Each trial of a hook with Python callbacks starts a process.
const maxTrials = 200

// leastHistory finds lines of the transcript with which the hook decides the same, and of which each is needed.
func (c *Case) leastHistory(suffices func([][]byte) bool) ([][]byte, bool) {
	if suffices(nil) {
		return nil, true
	}
	t := c.event.Transcript()
	lines, ok := tail(t, nil, suffices)
	if !ok && len(t.Subagents()) > 0 {
		var theirs [][]byte // a test has one file, so their lines join the session's
		for _, agent := range t.Subagents() {
			theirs = append(theirs, records(agent, 0, agent.Len())...)
		}
		lines, ok = tail(t, theirs, suffices)
	}
	if !ok {
		return nil, false
	}
	limit := c.trials + maxTrials
	lines = least(lines, func(fewer [][]byte) bool { return len(fewer) > 0 && c.trials < limit && suffices(fewer) })
	for i := 0; i < len(lines) && c.trials < limit; i++ {
		plainer := slices.Clone(lines)
		plainer[i] = plain(lines[i])
		if !bytes.Equal(plainer[i], lines[i]) && suffices(plainer) {
			lines = plainer
		}
	}
	return lines, true
}

// least drops ever smaller runs of items wherever the rest suffice, until each that is left is needed.
func least[T any](items []T, suffice func([]T) bool) []T {
	for size, again := len(items), true; again; size = max(size/2, 1) {
		again = size > 1
		for i := 0; i < len(items); {
			fewer := slices.Concat(items[:i], items[min(i+size, len(items)):])
			if suffice(fewer) {
				items, again = fewer, true
			} else {
				i += size
			}
		}
	}
	return items
}

// tail tries ever longer ends of the transcript, each with more lines after it.
func tail(t sessions.Transcript, more [][]byte, suffices func([][]byte) bool) ([][]byte, bool) {
	lines := more
	for end, size := t.Len(), 8; end > 0; end, size = end-size, size*4 {
		lines = append(records(t, max(end-size, 0), end), lines...)
		if suffices(lines) {
			return lines, true
		}
	}
	return nil, false
}

// records are the lines that hooks read, without their bookkeeping.
func records(t sessions.Transcript, start, end int) (lines [][]byte) {
	for i := start; i < end; i++ {
		if kind := t.Type(i); kind == "progress" || kind == "other" || kind == "attachment" {
			continue
		}
		line := object(pyjson.Fields(t.Raw(i))).without(
			"uuid", "parentUuid", "sessionId", "timestamp", "cwd", "version", "gitBranch",
			"requestId", "promptId", "userType", "slug", "isSidechain", "agentId", "sourceToolAssistantUUID")
		if message := line.get("message"); message != nil {
			line = line.without("message").with("message",
				object(pyjson.Fields(message)).only("role", "content").json())
		}
		if line.get("payload") != nil { // an inline test has one form of transcript, whatever the client
			line = restated(t.Line(i))
		}
		if line.get("type") != nil {
			lines = append(lines, line.json())
		}
	}
	return lines
}

// restated writes a line anew from what it means.
func restated(line sessions.Line) object {
	var content [][]byte
	for _, b := range line.Blocks {
		block := object{}.with("type", text(b.Type))
		switch {
		case b.Call != nil && len(b.Call.Input) > 0:
			block = block.with("id", text(b.ToolUseID)).with("name", text(b.Call.Name)).with("input", b.Call.Input)
		case b.Type == "tool_result":
			block = block.with("tool_use_id", text(b.ToolUseID)).with("content", text(b.Text)).
				with("is_error", strconv.AppendBool(nil, b.IsError))
		default:
			block = block.with(b.Type, text(b.Text))
		}
		content = append(content, block.json())
	}
	out := object{}.with("type", text(line.Type))
	if line.Meta {
		out = out.with("isMeta", []byte("true"))
	}
	return out.with("message", object{}.with("role", text(line.Type)).with("content", list(content)).json())
}

// plain is a line as someone would write it: the message alone, and results without their text.
func plain(line []byte) []byte {
	fields := object(pyjson.Fields(line))
	message := object(pyjson.Fields(fields.get("message")))
	if message == nil {
		return line
	}
	var blocks [][]byte
	for raw := range rawjson.Value(message.get("content")).Elements() {
		block := object(pyjson.Fields(raw)).without("caller", "signature")
		if string(block.get("type")) == `"tool_result"` {
			block = block.without("content").with("content", text("ok"))
		}
		blocks = append(blocks, block.json())
	}
	if blocks != nil {
		message = message.without("content").with("content", list(blocks))
	}
	return fields.only("type").with("message", message.json()).json()
}

// enveloped is a file of the lines, filled in as those of an inline test are.
func enveloped(lines [][]byte) (file []byte) {
	for i, line := range lines {
		file = fmt.Appendf(file,
			`{"sessionId":"fixture","uuid":"fixture-%d","timestamp":"2026-01-01T00:00:00Z",%s`+"\n", i, line[1:])
	}
	return file
}

func list(items [][]byte) []byte {
	return slices.Concat([]byte("["), bytes.Join(items, []byte(",")), []byte("]"))
}
