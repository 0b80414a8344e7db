package find

import (
	"cmp"
	"compress/gzip"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/claude/streamlog"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

const (
	// window is how much of each end of a file is read. The client repeats a session's name as the file grows.
	window = 64 << 10
	// maxHead is how far the head is searched for a prompt, which may come with pasted images.
	maxHead = 4 << 20
)

// peek sums up a file, and reports whether it may be a session.
func peek(path string) (Entry, bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return Entry{}, false
	}
	e := Entry{Path: path, Client: core.Claude, ID: stem(path), Modified: info.ModTime(), Size: info.Size()}
	var s summary
	whole := info.Size() == 0
	if file, err := os.Open(path); err == nil {
		defer file.Close()
		if g, ok := peekCodex(file, info.Size()); ok {
			e.Client, e.ID, e.Title, e.Root = core.Codex, cmp.Or(g.ID, e.ID), g.Prompt, g.Root
			return e, g.HasWork && !g.IsAgent
		}
		s, whole = readEnds(file, info.Size())
	}
	e.ID, e.Title, e.Root = cmp.Or(s.id, e.ID), s.title(), s.root
	switch {
	case s.main:
		return e, true
	case whole || s.sidechain || s.foreign && !s.known:
		return e, false
	}
	return e, stem(path) != "journal" && !strings.HasPrefix(stem(path), "agent-")
}

// readEnds reads the head and the tail of a file, and reports whether that was all of it.
func readEnds(file io.ReaderAt, size int64) (s summary, whole bool) {
	if core.IsGzip(file) {
		text, err := gzip.NewReader(io.NewSectionReader(file, 0, size))
		if err != nil {
			return s, false
		}
		return readHead(text)
	}
	if streamlog.Is(core.Handle{ReaderAt: file, Size: size}) {
		return readHead(io.NewSectionReader(file, 0, size))
	}
	for head := int64(window); ; head *= 8 {
		s = summary{}
		if size <= head+window {
			s.read(file, 0, size)
			return s, true
		}
		s.read(file, 0, head)
		if s.prompt != "" || s.sidechain || head >= maxHead {
			s.prompt = cmp.Or(s.prompt, s.command) // one from the tail would not be the first
			s.read(file, size-window, window)
			return s, false
		}
	}
}

// readHead is readEnds for a gzipped file or a stream-json log, whose tail cannot be read without all before it.
func readHead(text io.Reader) (s summary, whole bool) {
	data, err := io.ReadAll(io.LimitReader(text, 8*window))
	head, whole := core.InMemory(data), err == nil && len(data) < 8*window
	if streamlog.Is(head) {
		transcript, err := streamlog.Translate(head, "")
		if err != nil {
			return s, false
		}
		defer transcript.Close()
		head = transcript.Handle
	}
	s.read(head, 0, head.Size)
	return s, whole
}

// A summary gathers what records say about their file.
type summary struct {
	id, root        string
	prompt, command string // the first of each
	named           record.Record
	summaries       map[record.Key]string // by the record that they sum up
	uuids           []record.Key

	main, sidechain bool // it has messages of that kind
	known, foreign  bool // it has records of a transcript, or other JSON
}

// read takes in the whole records of a stretch of the file.
func (s *summary) read(file io.ReaderAt, offset, size int64) {
	found, err := record.Scan(io.NewSectionReader(file, offset, size), size, nil)
	if err != nil {
		return
	}
	for _, r := range found.Records {
		// What seems a record in a line that was cut may be only nested in one.
		if offset == 0 || r.Line > 1 {
			s.add(r)
		}
	}
}

func (s *summary) add(r *record.Record) {
	known, spoken := r.Flags.Has(record.Known), r.Type == record.User || r.Type == record.Assistant
	s.known, s.foreign = s.known || known, s.foreign || !known
	if r.Flags.Has(record.Sidechain) {
		s.sidechain = true
		return
	}
	s.main = s.main || known && spoken
	// The last id is the session's own: a resumed session starts with a copy of an older one.
	s.id, s.root = cmp.Or(r.Env.Session, s.id), cmp.Or(s.root, r.Env.Cwd)
	s.uuids = append(s.uuids, r.UUID)
	switch r.Role {
	case record.Prompt, record.Command, record.Injected, record.BlockedPrompt:
		s.prompt = cmp.Or(s.prompt, r.Text)
	case record.Shell, record.Builtin:
		s.command = r.Text
	case record.Reply:
		if !r.Flags.Has(record.Synthetic) { // a command that the model answers opens a turn
			s.prompt = cmp.Or(s.prompt, s.command)
		}
	case record.Summary:
		if s.summaries == nil {
			s.summaries = map[record.Key]string{}
		}
		s.summaries[r.Key] = r.Text
	case record.AITitle, record.CustomTitle:
		if r.Role >= s.named.Role && r.Text != "" {
			s.named = *r
		}
	}
}

func (s *summary) title() string {
	title := s.named.Text
	// A summary is mostly that of another session, whose last record is not here.
	for _, uuid := range slices.Backward(s.uuids) {
		if title == "" && uuid != 0 {
			title = s.summaries[uuid]
		}
	}
	return cmp.Or(title, s.prompt, s.command)
}
