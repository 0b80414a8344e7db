package codex

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"hash/maphash"
	"io"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

const (
	maxLine     = 128 << 20
	maxProblems = 100
	// filler may stand around a record: white space, NUL bytes and byte order marks.
	filler = " \t\r\n\x00\uFEFF"
	// recordStart is how the client begins each record. It finds one that follows a record that was cut short.
	recordStart = `{"timestamp":`
)

// A line is where a record lies in its file.
type line struct {
	offset, millis int64
	length, sum    uint32
	number         int32
	role           role
}

var seed = maphash.MakeSeed()

func checksum(data []byte) uint32 { return uint32(maphash.Bytes(seed, data)) }

// read is the record's JSON, or nil if the file no longer holds it.
func (l line) read(file io.ReaderAt) []byte {
	data := make([]byte, l.length)
	if n, _ := file.ReadAt(data, l.offset); n < len(data) || checksum(data) != l.sum {
		return nil
	}
	return data
}

// A scanner hands on the records of a file, and notes what is wrong with its lines.
type scanner struct {
	path     string
	visit    func(line, *record) // the record is valid only during the call
	progress func(n int64)       // may be nil
	notices  []core.Notice
	record   record
	done     bool // visit has seen enough
}

func (s *scanner) scan(file io.Reader) error {
	in := bufio.NewReaderSize(file, 64<<10)
	var long []byte
	var offset, told int64
	for number := int32(1); ; number++ {
		data, err := in.ReadSlice('\n')
		length := len(data)
		for long = long[:0]; errors.Is(err, bufio.ErrBufferFull); length += len(data) {
			if length <= maxLine {
				long = append(long, data...)
			}
			data, err = in.ReadSlice('\n')
		}
		if len(long) > 0 {
			long = append(long, data...)
			data = long
		}
		if length > maxLine {
			s.problem(number, fmt.Sprintf("the line is longer than %d MiB and was skipped", maxLine>>20), false)
		} else {
			s.line(data, offset, number)
		}
		offset += int64(length)
		if s.progress != nil && (offset-told > 1<<20 || err != nil) {
			s.progress(offset - told)
			told = offset
		}
		if errors.Is(err, io.EOF) || s.done {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// line keeps every whole record of a line.
func (s *scanner) line(data []byte, offset int64, number int32) {
	var broken error
	kept := 0
	for rest, tries := bytes.TrimLeft(data, filler), 0; len(rest) > 0 && tries < 16; {
		var end int
		var err error
		s.record, end, err = parseRecord(rest)
		if err == nil && rest[0] == '{' {
			at := offset + int64(len(data)-len(rest))
			s.visit(line{at, s.record.millis(), uint32(end), checksum(rest[:end]), number, s.record.role}, &s.record)
			rest, kept = bytes.TrimLeft(rest[end:], filler), kept+1
			continue
		}
		broken, tries = errors.Join(err, rawjson.ErrSyntax), tries+1
		next := bytes.Index(rest[1:], []byte(recordStart))
		if next < 0 {
			break
		}
		rest = rest[1+next:]
	}
	switch {
	case broken == nil:
	case kept > 0:
		s.problem(number, "part of the line is damaged; the whole records in it were kept", false)
	case errors.Is(broken, rawjson.ErrCut) && !bytes.HasSuffix(data, []byte("\n")):
		s.problem(number, "the last line is only half written and was left out", true)
	default:
		s.problem(number, "the line is not a JSON object and was skipped", false)
	}
}

func (s *scanner) problem(number int32, text string, unfinished bool) {
	if len(s.notices) < maxProblems {
		s.notices = append(s.notices, core.Notice{File: s.path, Line: int(number), Text: text, Unfinished: unfinished})
	} else if len(s.notices) == maxProblems {
		s.notices = append(s.notices, core.Notice{File: s.path, Text: "more lines have problems"})
	}
}
