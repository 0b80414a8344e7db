package codex

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/internal/hookreply"
	"github.com/hooktui/hooktui/internal/rawjson"
)

// A result is what the output of a direct command says.
type result struct {
	outcome outcome
	process string // its id, if it is still running
	body    string
}

// readResult parts the client's heading, such as "Process exited with code 0", from what the command printed.
func readResult(text string) result {
	if old := rawjson.Value(text); old.IsObject() && old.Get("metadata", "exit_code") != nil {
		text = fmt.Sprintf("Exit code: %s\nOutput:\n%s", old.Get("metadata", "exit_code"), old.Get("output").Str())
	}
	heading, body, found := strings.Cut(text, "\nOutput:\n")
	if !found {
		return result{body: text}
	}
	r := result{body: body}
	for line := range strings.SplitSeq(heading, "\n") {
		last := line[strings.LastIndexByte(line, ' ')+1:]
		switch {
		case strings.HasPrefix(line, "Process running with session ID "):
			r.process = last
		case !strings.HasPrefix(line, "Process exited with code ") && !strings.HasPrefix(line, "Exit code: "):
		case last == "0":
			r.outcome = succeeded
		default:
			r.outcome = failed
		}
	}
	return r
}

// outputOf is the index of the record that told the model of a call's end, or none.
func outputOf(c *call) int {
	if c.run != nil {
		return c.run.output
	}
	return c.output
}

// printed is what a command printed, if a record has that alone.
func (t *thread) printed(c *call) (string, bool) {
	if output := t.record(c.item).output; output.IsString() {
		return output.Str(), true
	}
	if c.run != nil || c.output == none {
		return "", false
	}
	return readResult(joined(t.record(c.output).output)).body, true
}

// response is the tool_response of a call, or nil if no record holds it.
func (t *thread) response(c *call) rawjson.Value {
	direct := c.run == nil && c.output != none
	switch {
	case c.Name == bash && c.polled && direct:
		return quote(readResult(joined(t.record(c.output).output)).body)
	case c.Name == bash:
		if text, ok := t.printed(c); ok {
			return quote(t.truncated(c, text))
		}
	case c.item != none && t.lines[c.item].role == mcpItem:
		return t.record(c.item).output.AppendCompact(nil)
	case direct:
		return quote(joined(t.record(c.output).output))
	case c.item != none:
		return quote(patchResponse(t.record(c.item).payload))
	}
	return nil
}

func patchResponse(payload rawjson.Value) string {
	millis := integer(payload.Get("completed_at_ms")) - integer(payload.Get("started_at_ms"))
	seconds := strconv.FormatFloat(math.Round(float64(millis)/100)/10, 'f', -1, 64)
	stdout := cmp.Or(payload.Get("item", "stdout").Str(), payload.Get("stdout").Str())
	return "Exit code: 0\nWall time: " + seconds + " seconds\nOutput:\n" + stdout
}

const (
	maxResponse = 40_000 // bytes
	// itemCutMark stands where the client cut an output before it stored it.
	itemCutMark = "\n... command output truncated for persistence ...\n"
)

var cutHeading = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(
		`Warning: truncated output \(original token count: (\d+)\)\nTotal output lines: (\d+)\n\n`)
})

// truncated cuts the middle from a long output, as the client does for hooks. Where the item was cut too, the whole
// size is taken from what the model was told.
func (t *thread) truncated(c *call, text string) string {
	if len(text) <= maxResponse || c.item == none {
		return text
	}
	tokens := (len(text) + hookreply.BytesPerToken - 1) / hookreply.BytesPerToken
	lines := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
	if strings.Contains(text, itemCutMark) {
		if told := cutHeading().FindStringSubmatch(joined(t.record(outputOf(c)).output)); told != nil {
			tokens, _ = strconv.Atoi(told[1])
			lines, _ = strconv.Atoi(told[2])
		}
	}
	head, tail := text[:maxResponse/2], text[len(text)-maxResponse/2:]
	return fmt.Sprintf("Warning: truncated output (original token count: %d)\nTotal output lines: %d\n\n"+
		"%s…%d tokens truncated…%s", tokens, lines, strings.ToValidUTF8(head, ""),
		tokens-maxResponse/hookreply.BytesPerToken,
		strings.ToValidUTF8(tail, ""))
}
