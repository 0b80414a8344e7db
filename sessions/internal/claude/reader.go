// Package claude reads the transcripts of Claude Code. It derives the hook events from the records that package record
// parses, rebuilds their payloads, and logs what the session did to files. It keeps offsets into the files, not text.
package claude

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// Reader is the [core.Reader] of Claude Code.
type Reader struct{}

// Recognizes takes any file: a transcript has no header, and its first lines may be damaged. ReadSession explains
// a file that turns out to be none.
func (Reader) Recognizes(core.Handle) bool { return true }

// ReadSession derives the events of the session and of its subagents.
func (Reader) ReadSession(file core.Opened, o core.Options) (core.Contents, error) {
	s, err := load(folderOf(file), file.Path, file.Handle, o)
	if err != nil {
		return core.Contents{}, err
	}
	return s.contents(file.Size), nil
}

func (s *session) contents(size int64) core.Contents {
	events := make([]*core.Event, len(s.shown))
	for i, e := range s.shown {
		core.Bind(&e.Event, e)
		events[i] = &e.Event
	}
	s.files.Build, s.files.Branch = s.buildTree, s.branchAt
	return core.Contents{
		Client: core.Claude, Path: s.path, ID: s.id, Title: s.title, Root: s.root, Version: s.version, Size: size,
		Events: events, Turns: s.turns, Notices: s.notices, Unhooked: s.unhooked,
		Worktree: &s.files.Worktree, Closers: s.closers,
	}
}

// ReadTranscript indexes the file and those in its subagents folder.
func (Reader) ReadTranscript(file core.Opened) (core.Transcript, error) {
	ix, err := readIndex(file)
	if err != nil {
		return core.Transcript{}, err
	}
	return ix.whole(), nil
}

func readIndex(file core.Opened) (*index, error) {
	f := folderOf(file)
	l := loader{session: &session{folder: f}}
	main, err := l.scan(file.Handle, file.Path)
	if err != nil {
		return nil, err
	}
	main.ix.fill(main.File)
	for _, name := range f.agentFiles() {
		if sub, err := l.scanFile(name, f.shown(name)); err == nil {
			main.ix.subagents = append(main.ix.subagents, sub.ix)
		}
	}
	return main.ix, nil
}

// ParseTranscript indexes files that are in memory.
func (Reader) ParseTranscript(path string, data []byte, subagents [][]byte) core.Transcript {
	ix := indexOf(path, data)
	for _, data := range subagents {
		ix.subagents = append(ix.subagents, indexOf("", data))
	}
	return ix.whole()
}

func indexOf(path string, data []byte) *index {
	file := bytes.NewReader(data)
	scanned, _ := record.Scan(file, file.Size(), nil) // reading from memory cannot fail
	ix := &index{path: path, file: file, size: file.Size()}
	ix.fill(scanned)
	return ix
}

// TranscriptPath is the file that a live hook reads for the payload of e, or "" if the payload names none.
func TranscriptPath(e *core.Event) string {
	if own := e.Field("agent_transcript_path"); own != "" {
		return own
	}
	path := e.Field("transcript_path")
	switch {
	case path == "" || !e.ReadsAgentTranscript() || e.Name == core.SubagentStop:
		return path
	case strings.ContainsAny(e.AgentID, `/\`):
		return ""
	}
	return filepath.Join(strings.TrimSuffix(path, filepath.Ext(path)), "subagents", "agent-"+e.AgentID+".jsonl")
}

// whyNoTranscript explains a file in which nothing has the shape of a transcript's record. It is nil for any other.
func whyNoTranscript(src core.Handle, found *record.File) error {
	if slices.ContainsFunc(found.Records, func(r *record.Record) bool { return r.Flags.Has(record.Known) }) {
		return nil
	}
	head := make([]byte, min(src.Size, 64<<10))
	n, _ := src.ReadAt(head, 0)
	head = bytes.TrimSpace(bytes.TrimPrefix(head[:n], []byte("\uFEFF")))
	document := rawjson.At(head, 0)
	document.Value()
	spansLines := bytes.Contains(head[:document.Pos()], []byte("\n")) && !errors.Is(document.Err(), rawjson.ErrSyntax)
	switch {
	case len(head) == 0 && len(found.Records) == 0 && len(found.Problems) == 0:
		return errors.New("it is empty")
	case bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff")):
		return errors.New("it is UTF-16, and a transcript is UTF-8")
	case bytes.HasPrefix(head, []byte("[")) && !errors.Is(document.Err(), rawjson.ErrSyntax):
		return errors.New("it is a JSON array, and a transcript has one JSON object on each line " +
			"(jq -c '.[]' converts it)")
	case bytes.Contains(head, []byte(`"hook_event_name"`)):
		return errors.New("it has a hook's payload within other text or JSON; give the payload's object alone")
	case bytes.HasPrefix(head, []byte("{")) && spansLines:
		return errors.New("it is pretty-printed JSON, and a transcript has one JSON object on each line " +
			"(jq -c . converts it)")
	case len(found.Records) > 0:
		return errors.New("it has JSON lines, but none of them is a record of a Claude Code or Codex CLI transcript")
	}
	first := found.Problems[0]
	return fmt.Errorf("no line of it is a JSON object (line %d: %s)", first.Line, first.Cause)
}

// Client implements [core.Reader].
func (Reader) Client() string { return core.Claude }
