package process

import (
	"cmp"
	"io"
	"strings"
	"sync"
	"time"
)

// MaxOutput is how many bytes of stdout, and of stderr, are kept by default.
const MaxOutput = 256 << 10

// Output keeps the start of a command's two streams. It takes the rest too, so that the command never blocks.
type Output struct{ Stdout, Stderr stream }

// NewOutput keeps limit bytes of each stream, or with 0 [MaxOutput]. The writers, which may be nil, get what is kept as
// it comes, and are written one at a time.
func NewOutput(limit int, stdout, stderr io.Writer) *Output {
	limit, turn := cmp.Or(limit, MaxOutput), &sync.Mutex{}
	return &Output{stream{limit: limit, echo: stdout, turn: turn}, stream{limit: limit, echo: stderr, turn: turn}}
}

// Result is the output, once nothing writes to it, with how the command ended.
func (o *Output) Result(exitCode int, took time.Duration, timedOut bool) *Result {
	return &Result{
		Stdout: o.Stdout.kept.String(), Stderr: o.Stderr.kept.String(), Truncated: o.Stdout.lost || o.Stderr.lost,
		ExitCode: exitCode, Duration: took, TimedOut: timedOut,
	}
}

type stream struct {
	limit int
	echo  io.Writer
	turn  *sync.Mutex
	kept  strings.Builder
	lost  bool
}

func (s *stream) Write(p []byte) (int, error) {
	room := min(len(p), s.limit-s.kept.Len())
	s.kept.Write(p[:room])
	s.lost = s.lost || room < len(p)
	if s.echo != nil && room > 0 {
		s.turn.Lock()
		defer s.turn.Unlock()
		_, _ = s.echo.Write(p[:room]) // the result has it anyway
	}
	return len(p), nil
}
