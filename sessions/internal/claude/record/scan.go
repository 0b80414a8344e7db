package record

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"
)

// MaxLine is the length in bytes of the longest line that is read.
const MaxLine = 128 << 20

const chunkBytes = 256 << 10

// A File is what a scan found, in file order.
type File struct {
	Records  []*Record
	Problems []Problem
	Calls    int // tool calls

	roles [CustomTitle + 1]int
}

// Count is how many records have a role.
func (f *File) Count(role Role) int { return f.roles[role] }

// Scan reads the first size bytes of a file in one pass, parsing on every core. progress, if not nil, is told
// how many more bytes have been read, one call at a time.
func Scan(file io.ReaderAt, size int64, progress func(n int64)) (*File, error) {
	return scan(&feeder{file: file, size: size, progress: progress, step: chunkBytes, limit: MaxLine})
}

func scan(f *feeder) (*File, error) {
	var workers sync.WaitGroup
	for range min(int64(runtime.GOMAXPROCS(0)), (f.size-f.off)/int64(f.step)+1) - 1 {
		workers.Go(f.work)
	}
	f.work()
	workers.Wait()
	if f.err != nil {
		return nil, f.err
	}
	return join(f.chunks), nil
}

// A feeder deals out a file in chunks that end at line ends.
type feeder struct {
	file        io.ReaderAt
	progress    func(int64)
	step, limit int
	sums        bool

	mu        sync.Mutex
	off, size int64
	chunks    []*chunk
	err       error
}

func (f *feeder) work() {
	p := newParser()
	var buf []byte
	var scratch []Record
	for {
		var ch *chunk
		ch, buf = f.next(buf)
		if ch == nil {
			return
		}
		if f.sums {
			ch.length, ch.sum = len(buf), checksum(buf)
		}
		scratch = p.parseChunk(ch, buf, scratch)
	}
}

// next reads the next chunk into buf. A line that is too long gives a chunk with no bytes.
func (f *feeder) next(buf []byte) (*chunk, []byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.off >= f.size {
		return nil, nil
	}
	ch := &chunk{off: f.off}
	f.chunks = append(f.chunks, ch)
	buf = f.read(buf, f.off, f.step)
	length := int64(bytes.LastIndexByte(buf, '\n') + 1)
	hasLineEnd := length > 0
	if !hasLineEnd {
		length = f.lineLength(buf)
	}
	if hasLineEnd {
		buf = buf[:length]
	} else if length > int64(f.limit) {
		ch.lines++
		ch.problem(fmt.Sprintf("the line is longer than %d MiB", f.limit>>20), " and was skipped")
		buf = buf[:0]
	} else {
		buf = f.read(buf, f.off, int(length))
	}
	f.off += length
	if f.progress != nil {
		f.progress(length)
	}
	return ch, buf
}

// lineLength measures the line at f.off, whose start is in buf, without holding it.
func (f *feeder) lineLength(buf []byte) int64 {
	for at := f.off + int64(len(buf)); at < f.size; at += int64(len(buf)) {
		buf = f.read(buf, at, f.step)
		if n := bytes.IndexByte(buf, '\n'); n >= 0 {
			return at + int64(n) + 1 - f.off
		}
	}
	return f.size - f.off
}

// read reads up to n bytes. If the file has shrunk or fails, it ends where the read did.
func (f *feeder) read(buf []byte, at int64, n int) []byte {
	n = int(min(int64(n), f.size-at))
	if n > cap(buf) {
		buf = make([]byte, n)
	}
	got, err := f.file.ReadAt(buf[:n], at)
	if got < n {
		f.size = at + int64(got)
		if !errors.Is(err, io.EOF) {
			f.err = err
		}
	}
	return buf[:got]
}

// join numbers the chunks' lines through.
func join(chunks []*chunk) *File {
	total := 0
	for _, ch := range chunks {
		total += len(ch.records)
	}
	out := &File{Records: make([]*Record, 0, total)}
	line, unlisted := 0, 0
	for _, ch := range chunks {
		for i := range ch.records {
			r := &ch.records[i]
			if !ch.numbered {
				r.Line += int32(line)
			}
			if r.Role == Reply {
				out.Calls += len(r.Blocks)
			}
			out.roles[r.Role]++
			out.Records = append(out.Records, r)
		}
		ch.numbered = true
		listed := min(len(ch.problems), maxProblems-len(out.Problems))
		for _, p := range ch.problems[:listed] {
			p.Line += line
			out.Problems = append(out.Problems, p)
		}
		line, unlisted = line+ch.lines, unlisted+ch.unlisted+len(ch.problems)-listed
	}
	if unlisted > 0 {
		out.Problems = append(out.Problems, Problem{Text: fmt.Sprintf("%d more lines have problems", unlisted)})
	}
	return out
}
