package claude

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// A session is what is kept of a transcript and its subagents' files while their events are in use.
type session struct {
	path, id, title, root, version string

	folder  folder
	closers []io.Closer

	keepsNoRuns bool // it is a log that was made without the events of hooks

	main     *agentThread
	events   []*event // those with a number of their own
	shown    []*event // those and the extra ones
	turns    []core.Turn
	notices  []core.Notice
	unhooked []core.Unhooked
	runs     []hookRecord // by event
	runEnds  []int32      // where the runs of the event with each number end

	marks   []mark   // by event
	rewinds []rewind // by the event at which they show
	files   fileState
}

// A loader holds what is needed only while a session is being opened.
type loader struct {
	*session
	progress    func(done, total int64)
	done, total int64
	memory      *core.Memory // as in core.Options

	extra  func(name string) bool // as in core.Options
	extras []*event

	seen      record.KeySet            // of the records taken
	byKey     map[record.Key]*toolCall // the calls, by id
	threads   []*deriver               // in the order of their derivation; the first is the main one
	calls     []*toolCall              // in the order of their derivation
	refused   []refusedCall
	attached  []attachment
	nester    record.Nester
	eventRoom slab[event]
	callRoom  slab[toolCall]
	pairRoom  slab[pair]
	orphans   int
}

// A slab allocates many values in one block. They all live as long as the session, so the garbage collector has
// fewer objects to track.
type slab[T any] struct{ block []T }

func (s *slab[T]) take() *T {
	if len(s.block) == cap(s.block) {
		s.block = slices.Grow([]T(nil), min(2*cap(s.block)+8, 1024))
	}
	s.block = s.block[:len(s.block)+1]
	return &s.block[len(s.block)-1]
}

// scanned is one file, read.
type scanned struct {
	ix *index
	*record.File
}

func load(f folder, path string, src core.Handle, o core.Options) (*session, error) {
	l := &loader{
		session: &session{path: path, folder: f}, total: src.Size,
		progress: o.Progress, extra: o.Extra, memory: o.Memory,
	}
	agentFiles := f.agentFiles()
	for _, name := range agentFiles {
		if info, err := f.Lstat(name); err == nil {
			l.total += info.Size()
		}
	}
	main, err := l.scan(src, path)
	if err == nil {
		err = whyNoTranscript(src, main.File)
	}
	if err != nil {
		return nil, err
	}
	var aside sync.WaitGroup
	aside.Go(func() {
		main.ix.fill(main.File)
		l.describe(main.Records)
	})
	l.seen.Reserve(len(main.Records))
	l.byKey = make(map[record.Key]*toolCall, main.Calls)
	l.attached = make([]attachment, 0, main.Count(record.HookRun)*17/16) // and a few of other roles
	l.calls = make([]*toolCall, 0, main.Calls)
	primary, inline := l.split(main)
	aside.Wait()
	main.File = nil           // the threads have its records now, and deriving their events is the peak of memory
	if len(agentFiles) == 0 { // then the copies in progress records are likely to be all that there is of the agents
		aside.Go(func() { l.nester.ReadAhead(primary.records, src) })
	}
	l.main = primary.agentThread
	l.derive(primary)
	aside.Wait()
	l.addAgents(main.ix, inline, agentFiles)
	l.seen, l.byKey, l.nester = record.KeySet{}, nil, record.Nester{}
	l.merge()
	if l.title == "" {
		if i := slices.IndexFunc(l.turns, func(t core.Turn) bool { return t.Title != openingTitle }); i >= 0 {
			l.title = l.turns[i].Title
		}
	}
	if len(l.events) == 0 {
		const text = "the transcript holds only bookkeeping, and no messages"
		l.notices = append(l.notices, core.Notice{File: path, Text: text, Unfinished: true})
	}
	return l.session, nil
}

func (l *loader) notice(file string, line int, format string, args ...any) {
	l.notices = append(l.notices, core.Notice{File: file, Line: line, Text: fmt.Sprintf(format, args...)})
}

func (l *loader) scanFile(name, shownPath string) (scanned, error) {
	src, err := l.folder.Open(name)
	if err != nil {
		return scanned{}, err
	}
	src, notices, err := core.Unpacked(src, shownPath)
	if err != nil {
		return scanned{}, err
	}
	l.notices = append(l.notices, notices...)
	file, err := l.scan(src, shownPath)
	if err == nil {
		file.ix.fill(file.File)
	}
	return file, err
}

// scan reads a file, and leaves its index to be filled.
func (l *loader) scan(src core.Handle, path string) (scanned, error) {
	l.closers = append(l.closers, src)
	scan := record.Scan
	if l.memory != nil {
		scan = core.Recall[record.Rescanner](l.memory, path).Scan
	}
	found, err := scan(src, src.Size, func(n int64) {
		l.done += n
		if l.progress != nil {
			l.progress(l.done, max(l.done, l.total))
		}
	})
	if err != nil {
		return scanned{}, err
	}
	for _, p := range found.Problems {
		l.notices = append(l.notices, core.Notice{File: path, Line: p.Line, Text: p.Text, Unfinished: p.Growing})
	}
	return scanned{&index{path: path, file: src.ReaderAt, size: src.Size}, found}, nil
}

// describe finds the session's id, root, version and title.
func (l *loader) describe(records []*record.Record) {
	l.root = firstCwd(records)
	var title record.Record
	summaries := map[record.Key]string{}
	for _, r := range records {
		// The last id is the session's own: a resumed session starts with a copy of an older one.
		l.id, l.version = cmp.Or(r.Env.Session, l.id), cmp.Or(r.Env.Version, l.version)
		if r.Role == record.Summary {
			summaries[r.Key] = r.Text
		} else if r.Role > record.Summary && r.Role >= title.Role && r.Text != "" {
			title = *r
		}
	}
	l.title = title.Text
	// A summary is mostly that of another session, whose last record is not here.
	for i := len(records) - 1; i >= 0 && l.title == "" && len(summaries) > 0; i-- {
		l.title = summaries[records[i].UUID]
	}
}

// fresh reports whether a record is met for the first time. A file can repeat a stretch, and an agent's file can
// repeat its parent's history.
func (l *loader) fresh(r *record.Record) bool {
	if r.UUID == 0 || r.Type == record.Other {
		return true
	}
	key := r.UUID + r.Key + record.Key(r.Role)
	for _, b := range r.Blocks {
		key += b.Key
	}
	return l.seen.Add(key)
}

// split parts the opened file's records into the main thread and the subagents written among them. In a subagent's own
// file, that agent is the main thread.
func (l *loader) split(file scanned) (primary *deriver, inline []*deriver) {
	primary = l.newDeriver(file.ix, "")
	primary.records = make([]*record.Record, 0, len(file.Records))
	byUUID, byAgent := map[record.Key]*deriver{}, map[string]*deriver{}
	var last *deriver
	spoke := false
	for _, r := range file.Records {
		if !l.fresh(r) {
			continue
		}
		if !r.Flags.Has(record.Sidechain) {
			primary.records = append(primary.records, r)
			spoke = spoke || r.Type == record.User || r.Type == record.Assistant
			continue
		}
		t := cmp.Or(byAgent[r.Env.Agent], byUUID[r.Parent])
		if t == nil && r.Env.Agent == "" && r.Role != record.Prompt { // its parent is missing
			t = last
		}
		if t == nil {
			t = l.newDeriver(file.ix, cmp.Or(r.Env.Agent, madeUpAgent(r.Line)))
			inline = append(inline, t)
		}
		if r.Env.Agent != "" {
			byAgent[r.Env.Agent] = t
		}
		if r.UUID != 0 {
			byUUID[r.UUID] = t
		}
		t.records, last = append(t.records, r), t
	}
	if spoke || len(inline) == 0 {
		return primary, inline
	}
	agent := inline[0]
	agent.records = append(agent.records, primary.records...)
	slices.SortStableFunc(agent.records, func(a, b *record.Record) int { return cmp.Compare(a.Off, b.Off) })
	agent.ownFile = true
	agent.readMeta(l.folder, l.folder.Name)
	return agent, inline[1:]
}

// madeUpAgent is the id given to a subagent that its client gave none.
func madeUpAgent(line int32) string { return fmt.Sprintf("line-%d", line) }
