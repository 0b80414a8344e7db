// Package streamlog translates a log of `claude -p --output-format stream-json` into the transcript that it stands for.
//
// Each line of the log becomes one line of the transcript, so line numbers hold for both. A record that says nothing
// about hooks, such as a part of a message, becomes a blank line. A damaged line is copied, for the reader of
// transcripts to report. A first pass makes a plan, since a record can depend on later ones; a second writes.
package streamlog

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// headBytes is how far into a file its first record is looked for.
const headBytes = 1 << 20

// Is reports whether the first record of a file spells its session's id as a log does.
func Is(file core.Handle) bool {
	for lines := scanLines(file, min(file.Size, headBytes)); lines.Scan(); {
		if r := parse(lines.Bytes()); r.text("type") != "" {
			return r["session_id"] != nil && r["sessionId"] == nil
		}
	}
	return false
}

// A Translation is the transcript of a log.
type Translation struct {
	core.Handle
	Notices []core.Notice
	// HasRuns says that the log records the runs of hooks at all events, and not only at the start.
	HasRuns bool
}

// Translate writes the transcript of a log. The notices are about path.
func Translate(log core.Handle, path string) (Translation, error) {
	p := newPlan(path)
	lines := scanLines(log, log.Size)
	for lines.Scan() {
		p.add(parse(lines.Bytes()))
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return Translation{}, fmt.Errorf("line %d is longer than %d MiB", p.line+1, record.MaxLine>>20)
	}
	err, out := lines.Err(), &core.Spool{}
	lines = scanLines(log, log.Size)
	for n := 1; err == nil && lines.Scan(); n++ {
		line := lines.Bytes()
		if r := parse(line); r != nil {
			line = append(p.steps[n].translate(r), '\n')
		}
		_, err = out.Write(line)
	}
	if err := errors.Join(err, lines.Err()); err != nil {
		out.Close()
		return Translation{}, err
	}
	transcript, err := out.Handle()
	return Translation{transcript, p.notices, p.watched}, err
}

// scanLines gives each line with its line end, so that half a last line stays one.
func scanLines(file io.ReaderAt, size int64) *bufio.Scanner {
	lines := bufio.NewScanner(io.NewSectionReader(file, 0, size))
	lines.Buffer(make([]byte, min(size+1, 32<<10)), record.MaxLine)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		end := bytes.IndexByte(data, '\n') + 1
		if cr := bytes.Index(data[:cmp.Or(end, len(data))], []byte("}\r{")); cr >= 0 { // a line end of CR alone
			end = cr + len("}\r")
		}
		if end == 0 && atEOF {
			end = len(data)
		}
		if end == 0 {
			return 0, nil, nil
		}
		return end, data[:end], nil
	})
	return lines
}

// An entry is the members of one record of a log. They are valid until the next line is read.
type entry map[string]rawjson.Value

// parse is nil for a line that is not one JSON object.
func parse(line []byte) entry {
	c, r := rawjson.At(bytes.TrimPrefix(line, []byte("\uFEFF")), 0), entry{}
	if c.Peek() != '{' {
		return nil
	}
	for it := c.Object(); it.Next(); {
		key := string(it.Key)
		r[key] = c.Value()
	}
	if !c.Ended() {
		return nil
	}
	return r
}

func (r entry) text(key string) string { return r[key].Str() }

// kind is the subtype of a system record, and the type of any other.
func (r entry) kind() string {
	if r.text("type") == "system" {
		return r.text("subtype")
	}
	return r.text("type")
}
