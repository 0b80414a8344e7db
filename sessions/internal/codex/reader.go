// Package codex reads the session files of Codex CLI. It derives the hook events from their records, rebuilds the
// payloads, and logs what the session did to files. It keeps offsets into the files, not text, and runs no script.
package codex

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// Reader is the [core.Reader] of Codex CLI.
type Reader struct{}

// Recognizes looks for a record of the client's shape among the first lines, since the very first may be damaged.
func (Reader) Recognizes(file core.Handle) bool {
	head := make([]byte, min(file.Size, 64<<10))
	n, _ := file.ReadAt(head, 0)
	for text := range bytes.Lines(head[:n]) {
		c := rawjson.At(bytes.TrimLeft(text, filler), 0)
		known, wrapped := false, false
		for it := c.Object(); it.Next() && !(known && wrapped); {
			switch string(it.Key) {
			case "type":
				known = slices.Contains(recordTypes, c.Value().Str())
			case "payload":
				wrapped = true
			case "parentUuid", "sessionId":
				return false
			}
		}
		if known && wrapped {
			return true
		}
	}
	return false
}

var recordTypes = []string{"session_meta", "response_item", "event_msg", "turn_context"}

// IsPayload reports whether a hook's stdin is from this client, by the name of its session file or its own keys.
func IsPayload(e *core.Event) bool {
	path := e.Field("transcript_path")
	name := path[strings.LastIndexAny(path, `/\`)+1:]
	return strings.HasPrefix(name, namePrefix) || e.Field("turn_id") != "" && e.Field("model") != ""
}

// TranscriptPath is the file that a live hook reads for the payload of e. A subagent's events name its own.
func TranscriptPath(e *core.Event) string {
	return cmp.Or(e.Field("agent_transcript_path"), e.Field("transcript_path"))
}

// A session is a thread with the subagents that it started.
type session struct {
	home    home
	main    *thread
	agents  []*thread
	events  []*event // those with a number of their own
	notices []core.Notice
	closers []io.Closer
	files   core.Worktree
}

func load(file core.Opened, progress func(done, total int64)) (*session, error) {
	s := &session{home: homeOf(file)}
	var done int64
	var err error
	s.main, err = s.read(file.Handle, file.Path, func(n int64) {
		done += n
		if progress != nil {
			progress(done, max(done, file.Size))
		}
	})
	if err == nil {
		s.addAgents()
	}
	return s, err
}

func (s *session) read(file core.Handle, path string, progress func(int64)) (*thread, error) {
	t := &thread{session: s, path: path, file: file.ReaderAt, size: file.Size}
	notices, err := t.read(progress)
	s.notices, s.closers = append(s.notices, notices...), append(s.closers, file)
	return t, err
}

// ReadSession derives the events of the session and of its subagents.
func (Reader) ReadSession(file core.Opened, o core.Options) (core.Contents, error) {
	s, err := load(file, o.Progress)
	if err != nil {
		return core.Contents{}, err
	}
	main := s.main
	s.files.Build, s.files.Branch = s.buildTree, func(*core.Event) string { return main.branch }
	s.findBlockedPrompts()
	c := core.Contents{
		Client: core.Codex, Path: file.Path, ID: main.id, Root: main.root, Version: main.version, Size: file.Size,
		Worktree: &s.files, Closers: s.closers,
	}
	c.Events, c.Turns = s.number(o.Extra)
	c.Title = Titles(s.home.Folder)[main.id]
	for _, t := range c.Turns {
		if c.Title == "" && t.Title != openingTitle {
			c.Title = t.Title
		}
	}
	c.Notices = s.notices
	if len(c.Events) == 0 {
		const text = "the transcript holds only bookkeeping, and no messages"
		c.Notices = append(c.Notices, core.Notice{File: file.Path, Text: text, Unfinished: true})
	}
	return c, nil
}

// ReadTranscript indexes the file and those of its subagents.
func (Reader) ReadTranscript(file core.Opened) (core.Transcript, error) {
	s, err := load(file, nil)
	if err != nil {
		return core.Transcript{}, err
	}
	return core.Cut(s.main, s.main.Len(), 0), nil
}

// ParseTranscript indexes files that are in memory, from which reading cannot fail.
func (Reader) ParseTranscript(path string, data []byte, subagents [][]byte) core.Transcript {
	s := &session{}
	s.main, _ = s.read(core.InMemory(data), path, nil)
	for _, data := range subagents {
		agent, _ := s.read(core.InMemory(data), "", nil)
		s.agents = append(s.agents, agent)
	}
	return core.Cut(s.main, s.main.Len(), 0)
}

// openingTitle is the title of the turn that holds the events before the first prompt.
const openingTitle = "Session start"

// number merges the subagents' events in by time, numbers all, and parts them into turns.
func (s *session) number(extra func(string) bool) (events []*core.Event, turns []core.Turn) {
	merged := s.main.events
	for _, agent := range s.agents {
		merged = merge(merged, agent.events)
	}
	sub := 0
	for _, e := range merged {
		sub++
		if !core.IsExtra(e.Name) {
			s.events, sub = append(s.events, e), 0
		}
		e.Number, e.Sub = len(s.events), sub
		if sub > 0 && (e.Number == 0 || extra == nil || !extra(e.Name)) {
			continue
		}
		if e.Name == core.UserPromptSubmit {
			turns = append(turns, core.Turn{Title: cmp.Or(e.label, "(no text)"), First: e.Number})
		} else if len(turns) == 0 {
			turns = append(turns, core.Turn{Title: openingTitle, First: e.Number})
		}
		e.Event.Turn = len(turns) - 1
		core.Bind(&e.Event, e)
		events = append(events, &e.Event)
	}
	return events, turns
}

// merge keeps the order within each list, and the session's end behind all else.
func merge(main, agent []*event) []*event {
	merged := make([]*event, 0, len(main)+len(agent))
	for i, e := range main {
		final := i == len(main)-1 && e.Name == core.SessionEnd
		for len(agent) > 0 && (final || agent[0].Time.Before(e.Time)) {
			merged, agent = append(merged, agent[0]), agent[1:]
		}
		merged = append(merged, e)
	}
	return append(merged, agent...)
}

// Client implements [core.Reader].
func (Reader) Client() string { return core.Codex }
