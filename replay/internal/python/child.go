package python

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/process"
	"github.com/hooktui/hooktui/replay/internal/declare"
)

const (
	startLimit = 20 * time.Second
	// grace is how long a child that has been interrupted gets before it is killed.
	grace           = time.Second
	maxMessageBytes = 256 << 20
)

// child is one Python process. It serves one request at a time.
type child struct {
	cmd      *exec.Cmd
	wait     func() error
	requests io.WriteCloser
	replies  *bufio.Scanner
	stderr   tail
	// executable is the interpreter itself, behind any launcher.
	executable string
	dead       bool
	// tested means that it has run inline tests. It has the state and the variables that the last one left.
	tested bool
}

// reply is the end of a request.
type reply struct {
	Value   json.RawMessage
	Fault   *fault
	Unknown *contexts.UnknownError
	// Refused means that Unknown is a side effect that the guard stopped, such as starting a program.
	Refused bool
	// ReadDisk means that the callback looked at the project as it is today.
	ReadDisk bool `json:"read_disk"`
	Notes    [][2]string
	Printed  string
	// Opened are the files that Python read meanwhile.
	Opened []string
	// Stateful means that some hook has used the session's state.
	Stateful bool
}

// fault is an exception, or the end of the process, with the user's line.
type fault struct {
	Type string `json:"type"`
	Text string `json:"text"`
	File string `json:"file"`
	Line int    `json:"line"`
}

// The types of fault that are no exception of the user's.
const (
	overdue = "Overdue"
	crashed = "Crash"
)

type asker func(op string, args json.RawMessage) (any, error)

func start(program string) (*child, error) {
	c := &child{cmd: exec.Command(program, "-B", "-X", "utf8", "-c", Boot)}
	c.cmd.Env = append(os.Environ(), "PYTHONHASHSEED=0") // sets iterate alike in every replay
	c.cmd.Stderr, c.cmd.WaitDelay = &c.stderr, grace
	var err error
	if c.requests, err = c.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	stdout, err := c.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if c.wait, err = process.Start(c.cmd); err != nil {
		return nil, err
	}
	c.replies = bufio.NewScanner(stdout)
	c.replies.Buffer(nil, maxMessageBytes)
	hello := c.request(json.RawMessage(sources()), startLimit, nil)
	if hello.Fault != nil || json.Unmarshal(hello.Value, &c.executable) != nil {
		c.kill()
		first, _, _ := strings.Cut(strings.TrimSpace(c.stderr.String()), "\n")
		return nil, errors.New(first)
	}
	return c, nil
}

// request sends a message and answers the child's questions until it replies. If the child dies or outlasts the
// limit, the reply has a fault and the child is dead.
func (c *child) request(message any, limit time.Duration, answer asker) reply {
	var late atomic.Bool
	timer := time.AfterFunc(limit+grace, func() {
		late.Store(true)
		_ = c.cmd.Process.Kill() // it may have ended already
	})
	defer timer.Stop()
	deadline := time.Now().Add(limit + grace)
	for c.send(message) == nil && c.replies.Scan() {
		var received struct {
			reply
			Ask  string
			Args json.RawMessage
		}
		if json.Unmarshal(c.replies.Bytes(), &received) != nil || received.Ask != "" && answer == nil {
			break
		}
		if received.Ask == "" {
			for _, file := range received.Opened {
				disk.NoteInput(file)
			}
			return received.reply
		}
		// The wait for a model is not the callback's time.
		left, paused := time.Until(deadline), (received.Ask == "question" || received.Ask == "evaluate") && timer.Stop()
		message = envelope(answer(received.Ask, received.Args))
		if paused {
			deadline = time.Now().Add(left)
			timer.Reset(left)
		}
	}
	c.kill()
	f := &fault{Type: crashed, Text: "Python ended: " + c.cmd.ProcessState.String()}
	if late.Load() {
		f.Type = overdue
	}
	f.File, f.Line = innermostLine(c.stderr.String())
	return reply{Fault: f}
}

func envelope(value any, err error) map[string]any {
	if unknown := contexts.AsUnknown(err); unknown != nil {
		return map[string]any{"unknown": unknown.Reason, "why": unknown.Why}
	}
	if err != nil {
		return map[string]any{"error": err.Error(), "needs_tool_call": errors.Is(err, declare.ErrNeedsCall)}
	}
	return map[string]any{"value": value}
}

func (c *child) send(message any) error {
	line, ok := message.(json.RawMessage)
	if !ok {
		var err error
		if line, err = json.Marshal(message); err != nil {
			return fmt.Errorf("encoding a message for Python: %w", err)
		}
	}
	_, err := c.requests.Write(append(line[:len(line):len(line)], '\n'))
	return err
}

func (c *child) kill() {
	if !c.dead {
		c.dead = true
		c.requests.Close()
		_ = c.cmd.Process.Kill() // it may have ended already
		_ = c.wait()             // the status is in ProcessState
	}
}

var dumpedFrame = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`File "([^"<][^"]*)", line (\d+)`) })

// innermostLine reads the user's line from the last stack that Python dumped as it crashed or hung.
func innermostLine(stderr string) (file string, line int) {
	// The kill may have cut the very last one short.
	for _, stack := range slices.Backward(strings.Split(stderr, "(most recent call first)")) {
		for _, frame := range dumpedFrame().FindAllStringSubmatch(stack, -1) {
			if !strings.Contains(frame[1], "/lib/python") {
				line, _ = strconv.Atoi(frame[2]) // the regex took digits
				return frame[1], line
			}
		}
	}
	return "", 0
}

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	data []byte
}

const tailBytes = 32 << 10

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, p...)
	t.data = t.data[max(0, len(t.data)-tailBytes):]
	return len(p), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.data)
}
