// Package report writes what the engine decided: as JSON for programs, and as text for people.
package report

import (
	"io"
	"runtime"

	"github.com/hooktui/hooktui/replay"
)

// Writer writes results one after another. Nothing is certain to be written before Flush, and until then the results
// must stay as they are and their session open.
type Writer interface {
	Write(r *replay.Result) error
	Flush() error
}

const (
	bufferBytes  = 256 << 10
	batchResults = 64
)

// JSON writes one object a line for each event. Nothing is redacted or escaped for display.
func JSON(w io.Writer) Writer { return &jsonWriter{out: w} }

// jsonWriter encodes batches on other cores, since reading payloads back costs as much as deciding the events.
type jsonWriter struct {
	out   io.Writer
	batch []*replay.Result
	busy  []chan *encoder // in order
	idle  []*encoder
	err   error
}

func (j *jsonWriter) Write(r *replay.Result) error {
	j.batch = append(j.batch, r)
	if len(j.batch) == batchResults {
		j.start()
		j.finish(runtime.GOMAXPROCS(0) + 1)
	}
	return j.err
}

func (j *jsonWriter) Flush() error {
	j.start()
	j.finish(0)
	return j.err
}

func (j *jsonWriter) start() {
	if len(j.idle) == 0 {
		j.idle = append(j.idle, newEncoder())
	}
	e, batch, done := j.idle[0], j.batch, make(chan *encoder, 1)
	j.idle, j.batch, j.busy = j.idle[1:], nil, append(j.busy, done)
	go func() {
		e.out = e.out[:0]
		for _, r := range batch {
			e.add(r)
		}
		done <- e
	}()
}

// finish writes the oldest batches, until at most left are still being encoded.
func (j *jsonWriter) finish(left int) {
	for ; len(j.busy) > left; j.busy = j.busy[1:] {
		e := <-j.busy[0]
		j.idle = append(j.idle, e)
		if j.err == nil && len(e.out) > 0 {
			_, j.err = j.out.Write(e.out)
		}
	}
}
