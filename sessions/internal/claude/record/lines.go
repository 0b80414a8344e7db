package record

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/hooktui/hooktui/internal/rawjson"
)

// A Problem is something wrong with one line.
type Problem struct {
	Line    int
	Text    string
	Cause   string // the part of Text that says what is wrong, without what was done about it
	Growing bool   // the rest of the line may still be written
}

// maxProblems is how many problems of one file are listed. The rest are counted.
const maxProblems = 100

// A chunk is a run of whole lines. Its line numbers count from its own start until the file is put together.
type chunk struct {
	off      int64
	records  []Record
	lines    int
	problems []Problem
	unlisted int
	// numbered means that the records' line numbers count from the file's start.
	numbered bool
	// length and sum are those of its bytes, if the feeder takes sums.
	length int
	sum    uint64
}

// problem notes what is wrong with the current line, such as "the line is not JSON", and what was done about it,
// such as " and was skipped".
func (ch *chunk) problem(cause, remedy string) {
	if len(ch.problems) == maxProblems {
		ch.unlisted++
		return
	}
	ch.problems = append(ch.problems, Problem{ch.lines, cause + remedy, cause, cause == halfWritten})
}

const halfWritten = "the last line is only half written"

// parseChunk parses buf, which lies at ch.off in its file. scratch is room to collect the records in.
func (p *parser) parseChunk(ch *chunk, buf []byte, scratch []Record) []Record {
	p.buf, p.base, ch.records = buf, ch.off, scratch[:0]
	for start := 0; start < len(buf); {
		end := len(buf)
		if n := bytes.IndexByte(buf[start:], '\n'); n >= 0 {
			end = start + n
		}
		ch.lines++
		p.parseLine(ch, start, end)
		start = end + 1
	}
	scratch, ch.records = ch.records, append([]Record(nil), ch.records...)
	return scratch
}

// parseLine keeps every record of the line buf[start:end] that can be saved.
func (p *parser) parseLine(ch *chunk, start, end int) {
	first := len(ch.records)
	var broken error
	padded, adrift := false, false
	// A search through damage can read nested values many times over. The budget keeps its cost linear.
	for at, budget := start, 16*(end-start); budget > 0; {
		var nul bool
		at, nul = p.skipFiller(at, end)
		padded = padded || nul
		if at == end {
			break
		}
		rec, stop, err := Record{}, at, rawjson.ErrSyntax
		if p.buf[at] == '{' {
			rec, stop, err = p.read(at, end)
		}
		if err == nil && (!adrift || p.standsAlone(&rec, stop, end)) {
			rec.Line = int32(ch.lines)
			ch.records = append(ch.records, rec)
			if p.odd != "" {
				ch.problem(p.odd+" has an unexpected shape", " and was ignored")
			}
			at, adrift = stop, false
			continue
		}
		if broken == nil {
			broken = err
		}
		next := bytes.Index(p.buf[at+1:end], []byte(`{"`))
		if next < 0 || errors.Is(err, rawjson.ErrDepth) {
			break
		}
		at, adrift, budget = at+1+next, true, budget-(stop-at)-1
	}
	switch kept := len(ch.records) - first; {
	case broken != nil && kept > 0:
		ch.problem("part of the line is damaged", "; the whole records in it were kept")
	case end == len(p.buf) && errors.Is(broken, rawjson.ErrCut):
		ch.problem(halfWritten, " and was left out")
	case broken != nil && !p.isValue(start, end):
		ch.problem("the line is "+broken.Error(), " and was skipped")
	case broken != nil:
		ch.problem("the line is not a JSON object", " and was skipped")
	case kept > 1:
		ch.problem(fmt.Sprintf("%d records share the line", kept), "; all were kept")
	case padded:
		ch.problem("NUL bytes were skipped", "")
	case kept == 1:
		ch.records[first].Flags |= Plain
	}
}

func (p *parser) isValue(start, end int) bool {
	_, err := rawjson.Parse(p.buf[start:end])
	return err == nil
}

// standsAlone tells a record found within damage from an object nested in the damaged one.
func (p *parser) standsAlone(rec *Record, stop, end int) bool {
	next, _ := p.skipFiller(stop, end)
	return rec.Flags.Has(Known) && (next == end || p.buf[next] == '{')
}

const bom = "\uFEFF"

// skipFiller passes white space, byte order marks and NUL bytes, and reports whether there were any of the last.
func (p *parser) skipFiller(at, end int) (next int, nul bool) {
	for at < end {
		switch ch := p.buf[at]; {
		case ch == ' ' || ch == '\t' || ch == '\r':
			at++
		case ch == 0:
			at, nul = at+1, true
		case ch == bom[0] && bytes.HasPrefix(p.buf[at:end], []byte(bom)):
			at += len(bom)
		default:
			return at, nul
		}
	}
	return at, nul
}
