package live

import (
	"bytes"
	"io"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/store"
	"github.com/hooktui/hooktui/sessions"
)

// Capture keeps what the hooks saw, and what any other hook could have seen, for a later replay.
func (c *Call) Capture() error {
	in, ev := c.inputs, c.inputs.event
	r := store.Capture{Payload: ev.Payload(), Lines: in.lines(), Before: new(ev.Before()), Time: c.began}
	r.Files = map[string]sessions.Input{}
	for _, file := range ev.PerFile() {
		if path := file.PathBefore(); path != ev.Path() {
			r.Files[path] = file.Before()
		}
	}
	if call := ev.Call(); call != nil && call.Script == nil {
		r.Script = new(ev.Script())
	}
	if ev.Name == sessions.Stop || ev.Name == sessions.SubagentStop {
		in.diff(uncommitted)
	}
	r.Diffs = in.diffs
	for _, d := range c.result.Decisions {
		if d.Verdict != nil {
			r.Verdicts = append(r.Verdicts, store.Verdict{Hook: d.Hook.Name, Fields: d.Verdict.Fields})
		}
	}
	return store.SaveCapture(r)
}

// lines is the length of the transcript that the hooks read. If none did, it is the number of lines that look
// like a JSON object, which takes no parsing.
func (in *inputs) lines() int {
	if in.opened != nil {
		return in.opened.Len()
	}
	file, err := disk.OpenRegular(sessions.TranscriptPath(in.event))
	if err != nil {
		return 0
	}
	defer file.Close()
	var count lineCount
	_, _ = io.Copy(&count, file) // a file that fails ends there
	return count.total()
}

// lineCount counts the lines written to it that open with a brace and close with one.
type lineCount struct {
	whole       int
	first, last byte // of the current line, blanks aside
}

func (c *lineCount) Write(p []byte) (int, error) {
	for part := range bytes.Lines(p) {
		if text := bytes.TrimSpace(part); len(text) > 0 {
			if c.first == 0 {
				c.first = text[0]
			}
			c.last = text[len(text)-1]
		}
		if part[len(part)-1] == '\n' {
			*c = lineCount{whole: c.total()}
		}
	}
	return len(p), nil
}

func (c *lineCount) total() int {
	const byteOrderMark = 0xEF
	if (c.first == '{' || c.first == byteOrderMark) && c.last == '}' {
		return c.whole + 1
	}
	return c.whole
}
