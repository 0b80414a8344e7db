package claude

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// A waitLog lists each change in what a file is waiting for.
type waitLog []waitState

type waitState struct {
	from int    // it holds for cuts of at least this many lines
	why  string // by captain-hook's rules
	task string // something that the client would list in background_tasks
}

// waitAt is what the file is waiting for after its first n lines.
func (ix *index) waitAt(n int) waitState {
	if ix == nil {
		return waitState{}
	}
	log := *ix.waits()
	return log[sort.Search(len(log), func(i int) bool { return log[i].from > n })-1]
}

// A wait is a call that the session may be waiting for.
type wait struct {
	call  indexCall
	why   string
	ended bool // for good: by an error, or by a stop call
}

// A waitTracker follows a file line by line. Its lists hold the latest entry last, and are pruned from that end.
type waitTracker struct {
	ix                    *index
	turn, launched, tasks []*wait
	byID, byTask          map[string]*wait

	queue         []string
	notifications int            // queued items that are task notifications
	held          map[string]int // for each call that was ever named in the queue, how many queued items name it
	notified      map[string]bool
}

func (ix *index) logWaits() *waitLog {
	w := waitTracker{
		ix: ix, byID: map[string]*wait{}, byTask: map[string]*wait{}, held: map[string]int{},
		notified: map[string]bool{},
	}
	log, next := waitLog{{}}, 0
	due := map[int][]indexCall{}
	for i, line := range ix.lines {
		if line.flags.Has(record.OpensNative) {
			w.turn = nil
		}
		w.read(i, line)
		for _, c := range due[i] {
			w.answered(c, i+1)
		}
		for ; next < len(ix.calls) && int(ix.calls[next].line) == i; next++ {
			c := ix.calls[next]
			if a, ok := ix.answerAt(c, len(ix.lines)+1); w.called(c) && ok {
				at := int(max(a.line, c.line+1))
				due[at] = append(due[at], c)
			}
		}
		if why, task := w.state(); why != log[len(log)-1].why || task != log[len(log)-1].task {
			log = append(log, waitState{i + 1, why, task})
		}
	}
	return &log
}

func (w *waitTracker) newWait(c indexCall, what string) *wait {
	return &wait{call: c, why: fmt.Sprintf("the %s call at line %d %s", c.Name, w.ix.lines[c.line].number, what)}
}

// awaited says why a call is waited for as soon as it is made, or is "". inTurn means that the wait ends with the turn.
func awaited(c indexCall) (what string, inTurn bool) {
	switch {
	case slices.Contains([]string{"Monitor", "ScheduleWakeup", "SendMessage", "TeamCreate"}, c.Name):
		return "is in this turn", true
	case c.Detached:
		return "is in this turn, and runs in the background", true
	case c.Untyped:
		return "is in this turn, and names no subagent_type", true
	case c.Kind == toolcall.Workflow:
		return "has not reported back", false
	}
	return "", false
}

// mattersToWaits reports whether a call or its result can start or end a wait.
func mattersToWaits(c indexCall) bool {
	what, _ := awaited(c)
	return what != "" || c.Kind == toolcall.Task || c.Name == "TaskStop" || c.Name == "KillShell"
}

// called notes a call, and reports whether its result matters.
func (w *waitTracker) called(c indexCall) bool {
	what, inTurn := awaited(c)
	if what == "" {
		return mattersToWaits(c)
	}
	list := &w.launched
	if inTurn {
		list = &w.turn
	}
	w.byID[c.ID] = w.newWait(c, what)
	*list = append(*list, w.byID[c.ID])
	return true
}

// answered notes the result of a call that a cut of n lines is the first to show.
func (w *waitTracker) answered(c indexCall, n int) {
	a, _ := w.ix.answerAt(c, n)
	if a.errored {
		if started := w.byID[c.ID]; started != nil {
			started.ended = true
		}
		return
	}
	if c.Kind == toolcall.Untyped {
		input := c.Input.Read(w.ix.file)
		if stopped := w.byTask[cmp.Or(input.Get("task_id").Str(), input.Get("shell_id").Str())]; stopped != nil {
			stopped.ended = true
		}
		return
	}
	line := w.ix.lines[a.line].Read(w.ix.file)
	result := line.Get("toolUseResult")
	async := c.Kind == toolcall.Task && result.Get("isAsync").True()
	if async {
		w.launched = append(w.launched, w.newWait(c, "has not reported back"))
	}
	// The clients that send background_tasks also write permissionDecision. Older ones may never report a shell's end.
	task := cmp.Or(result.Get("backgroundTaskId").Str(), result.Get("taskId").Str(), result.Get("agentId").Str())
	if task != "" && (async || c.Kind != toolcall.Task) && line.Get("permissionDecision") != nil {
		w.byTask[task] = w.newWait(c, "is still running in the background")
		w.tasks = append(w.tasks, w.byTask[task])
	}
}

// read notes a notification or a change to the queue.
func (w *waitTracker) read(i int, line indexLine) {
	if line.flags.Has(record.Notification) {
		for _, id := range namedCalls(w.ix.Line(i).Text) {
			w.notified[id] = true
		}
	}
	if line.role != record.Queue {
		return
	}
	op := line.Read(w.ix.file)
	switch content := queuedText(op); op.Get("operation").Str() {
	case "enqueue":
		w.queue = append(w.queue, content)
		w.count(content, +1)
	case "dequeue", "remove":
		if len(w.queue) > 0 {
			w.count(w.queue[0], -1)
			w.queue = w.queue[1:]
		}
	case "popAll":
		w.queue = slices.DeleteFunc(w.queue, func(item string) bool {
			popped := strings.Contains(content, item)
			if popped {
				w.count(item, -1)
			}
			return popped
		})
	}
}

func queuedText(op rawjson.Value) string { return strings.Join(record.Texts(op.Get("content")), " ") }

func isNotification(item string) bool { return strings.Contains(item, record.TaskNotification) }

func (w *waitTracker) count(item string, by int) {
	if isNotification(item) {
		w.notifications += by
	}
	for _, id := range namedCalls(item) {
		w.held[id] += by
	}
}

// namedCalls is the ids in a text's tool-use-id tags.
func namedCalls(text string) (ids []string) {
	for _, part := range strings.Split(text, "<tool-use-id>")[1:] {
		if id, _, closed := strings.Cut(part, "</tool-use-id>"); closed {
			ids = append(ids, strings.Clone(id))
		}
	}
	return ids
}

func (w *waitTracker) state() (why, task string) {
	failed := func(x *wait) bool { return x.ended }
	completed := func(x *wait) bool {
		held, queued := w.held[x.call.ID]
		return x.ended || w.notified[x.call.ID] || queued && held == 0
	}
	why = cmp.Or(latest(&w.turn, failed), latest(&w.launched, completed))
	if why == "" && w.notifications > 0 {
		why = "a task notification is still in the queue"
	}
	return why, latest(&w.tasks, completed)
}

// latest drops the waits that are over from the end of a list, and gives the reason of the last one left.
func latest(list *[]*wait, over func(*wait) bool) string {
	for ; len(*list) > 0; *list = (*list)[:len(*list)-1] {
		if last := (*list)[len(*list)-1]; !over(last) {
			return last.why
		}
	}
	return ""
}
