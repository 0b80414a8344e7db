package claude

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
	"github.com/hooktui/hooktui/sessions/internal/worktree"
	"github.com/hooktui/hooktui/sessions/internal/worktree/effects"
)

// A fileLog tells a worktree what a session did to files.
type fileLog struct {
	*worktree.Log
	session *session
	history fileHistory
	moments map[*toolCall]worktree.Moment
	queue   queue
	reports bool // the client notes in the transcript when a file that the model has seen changes
}

func (s *session) logFiles(heads []worktree.Head) (*worktree.Tree, map[*toolCall]worktree.Moment) {
	l := &fileLog{Log: worktree.NewLog(effects.Path("", s.root)), session: s, moments: map[*toolCall]worktree.Moment{}}
	l.queue = queue{map[*agentThread]*toolCall{}, map[*toolCall][]int{}}
	l.Follow(heads)
	l.history = s.readFileHistory(l.Root())
	l.reports = slices.ContainsFunc(s.marks, func(m mark) bool {
		return m.role == record.EditedFile || m.role == record.SessionContext
	})
	marks, rewinds := s.marks, s.rewinds
	// The status at the start is written behind the first prompt, and holds for the events before that too.
	first := slices.IndexFunc(marks, func(m mark) bool {
		return m.role == record.SessionContext || m.role == record.Shell
	})
	isWork := func(e *event) bool { return e.call != nil || e.Name == core.Stop || e.Name == core.PreCompact }
	isStatus := first >= 0 && marks[first].role == record.SessionContext
	if isStatus && !slices.ContainsFunc(s.events[:numberOf(marks[first].after)], isWork) {
		l.mark(marks[first])
		marks = slices.Delete(slices.Clone(marks), first, first+1)
	}
	for e, run := range withShellRuns(s.events) {
		l.Before(e.Number)
		for ; len(marks) > 0 && numberOf(marks[0].after) < e.Number; marks = marks[1:] {
			l.mark(marks[0])
		}
		for ; len(rewinds) > 0 && rewinds[0].to <= e.Number; rewinds = rewinds[1:] {
			l.rewind(rewinds[0])
		}
		if e.Name == core.UserPromptSubmit {
			l.noticesOf(e, marks)
		}
		l.At(e.Number)
		l.event(e, run)
	}
	return l.Tree(), l.moments
}

// noticesOf logs the changes that the client reports behind a prompt. They happened before it, and so before the
// copies that it took of the files.
func (l *fileLog) noticesOf(prompt *event, marks []mark) {
	for ; len(marks) > 0 && marks[0].after == prompt; marks = marks[1:] {
		if marks[0].role == record.EditedFile {
			l.mark(marks[0])
		}
	}
}

func (l *fileLog) event(e *event, run *effects.Run) {
	switch c := e.call; e.Name {
	case core.UserPromptSubmit:
		for _, b := range l.history.atPrompt[e.promptKey()] {
			l.backup(b)
		}
	case core.PreCompact, core.SessionStart:
		if e.AgentID == "" && l.reports {
			l.Unwatch()
		}
		if e.Name == core.SessionStart && e.detail.word == "resume" {
			l.Run("work before the session was resumed")
		}
	case core.SubagentStop:
		kind := e.thread.agentType
		if e.thread.fileless && len(e.thread.events) <= 2 && kind != "Explore" && kind != "Plan" {
			l.Run("a subagent whose transcript is missing")
		}
	case core.PreToolUse:
		l.queue.enqueue(e)
		if e.endsCall() {
			l.After(e.Number)
			l.call(c, run)
		}
	case core.PostToolUse, core.PostToolUseFailure:
		l.call(c, run)
		l.Fired(l.queue.waiting[c]...)
	}
}

// call logs a call that was started. run is its shell line, if that is known.
func (l *fileLog) call(c *toolCall, run *effects.Run) {
	switch {
	case run != nil:
		effects.Record(l.Log, *run)
	case c.Kind == toolcall.Bash:
		l.Run("a command that a hook rewrote")
	case c.Path() == "":
		if effects.MayWrite(c.Name) {
			l.Run("the " + c.Name + " call")
		}
	case c.outcome == record.Failed:
	case c.outcome != record.Succeeded:
		if c.Kind.IsEdit() {
			l.Change(worktree.Only(c.reached()), "an edit that has no result")
		}
	case c.Kind.IsEdit():
		l.edit(c)
	case c.Kind == toolcall.Read:
		l.See(c.reached(), "a Read", c.readObservation)
		l.watch(c)
	}
}

func (l *fileLog) edit(c *toolCall) {
	path := c.reached()
	if b, ok := l.history.takenFor(path, c); ok {
		l.backup(b)
	}
	if c.creates() {
		l.Missing(path, "an edit's result")
	} else {
		l.See(path, "an edit's result", func() worktree.Observation { return c.observe(observeOriginal) })
	}
	l.moments[c] = l.Now()
	if c.Kind == toolcall.Write || c.Kind == toolcall.NotebookEdit {
		l.Write(path, "the "+c.Name, c.writtenObservation)
	} else {
		l.Edit(path, "the "+c.Name, func(before string) (string, bool) {
			return core.ApplyEdits(before, c.madeEdits())
		})
	}
	l.watch(c)
	if len(c.post.hookRecords()) == 0 {
		return
	}
	l.After(c.post.Number) // the hooks of the PostToolUse itself find the file as the tool left it
	if c.reformatted() {
		l.Change(worktree.Only(path), "a PostToolUse hook, likely a formatter")
	} else {
		l.Handle(path, "a PostToolUse hook")
	}
}

// watch follows the client, which reports changes to a text file that the main thread last edited. A file that it last
// read can change with no report.
func (l *fileLog) watch(c *toolCall) {
	if l.reports && c.thread.agent == "" {
		l.Watch(c.reached(), c.Kind != toolcall.Read && !strings.HasSuffix(c.Path(), ".ipynb"))
	}
}

func (l *fileLog) rewind(r rewind) {
	var edited worktree.Paths
	met := map[string]bool{}
	for _, e := range l.session.events[r.from-1 : r.to-1] {
		if e.Name == core.PostToolUse && e.call.Kind.IsEdit() && e.Path() != "" && !met[e.Path()] {
			met[e.Path()] = true
			edited.Include = append(edited.Include, worktree.Literal(e.call.reached()))
		}
	}
	l.Change(edited, "a rewind")
	l.Unwatch()
}

func (l *fileLog) mark(m mark) {
	switch m.role {
	case record.EditedFile:
		if name := m.read().Get("attachment", "filename").Str(); name != "" {
			l.Notice(effects.Path(l.Root(), name), "a change that the client noticed", func() worktree.Observation {
				return observeSnippet(m.read().Get("attachment"))
			})
		}
	case record.SessionContext:
		// A subagent's status may be that of its own worktree.
		status, ok := observeStatus(m.read().Get("attachment", "context", "gitStatus").Str(), l.Root())
		if ok && m.thread.agent == "" {
			l.Status(status, "what git status showed")
		}
	case record.Shell:
		line := m.read()
		effects.Record(l.Log, effects.Run{
			Command: record.Tagged(strings.Join(record.Texts(line.Get("message", "content")), "\n"), "bash-input"),
			Dir:     effects.Path("", cmp.Or(line.Get("cwd").Str(), l.Root())),
			Outcome: m.shellOutcome(), Output: m.shellOutput,
		})
	}
}

// outputLine is the record with what the person's own shell line printed, or nil.
func (m mark) outputLine() *indexLine {
	ix := m.thread.ix
	next := ix.lines[min(int(ix.linesBefore(m.span.Off))+1, len(ix.lines)):]
	i := slices.IndexFunc(next, func(l indexLine) bool { return l.typ == record.User })
	if i >= 0 && next[i].role == record.LocalOutput {
		return &next[i]
	}
	return nil
}

func (m mark) shellOutcome() effects.Outcome {
	if m.outputLine() == nil {
		return effects.Unknown
	}
	return effects.Ended
}

func (m mark) shellOutput() string {
	line := m.outputLine()
	if line == nil {
		return ""
	}
	text := strings.Join(record.Texts(line.Read(m.thread.ix.file).Get("message", "content")), "\n")
	return html.UnescapeString(record.Tagged(text, "bash-stdout") + "\n" + record.Tagged(text, "bash-stderr"))
}
