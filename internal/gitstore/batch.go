package gitstore

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/hooktui/hooktui/internal/process"
)

// idle is how long a batch lives after an answer.
const idle = 2 * time.Second

// A batch is a running git that answers many questions, such as `git cat-file --batch`. Starting git costs far more
// than an answer. It ends by itself, and is not safe for concurrent use.
type batch struct {
	name   string
	in     io.Writer
	out    *bufio.Reader
	stderr bytes.Buffer
	end    func()
	expiry *time.Timer
}

// startBatch starts git, which then waits for the first question.
func (g Git) startBatch(args ...string) (*batch, error) {
	b, cmd := &batch{name: args[0]}, g.command(args...)
	cmd.Stderr, cmd.WaitDelay = &b.stderr, time.Second
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	wait, err := process.Start(cmd)
	if err != nil {
		return nil, err
	}
	b.in, b.out = in, bufio.NewReaderSize(out, 64<<10)
	b.end = sync.OnceFunc(func() {
		_ = cmd.Process.Kill() // it may have ended by itself
		_ = wait()
	})
	b.expiry = time.AfterFunc(time.Hour, b.end)
	return b, nil
}

// hold keeps a batch alive for one more question. It is false for one that is nil or has ended.
func (b *batch) hold() bool { return b != nil && b.expiry.Stop() }

// ask writes a question and has read take the answer. If that fails, or takes longer than patience, the batch ends.
func (b *batch) ask(question string, patience time.Duration, read func(*bufio.Reader) error) error {
	b.expiry.Reset(patience)
	_, err := io.WriteString(b.in, question)
	if err == nil {
		err = read(b.out)
	}
	inTime := b.expiry.Stop()
	if err != nil {
		b.end()
		return failure(b.name, b.stderr.String(), "it gave no answer")
	}
	if inTime {
		b.expiry.Reset(idle)
	}
	return nil
}
