package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// task is an entry of Claude Code's task store, with the store's own keys.
type task struct {
	ID          string   `json:"id"`
	Subject     string   `json:"subject"`
	Description string   `json:"description"`
	Status      string   `json:"status"`
	Owner       string   `json:"owner"`
	Blocks      []string `json:"blocks"`
	BlockedBy   []string `json:"blockedBy"`
}

type taskInput struct {
	TaskID                              string
	OtherID                             string `json:"task_id"`
	Subject, Description, Status, Owner *string
	AddBlocks, AddBlockedBy             []string
}

func readTaskInput(c *sessions.Call) (in taskInput) {
	_ = json.Unmarshal(c.Input, &in) // a field of another type stays unset
	return in
}

func (in taskInput) id() string { return cmp.Or(in.TaskID, in.OtherID) }

// taskResult is what the client reports of a TaskCreate or a TaskUpdate.
type taskResult struct {
	Success *bool
	Task    struct{ ID string }
}

// A taskChange is a call that took effect.
type taskChange struct {
	line    int    // of its result
	time    string // of its result
	creates bool
	input   taskInput
	result  taskResult
}

// taskLog is the changes in one file. Each call and result is looked at once.
type taskLog struct {
	uses, answers int
	pending       map[string]int // tool_use_id → its place among the uses
	changes       []taskChange
}

func changesTasks(kind sessions.Kind) bool {
	return kind == sessions.KindTaskCreate || kind == sessions.KindTaskUpdate
}

// taskChanges lists the calls in t that changed the task store, in the order of their results.
func taskChanges(s *engine.Scope, t sessions.Transcript) []taskChange {
	type key struct{ file any }
	log := engine.Memo[taskLog](s, key{t.Key()})
	if log.pending == nil {
		log.pending = map[string]int{}
	}
	for uses := t.Uses(); log.uses < len(uses); log.uses++ {
		if u := uses[log.uses]; changesTasks(u.Kind) {
			log.pending[u.ID] = log.uses
		}
	}
	for answers := t.Answers(); log.answers < len(answers); log.answers++ {
		a := answers[log.answers]
		if use, ok := log.pending[a.ID]; ok && !a.Errored {
			delete(log.pending, a.ID)
			log.changes = append(log.changes, recordedChange(t, t.Call(use), a.Line))
		}
	}
	return within(log.changes, fileQuestion{Stop: t.Len()}, func(c taskChange) int { return c.line })
}

func recordedChange(t sessions.Transcript, c *sessions.Call, line int) taskChange {
	var record struct {
		Timestamp     string
		ToolUseResult taskResult
	}
	_ = json.Unmarshal(t.Raw(line), &record) // subagents' lines often have no structured result
	change := taskChange{line, record.Timestamp,
		c.Kind == sessions.KindTaskCreate, readTaskInput(c), record.ToolUseResult}
	for _, b := range t.Line(line).Blocks {
		var n int
		if _, err := fmt.Sscanf(b.Text, "Task #%d created", &n); err == nil && b.ToolUseID == c.ID {
			change.result.Task.ID = strconv.Itoa(n)
		}
	}
	return change
}

// ownChange is the change that a PostToolUse event reports, unless the transcript has its result already.
func ownChange(s *engine.Scope, t sessions.Transcript) []taskChange {
	if s.Event.Name != sessions.PostToolUse || !changesTasks(s.Call().Kind) ||
		slices.ContainsFunc(t.Answers(),
			func(a sessions.Answer) bool { return a.ID != "" && a.ID == s.Event.ToolUseID }) {
		return nil
	}
	var payload struct {
		Response taskResult `json:"tool_response"`
	}
	_ = json.Unmarshal(s.Event.Payload(), &payload) // the response may be plain text
	return []taskChange{{
		creates: s.Call().Kind == sessions.KindTaskCreate, input: readTaskInput(s.Call()), result: payload.Response,
	}}
}

// tasks rebuilds the store, which a session shares with its subagents.
func tasks(s *engine.Scope, _ struct{}) (any, error) {
	if s.Event.NoHistory() {
		return nil, s.MissingTranscript()
	}
	t := s.Event.Transcript()
	if s.Event.AgentID != "" && s.Event.Name != sessions.SubagentStart && t.Path() != "" {
		return nil, missing("the task store is not known inside a subagent, whose transcript lacks the session's calls")
	}
	changes := slices.Clone(taskChanges(s, t))
	own := len(changes)
	for _, agentThread := range t.Subagents() {
		changes = append(changes, taskChanges(s, agentThread)...)
	}
	if len(changes) > own {
		slices.SortStableFunc(changes, func(a, b taskChange) int { return cmp.Compare(a.time, b.time) })
	}
	store := taskStore{byID: map[string]*task{}}
	for _, c := range append(changes, ownChange(s, t)...) {
		if err := store.apply(c); err != nil {
			return nil, err
		}
	}
	return store.list(), nil
}

type taskStore struct {
	byID    map[string]*task
	highest int
}

func (st *taskStore) apply(c taskChange) error {
	if c.result.Success != nil && !*c.result.Success {
		return nil
	}
	id := c.input.id()
	if c.creates {
		id = cmp.Or(c.result.Task.ID, strconv.Itoa(st.highest+1))
		n, _ := strconv.Atoi(id)
		st.byID[id], st.highest = &task{ID: id, Status: "pending"}, max(st.highest, n)
	}
	t := st.byID[id]
	if t == nil && c.result.Success == nil {
		return nil // the client found no such task
	} else if t == nil {
		return missing(fmt.Sprintf("the task store is not known: task %q was created outside this transcript", id))
	}
	for field, value := range map[*string]*string{
		&t.Subject: c.input.Subject, &t.Description: c.input.Description, &t.Status: c.input.Status,
		&t.Owner: c.input.Owner,
	} {
		if value != nil {
			*field = *value
		}
	}
	for _, other := range c.input.AddBlocks {
		st.link(id, other)
	}
	for _, other := range c.input.AddBlockedBy {
		st.link(other, id)
	}
	if t.Status == "deleted" {
		delete(st.byID, id)
	}
	return nil
}

func (st *taskStore) link(first, then string) {
	if a, b := st.byID[first], st.byID[then]; a != nil && b != nil && !slices.Contains(a.Blocks, then) {
		a.Blocks, b.BlockedBy = append(a.Blocks, then), append(b.BlockedBy, first)
	}
}

// list is the tasks in the order of their numbers, without links to deleted ones.
func (st *taskStore) list() []*task {
	all := []*task{}
	gone := func(id string) bool { return st.byID[id] == nil }
	for _, t := range st.byID {
		t.Blocks, t.BlockedBy = slices.DeleteFunc(t.Blocks, gone), slices.DeleteFunc(t.BlockedBy, gone)
		all = append(all, t)
	}
	slices.SortFunc(all,
		func(a, b *task) int { return cmp.Or(cmp.Compare(len(a.ID), len(b.ID)), cmp.Compare(a.ID, b.ID)) })
	return all
}
