package codex

import (
	"cmp"
	"io"
	"net/url"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// A thread is one file: a session's own, or a subagent's.
type thread struct {
	header
	session *session
	path    string
	file    io.ReaderAt
	size    int64
	lines   []line

	events   []*event
	calls    []*call // in the order in which they came to light
	prompts  []int
	children []string // the ids of the subagents that it started
	unhooked []int    // the records of work that has no event: a ! line, or the output of a script that hides its calls
	parent   *thread
	resizes  []int // the records that set the tokens in the context: those of usage, and compactions
	view     view
}

// A header is what the first record says of a thread.
type header struct {
	id, sessionID, parentID, agentType string
	root, version, commit, branch      string
	isAgent, isFork, hasItems          bool
	ownFrom                            int64 // the ordinal of the first record that is not a copy of the parent's
}

func readHeader(meta rawjson.Value) header {
	spawn := meta.Get("source", "subagent", "thread_spawn")
	h := header{
		id: meta.Get("id").Str(), root: meta.Get("cwd").Str(), version: meta.Get("cli_version").Str(),
		parentID:  cmp.Or(meta.Get("parent_thread_id").Str(), spawn.Get("parent_thread_id").Str()),
		agentType: cmp.Or(meta.Get("agent_role").Str(), spawn.Get("agent_role").Str(), "default"),
		commit:    meta.Get("git", "commit_hash").Str(), branch: meta.Get("git", "branch").Str(),
		isFork:   meta.Get("history_base").Truthy() || meta.Get("forked_from_id").Truthy(),
		hasItems: is(meta.Get("history_mode"), "paginated"),
		ownFrom:  integer(meta.Get("subagent_history_start_ordinal")),
	}
	h.sessionID = cmp.Or(meta.Get("session_id").Str(), h.parentID, h.id)
	h.isAgent = h.parentID != "" || meta.Get("source", "subagent").Truthy()
	return h
}

// none is the index of a record that does not exist.
const none = -1

// record reads a record again. It is empty for none, and if the file has changed.
func (t *thread) record(i int) *record {
	if i == none {
		return &record{}
	}
	r, _, _ := parseRecord(t.lines[i].read(t.file))
	return &r
}

// roleAt is the role of a record, or other if there is none at that index.
func (t *thread) roleAt(i int) role {
	if i < 0 || i >= len(t.lines) {
		return other
	}
	return t.lines[i].role
}

// read indexes the file and derives its events, in one pass.
func (t *thread) read(progress func(int64)) ([]core.Notice, error) {
	d := newDeriver(t)
	s := scanner{path: t.path, visit: d.take, progress: progress}
	if err := s.scan(io.NewSectionReader(t.file, 0, t.size)); err != nil {
		return nil, err
	}
	d.finish()
	return s.notices, nil
}

// folderPath is the path of a folder that may be written as a URL: /my shop for file:///my%20shop.
func folderPath(v rawjson.Value) string {
	path, isURL := strings.CutPrefix(v.Str(), "file://")
	if plain, err := url.PathUnescape(path); isURL && err == nil {
		path = plain
	}
	if isURL && len(path) > 2 && path[2] == ':' { // file:///C:/shop
		return strings.ReplaceAll(path[1:], "/", `\`)
	}
	return path
}
