package upstream

import (
	"bufio"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay/internal/python"
)

//go:embed driver/_hooktui_driver/*.py
var driver embed.FS

var driverSources = sync.OnceValue(func() []byte { return python.Sources(driver, "driver") })

const maxMessage = 256 << 20

// message is one line from the driver. It has one of these.
type message struct {
	// Running is the hook whose code starts now, and Test the number of the inline test that does.
	Running, Test *int
	// Report is how Hook has ended.
	Hook   int
	Report *report
	Ask    *question
	// Done is the answer to the request, and Fault why there is none.
	Done  json.RawMessage
	Fault string
}

// A process is a running driver.
type process struct {
	*sandbox.Process
	lines *bufio.Scanner
	// lastWords gets the end of its stderr, once that is closed.
	lastWords chan string
	// reword, if set, changes each line before it is decoded.
	reword func([]byte) []byte
}

// deathError says that the process ended, or was ended, in the middle of a request.
type deathError string

func (e deathError) Error() string { return string(e) }

func startProcess(ctx context.Context, box *sandbox.Box, command sandbox.Command) (*process, error) {
	started, err := box.Start(ctx, command)
	if err != nil {
		return nil, err
	}
	p := &process{Process: started, lines: bufio.NewScanner(started.Stdout), lastWords: make(chan string, 1)}
	p.lines.Buffer(make([]byte, 64<<10), maxMessage)
	go func() { p.lastWords <- lastLine(started.Stderr) }()
	_, _ = fmt.Fprintf(p.Stdin, "%s\n", driverSources()) // if it has died, the first request will say why
	return p, nil
}

// lastLine reads to the end, and keeps only the last line.
func lastLine(r io.Reader) string {
	last, buffer := "", make([]byte, 32<<10)
	for {
		n, err := r.Read(buffer)
		if text := strings.TrimSpace(string(buffer[max(n-300, 0):n])); text != "" {
			last = text[strings.LastIndexByte(text, '\n')+1:]
		}
		if err != nil {
			return last
		}
	}
}

// request sends a request, and decodes its answer into result. hear gets each message before that, and returns the
// answer to one that asks. The process is ended if it says nothing for as long as patience.
func (p *process) request(request, result any, patience time.Duration, hear func(*message) any) error {
	var hung atomic.Bool
	watchdog := time.AfterFunc(patience, func() {
		hung.Store(true)
		p.Close()
	})
	defer watchdog.Stop()
	out := json.NewEncoder(p.Stdin)
	_ = out.Encode(request) // a process that has died gives no line below
	for p.lines.Scan() {
		var m message
		line := p.lines.Bytes()
		if p.reword != nil {
			line = p.reword(line)
		}
		if err := json.Unmarshal(line, &m); err != nil {
			p.Close()
			return deathError("it garbled the driver's messages: " + err.Error())
		}
		watchdog.Stop()
		switch {
		case m.Fault != "":
			return errors.New(m.Fault)
		case m.Done != nil:
			return json.Unmarshal(m.Done, result)
		}
		if answer := hear(&m); m.Ask != nil {
			_ = out.Encode(answer)
		}
		watchdog.Reset(patience)
	}
	if p.lines.Err() != nil {
		p.Close()
	}
	status, _ := p.Wait() // the status says enough
	p.Close()
	if hung.Load() {
		return deathError(fmt.Sprintf("it was still running after %v, so Python was ended", patience))
	}
	how := fmt.Sprintf("exit status %d", status)
	if status < 0 {
		how = "a signal"
	}
	return deathError(strings.TrimSuffix("Python ended with "+how+": "+<-p.lastWords, ": "))
}
